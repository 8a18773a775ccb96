"""J48"""

from functools import partial
from pathlib import Path

from sklearn.tree import DecisionTreeClassifier

from benchmarks.peers import c50_seconds, weka_seconds
from benchmarks.tables import Tables
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.learners import LEARNERS
from workbench.engine.warm_up import warm_up

WEKA_J48 = "weka.classifiers.trees.J48"


def run(tables: Tables) -> None:
    warm_up()
    files = tables.public("credit.a", "waveform5000", "letter")
    files |= {"100,000 × 20": tables.made(100_000), "the same, 5% missing": tables.made(100_000, 0.05)}
    print_heading("job", "Workbench", "Weka", "scikit-learn", "C5.0")
    for name, file in files.items():
        time_fit(name, file, with_slow_peers=True)
    time_fit("1,000,000 × 20", tables.made(1_000_000), with_slow_peers=tables.large)
    for name in [name for name in ("letter", "100,000 × 20") if name in files]:
        ours = best_seconds(partial(engine.classify, engine.load(files[name])))
        print_timing(f"model and 10 folds, {name}", ours, weka_seconds(files[name], "cv", WEKA_J48), None, None)


def time_fit(name: str, file: Path, with_slow_peers: bool) -> None:
    data, j48 = engine.load(file), LEARNERS["j48"]
    # A new context each time, so that every fit sorts for itself.
    ours = best_seconds(lambda: j48.fit(data, j48.defaults, Context()))
    peer = DecisionTreeClassifier(criterion="entropy", random_state=1)
    scikit_learn = best_seconds(partial(peer.fit, data.input_matrix().T.astype("float32"), data.labels))
    weka, c50 = (weka_seconds(file, "fit", WEKA_J48), c50_seconds(data)) if with_slow_peers else (None, None)
    print_timing(f"fit, {name}", ours, weka, scikit_learn, c50)
