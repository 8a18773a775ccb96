"""Tuning"""

from functools import partial

from benchmarks.peers import weka_seconds
from benchmarks.tables import Tables
from benchmarks.time_j48 import WEKA_J48
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine

# The same ten values of each parameter, for Workbench and for Weka.
SEARCHES = (
    ("j48", {"confidence": [step / 20 for step in range(1, 11)]}, "C 0.05 0.5 10", WEKA_J48),
    ("knn", {"k": range(1, 11)}, "K 1 10 10", "weka.classifiers.lazy.IBk"),
)


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka")
    for name, file in tables.public("credit.a").items():
        for learner, ranges, weka_range, weka_learner in SEARCHES:
            ours = best_seconds(partial(engine.classify, engine.load(file), learner, tuning=engine.Tuning(ranges)))
            search = "weka.classifiers.meta.CVParameterSelection", "-P", weka_range, "-X", "5", "-W", weka_learner
            print_timing(f"{learner}, 10 settings, 10 × 5 folds, {name}", ours, weka_seconds(file, "cv", *search))
