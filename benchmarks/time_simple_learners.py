"""OneR, RIPPER, kNN, Naive Bayes and TAN: the model and 10 folds"""

from functools import partial

from benchmarks.peers import weka_seconds
from benchmarks.tables import Tables
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine

_BAYES_NET = "weka.classifiers.bayes.net"
# With the rows of the made table, which are as many as Weka manages in seconds.
WEKA = {
    "oner": ("rules.OneR", 20_000),
    "naive-bayes": ("bayes.NaiveBayes", 20_000),
    "bayes-net": (f"bayes.BayesNet -D -Q {_BAYES_NET}.search.local.TAN -E {_BAYES_NET}.estimate.SimpleEstimator", 5000),
    "knn": ("lazy.IBk", 5000),
    "ripper": ("rules.JRip", 2000),
}
# Weka's JRip needs minutes for letter.
PUBLIC = dict.fromkeys(WEKA, "letter") | {"ripper": "segment"}


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka")
    for name, (counterpart, rows) in WEKA.items():
        for title, file in (tables.public(PUBLIC[name]) or {f"{rows:,} × 20": tables.made(rows)}).items():
            job = partial(engine.classify, engine.load(file), name)
            job()
            weka = weka_seconds(file, "cv", *f"weka.classifiers.{counterpart}".split())
            print_timing(f"{name}, {title}", best_seconds(job), weka)
