"""Comparing J48, Naive Bayes, kNN and the forest: a model and 10 folds of each"""

from functools import partial

from benchmarks.peers import weka_seconds
from benchmarks.tables import Tables
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine
from workbench.engine.warm_up import warm_up

_IN_WEKA = {
    "j48": "trees.J48",
    "naive-bayes": "bayes.NaiveBayes",
    "knn": "lazy.IBk",
    "random-forest": "trees.RandomForest",
}


def run(tables: Tables) -> None:
    warm_up()
    print_heading("table", "Workbench", "Weka")
    for name, file in tables.public("letter").items():
        ours = best_seconds(partial(engine.compare, engine.load(file), _IN_WEKA))
        theirs = [weka_seconds(file, "cv", f"weka.classifiers.{learner}") or 0 for learner in _IN_WEKA.values()]
        print_timing(name, ours, sum(theirs) or None)
