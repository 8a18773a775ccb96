"""Fitting support vector machines with libsvm and liblinear, and making their decisions into probabilities."""

import threading
from dataclasses import replace
from typing import Any

import numpy as np

from workbench.engine.catalogue import Settings
from workbench.engine.learners.library.examples import Examples
from workbench.engine.learners.library.machines import ON_THE_MARGIN, Machines, class_pairs, class_scores, dense

# libsvm is exact, but its time grows with the square of the rows. liblinear needs a call for each pair of classes.
_MOST_LINEAR_ROWS_FOR_LIBSVM, _MOST_LINEAR_ROWS_A_CLASS_FOR_LIBSVM = 1500, 150
_FEW_COLUMNS, _MOST_ROWS_COMPARED_AT_ONCE = 150, 4000
# With so many rows for each weight, a linear machine does no better on its own rows than on others.
_ROWS_A_WEIGHT_TO_TRUST = 40
# A row's weight multiplies its cost, and with a survey's weights of thousands the solvers would hardly end.
_MOST_MEAN_WEIGHT = 10
_INNER_FOLDS = 3
_ENOUGH_HELD_OUT = 300
_MOST_INNER_ROWS = 4500
_MOST_DECISIONS = 500_000
# liblinear has one random generator for the whole process.
_liblinear = threading.Lock()


def fit_machines(
    examples: Examples, classes: int, settings: Settings, seed: int
) -> tuple[Machines, np.ndarray, np.ndarray, float]:
    """The machines, the support vectors' rows and margins, and the sharpness. A numeric class has 0 classes."""
    examples = examples._replace(weights=examples.weights * min(1, _MOST_MEAN_WEIGHT / examples.weights.mean()))
    gamma = settings["gamma"] or _usual_gamma(examples)
    machines, support = _machines(examples, classes, settings, gamma, seed)
    if support is None:
        margins = _margins(machines, examples, classes)
        support = np.flatnonzero(margins <= 1 + ON_THE_MARGIN if classes else abs(margins) >= settings["epsilon"])
        margins = margins[support]
    else:
        margins = _margins(machines, examples.take(support), classes)
    sharpness = _sharpness(machines, examples, classes, settings, seed) if classes else 1.0
    return machines, support, margins, sharpness


def _usual_gamma(examples: Examples) -> float:
    """Two over the mean squared distance between rows."""
    matrix = examples.matrix
    spread = float(((matrix * matrix).mean(axis=0) - matrix.mean(axis=0) ** 2).sum())
    return 1 / spread if spread > 1e-12 else 1.0


def _machines(
    examples: Examples, classes: int, settings: Settings, gamma: float, seed: int
) -> tuple[Machines, np.ndarray | None]:
    few_rows = max(_MOST_LINEAR_ROWS_FOR_LIBSVM, _MOST_LINEAR_ROWS_A_CLASS_FOR_LIBSVM * classes)
    if settings["kernel"] == "linear" and len(examples.targets) > few_rows:
        return _by_liblinear(examples, classes, settings, seed), None
    return _by_libsvm(examples, classes, settings, gamma)


def estimator(classes: int, settings: Settings, gamma: float) -> Any:
    from sklearn.svm import SVC, SVR

    kernel = "poly" if settings["kernel"] == "polynomial" else settings["kernel"]
    options = {"kernel": kernel, "C": settings["cost"], "gamma": gamma, "degree": settings["degree"], "coef0": 1}
    return SVC(**options) if classes else SVR(epsilon=settings["epsilon"], **options)


def all_pairs_at_once(rows: int, columns: int) -> bool:
    """With many columns, one product of matrices compares the rows far sooner than libsvm does, pair by pair."""
    return columns > _FEW_COLUMNS and rows <= _MOST_ROWS_COMPARED_AT_ONCE


def _by_libsvm(examples: Examples, classes: int, settings: Settings, gamma: float) -> tuple[Machines, np.ndarray]:
    from scipy import sparse

    machines = Machines(settings["kernel"], gamma, settings["degree"], examples.matrix, None, np.zeros(0))
    fitted = estimator(classes, settings, gamma)
    if all_pairs_at_once(*examples.matrix.shape):
        fitted.set_params(kernel="precomputed").fit(machines.likeness(examples.matrix), *examples[1:])
    else:
        fitted.fit(*examples)
    support, duals, intercepts = fitted.support_.astype(np.int64), dense(fitted.dual_coef_).T, fitted.intercept_
    if classes == 2:
        duals, intercepts = -duals, -intercepts
    if classes > 2:
        # A vector has a weight against each other class in turn.
        machine_of = np.zeros((classes, classes), np.int64)
        machine_of[class_pairs(classes)] = np.arange(len(intercepts))
        columns = (machine_of + machine_of.T)[~np.eye(classes, dtype=bool)].reshape(classes, -1)
        rows, places = np.nonzero(duals)
        cells = rows, columns[examples.targets[support[rows]], places]
        duals = sparse.coo_array((duals[rows, places], cells), (len(support), len(intercepts)))
    vectors = examples.matrix[support]
    machines = replace(machines, vectors=vectors, weights=sparse.csr_array(duals), intercepts=intercepts)
    if machines.kernel == "linear":
        machines = replace(machines, vectors=None, weights=dense(vectors.T @ machines.weights))
    return machines, support


def _by_liblinear(examples: Examples, classes: int, settings: Settings, seed: int) -> Machines:
    from sklearn import config_context
    from sklearn.svm import LinearSVC, LinearSVR

    options = {"C": settings["cost"], "dual": True, "random_state": seed}
    with _liblinear, config_context(assume_finite=True, skip_parameter_validation=True):
        if classes:
            rows_of, fitted = [np.flatnonzero(examples.targets == c) for c in range(classes)], []
            for first, second in zip(*class_pairs(classes), strict=True):
                matrix, targets, weights = examples.take(np.append(rows_of[first], rows_of[second]))
                fitted.append(LinearSVC(loss="hinge", tol=0.1, **options).fit(matrix, targets == first, weights))
        else:
            fitted = [LinearSVR(epsilon=settings["epsilon"], tol=1e-3, **options).fit(*examples)]
    weights = np.column_stack([machine.coef_.ravel() for machine in fitted])
    return Machines("linear", 0.0, 1, None, weights, np.concatenate([machine.intercept_ for machine in fitted]))


def _margins(machines: Machines, examples: Examples, classes: int) -> np.ndarray:
    """For each row: the least decision in favour of its class, or how far its number is above the prediction."""
    margins, (first, second) = np.empty(len(examples.targets)), class_pairs(classes)
    for rows in machines.batches(len(margins), None):
        decisions, targets = machines.decisions(examples.matrix[rows]), examples.targets[rows, None]
        if classes:
            for_first = decisions.min(axis=1, where=targets == first, initial=np.inf)
            margins[rows] = np.minimum(for_first, -decisions.max(axis=1, where=targets == second, initial=-np.inf))
        else:
            margins[rows] = (targets - decisions)[:, 0]
    return margins


def _sharpness(machines: Machines, examples: Examples, classes: int, settings: Settings, seed: int) -> float:
    """The factor from decisions to log odds that best suits rows the machines have not seen.

    One factor serves all the machines, so a class needs no rows to spare.
    """
    from scipy.optimize import minimize_scalar

    trials = _trials(machines, examples, classes, settings, seed)
    rows = sum(len(targets) for _, targets, _, _ in trials)
    if rows == 0:
        return 1.0
    # As in Platt's method, a class is never taken as certain, or a test without errors would give infinite odds.
    doubt = 1 / (rows + 2)

    def loss(log_sharpness: float) -> float:
        total = 0.0
        for decisions, targets, weights, present in trials:
            scores = class_scores(decisions, present, np.exp(log_sharpness))
            scores -= np.logaddexp.reduce(scores, axis=1, keepdims=True)
            own = scores[np.arange(len(targets)), targets]
            total -= weights @ ((1 - doubt) * own + doubt * (scores.sum(axis=1) - own) / (present - 1))
        return total

    return float(np.exp(minimize_scalar(loss, bounds=(-4, 4), options={"xatol": 0.02}).x))


def _trials(
    machines: Machines, examples: Examples, classes: int, settings: Settings, seed: int
) -> list[tuple[np.ndarray, np.ndarray, np.ndarray, int]]:
    """Sets of decisions on held-out rows, each with those rows' classes and weights, and its number of classes."""
    order = np.random.default_rng(seed).permutation(len(examples.targets))
    most_tested = max(_MOST_DECISIONS // len(machines.intercepts), 10)
    if machines.kernel == "linear" and 2 * len(order) / classes >= _ROWS_A_WEIGHT_TO_TRUST * examples.matrix.shape[1]:
        tested = examples.take(order[: min(most_tested, _MOST_INNER_ROWS)])
        return [(machines.decisions(tested.matrix), tested.targets, tested.weights, classes)]
    order = order[:_MOST_INNER_ROWS]
    order = order[np.argsort(examples.targets[order], kind="stable")]
    trials, held_out = [], 0
    for fold in range(_INNER_FOLDS):
        in_fold = np.arange(len(order)) % _INNER_FOLDS == fold
        inner, spare = examples.take(order[~in_fold]), order[in_fold]
        present, targets = np.unique(inner.targets, return_inverse=True)
        spare = spare[np.isin(examples.targets[spare], present)]
        if len(present) < 2 or len(spare) == 0 or held_out >= _ENOUGH_HELD_OUT:
            continue
        trial = _machines(inner._replace(targets=targets), len(present), settings, machines.gamma, seed)[0]
        matrix, actual, weights = examples.take(spare[:: -(-len(spare) // most_tested)])
        trials.append((trial.decisions(matrix), np.searchsorted(present, actual), weights, len(present)))
        held_out += len(spare)
    return trials
