"""Regressions, the SVM, the network and ensembles"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.svm import SVC

from benchmarks.peers import weka_seconds
from benchmarks.tables import CACHE, Tables, made_frame, write_table
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.learners import LEARNERS, gradient_boosting, mlp
from workbench.engine.learners.library.examples import encoded

ROWS = 2000
# Weka's ensembles get as many members as ours, and of the same kind.
WEKA = {
    "logistic": "functions.Logistic",
    "linear": "functions.LinearRegression",
    "svm": "functions.SMO",
    "mlp": "functions.MultilayerPerceptron",
    "random-forest": "trees.RandomForest",
    "gradient-boosting": "meta.LogitBoost -I 60",
    "bagging": "meta.Bagging -I 20 -W weka.classifiers.trees.J48",
    "adaboost": "meta.AdaBoostM1 -I 20 -W weka.classifiers.trees.J48",
}
# From the number of rows. These are timed on a matrix that is already encoded.
SCIKIT_LEARN: dict[str, Callable[[int], Any]] = {
    "logistic": lambda rows: LogisticRegression(max_iter=1000),
    "linear": lambda rows: LinearRegression(),
    "svm": lambda rows: SVC(kernel="linear"),
    "mlp": lambda rows: mlp.estimator(rows, False, mlp.LEARNER.defaults, 1),
    "random-forest": lambda rows: RandomForestClassifier(n_jobs=-1),
    "gradient-boosting": lambda rows: gradient_boosting.estimator(False, 0, gradient_boosting.LEARNER.defaults, 1),
}


def run(tables: Tables) -> None:
    numbers = CACHE / f"numeric-class-{ROWS}"
    frame = made_frame(ROWS)
    write_table(frame[[*frame.columns[1:], "x0"]], numbers)
    print_heading("job", "Workbench", "Weka", "scikit-learn")
    for name in WEKA:
        file = tables.made(ROWS) if LEARNERS[name].classifies else numbers.with_suffix(".arff")
        time_fit(name, f"{ROWS:,} × 20", file)
    for title, file in tables.public("letter").items():
        time_fit("svm", title, file)
        time_folds("random-forest", title, file)


def time_folds(name: str, title: str, file: Path) -> None:
    ours = best_seconds(partial(engine.classify, engine.load(file), name))
    weka = weka_seconds(file, "cv", *f"weka.classifiers.{WEKA[name]}".split())
    print_timing(f"{name}, model and 10 folds, {title}", ours, weka, None)


def time_fit(name: str, title: str, file: Path) -> None:
    data, learner = engine.load(file), LEARNERS[name]
    ours = best_seconds(lambda: learner.fit(data, learner.defaults, Context()))
    weka = weka_seconds(file, "fit", *f"weka.classifiers.{WEKA[name]}".split())
    matrix, targets, _ = encoded(data)[2]
    bare = best_seconds(partial(SCIKIT_LEARN[name](len(data)).fit, matrix, targets)) if name in SCIKIT_LEARN else None
    print_timing(f"{name}, fit, {title}", ours, weka, bare)
