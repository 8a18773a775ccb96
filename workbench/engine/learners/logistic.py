"""Logistic regression, multinomial for more than two classes."""

from typing import Any

import numpy as np

from workbench.engine import workers
from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner
from workbench.engine.learners.library.encoding import Encoding
from workbench.engine.learners.library.examples import Examples, check_size, on_usable_rows
from workbench.engine.learners.library.linear_model import LinearModel
from workbench.engine.learners.library.outcome import Outcome
from workbench.engine.learners.table_size import TableSize

# Newton's method is exact in a few steps, but each costs the square of the number of weights.
_MOST_WEIGHTS_FOR_NEWTON = 120
# From this many rows times squared weights, a few cheap steps of L-BFGS first spare it more than they cost.
_LEAST_WORK_FOR_A_HEAD_START = 10_000_000
# The more columns, the more room for chance. The automatic ridge grows with them, up to 1.
_RIDGE_A_COLUMN = 0.01


def estimator(ridge: float, weights: int) -> Any:
    from sklearn.linear_model import LogisticRegression

    solver, tolerance = ("newton-cholesky", 1e-8) if weights <= _MOST_WEIGHTS_FOR_NEWTON else ("lbfgs", 1e-4)
    return LogisticRegression(C=1 / ridge, solver=solver, tol=tolerance, max_iter=1000)


def solve(examples: Examples, ridge: float, weights: int) -> tuple[np.ndarray, np.ndarray]:
    from sklearn import clone, config_context

    fitted, given = estimator(ridge, weights), (examples.matrix, examples.targets, examples.uneven_weights)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        if fitted.solver != "lbfgs" and len(examples.targets) * weights**2 > _LEAST_WORK_FOR_A_HEAD_START:
            start = clone(fitted).set_params(solver="lbfgs", tol=1e-5, max_iter=15).fit(*given)
            fitted.warm_start, fitted.coef_, fitted.intercept_ = True, start.coef_, start.intercept_
        fitted.fit(*given)
    return np.ascontiguousarray(fitted.coef_.T), fitted.intercept_


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> LinearModel:
    encoding, outcome = Encoding.of(data, context), Outcome.of(data)
    weights = encoding.width * (len(outcome.classes) - 1)
    check_size(weights)
    ridge = settings["ridge"] or min(1.0, _RIDGE_A_COLUMN * encoding.width)
    examples = Examples.of(data, encoding, outcome, context)
    # The solver's products are too thin for threads, which only wait for each other.
    solved = workers.call(context.with_threads(1), solve, examples, ridge, weights)
    return LinearModel(encoding, outcome, *solved, ridge)


def estimate_seconds(data: Dataset, settings: Settings, predicted_rows: int) -> float:
    size = TableSize.of(data)
    return size.rows * (5e-6 + size.scores * (3e-7 + 1.5e-8 * size.cells))


LEARNER = Learner(
    name="logistic",
    title="Logistic regression",
    short_title="Logistic",
    aliases=("logistic-regression",),
    summary="Adds up a weight for each attribute to get the odds of each class.",
    fit=fit,
    estimate_seconds=estimate_seconds,
    counterpart="linear",
    parameters=(
        Parameter(
            "ridge",
            "Ridge",
            0.0,
            "Higher values pull the coefficients towards zero, which guards against chance. Automatic grows with "
            "the number of attributes; 0.000001 gives the textbook fit.",
            low=0,
            high=1e6,
            step=0.1,
            lowest_means="automatic",
            tried=(0.001, 0.01, 0.1, 1.0, 10.0, 100.0),
        ),
    ),
)
