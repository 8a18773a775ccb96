"""Regressions, the SVM, the network and ensembles"""

from functools import partial
from pathlib import Path
from typing import Any

from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from benchmarks.peers import weka_seconds
from benchmarks.shapes import SHAPES, answers
from benchmarks.tables import Tables, arff_of, made_frame
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners import LEARNERS, gradient_boosting, logistic, mlp
from workbench.engine.learners.library.encoding import Encoding
from workbench.engine.learners.library.outcome import Outcome

ROWS, MANY_ROWS = 2000, 100_000
REGRESSIONS = ("logistic", "linear")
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


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka", "scikit-learn", "scikit-learn, with its own encoding")
    for name in WEKA:
        for rows in (ROWS, MANY_ROWS) if name in REGRESSIONS else (ROWS,):
            file = tables.made(rows) if LEARNERS[name].classifies else _with_a_numeric_class(rows)
            time_fit(name, f"{rows:,} × 20", file)
    wide = arff_of("5,000 attributes", SHAPES["5,000 attributes"])
    for name in ("svm", "random-forest"):
        time_fit(name, "1,000 × 5,000", wide)
    time_stumps("1,000 × 5,000", wide)
    time_fit("random-forest", "5,000 × 40, all 0 or 1", arff_of("40 flags", partial(answers, 5000, 40, 2)))
    time_fit("random-forest", "5,000 × 20, 30% missing", tables.made(5000, 0.3))
    for title, file in tables.public("letter").items():
        time_fit("svm", title, file)
        time_folds("random-forest", title, file)


def _with_a_numeric_class(rows: int) -> Path:
    return arff_of(f"numeric class {rows}", lambda: made_frame(rows).pipe(lambda own: own[[*own.columns[1:], "x0"]]))


def _bare_estimator(name: str, model: Any, data: Dataset) -> Any:
    """For the model's own problem and tolerance. The SVM and the forest are scikit-learn's usual ones."""
    defaults = LEARNERS[name].defaults
    makers = {
        "logistic": lambda: logistic.estimator(model.ridge, model.encoding.width * (len(data.target.values) - 1)),
        "linear": LinearRegression,
        "svm": partial(SVC, kernel="linear"),
        "mlp": partial(mlp.estimator, len(data), False, defaults, 1),
        "random-forest": partial(RandomForestClassifier, n_jobs=-1),
        "gradient-boosting": partial(gradient_boosting.estimator, False, 0, defaults, 1),
    }
    return makers[name]() if name in makers else None


def time_folds(name: str, title: str, file: Path) -> None:
    ours = best_seconds(partial(engine.classify, engine.load(file), name))
    weka = weka_seconds(file, "cv", *f"weka.classifiers.{WEKA[name]}".split())
    print_timing(f"{name}, model and 10 folds, {title}", ours, weka, None, None)


def time_stumps(title: str, file: Path) -> None:
    """LogitBoost's trees have two leaves."""
    learner, data = LEARNERS["gradient-boosting"], engine.load(file)
    ours = best_seconds(lambda: learner.fit(data, learner.defaults | {"leaves": 2}, Context()))
    weka = weka_seconds(file, "fit", *f"weka.classifiers.{WEKA[learner.name]}".split())
    print_timing(f"gradient-boosting:leaves=2, fit, {title}", ours, weka, None, None)


def time_fit(name: str, title: str, file: Path) -> None:
    data, learner = engine.load(file), LEARNERS[name]
    fit = partial(learner.fit, data, learner.defaults)
    model, ours = fit(Context()), best_seconds(lambda: fit(Context()))
    weka = weka_seconds(file, "fit", *f"weka.classifiers.{WEKA[name]}".split()) if len(data) < MANY_ROWS else None
    estimator = _bare_estimator(name, model, data)
    if estimator is None:
        print_timing(f"{name}, fit, {title}", ours, weka, None, None)
        return
    matrix, targets = Encoding.of(data, Context()).matrix(data), Outcome.of(data).targets(data)
    bare = best_seconds(partial(estimator.fit, matrix, targets))
    print_timing(f"{name}, fit, {title}", ours, weka, bare, None)
    if name in REGRESSIONS:
        predict = estimator.predict_proba if learner.classifies else estimator.predict
        frame = data.to_frame().drop(columns=data.target.name)
        nominal = OneHotEncoder(sparse_output=False), make_column_selector(dtype_include="category")
        encoder = make_column_transformer(nominal, remainder=StandardScaler()).fit(frame)
        jobs = partial(model.predict, data), partial(predict, matrix), lambda: predict(encoder.transform(frame))
        ours, bare, encoded = map(best_seconds, jobs)
        print_timing(f"{name}, predict, {title}", ours, None, bare, encoded)
