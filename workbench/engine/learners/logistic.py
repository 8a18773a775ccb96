"""Logistic regression, multinomial for more than two classes."""

import numpy as np

from workbench.engine import workers
from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner
from workbench.engine.learners.library.examples import Examples, check_size, encoded, on_usable_rows
from workbench.engine.learners.library.linear_model import LinearModel

# Newton's method is exact in a few steps, but each costs the square of the number of weights.
_MOST_WEIGHTS_FOR_NEWTON = 120
# Stands in for none: a nominal attribute's columns add up to 1, so their weights need something to hold them.
_LEAST_RIDGE = 1e-6


def solve(examples: Examples, ridge: float, newton: bool) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.linear_model import LogisticRegression

    solver, tolerance = ("newton-cholesky", 1e-8) if newton else ("lbfgs", 1e-4)
    fitted = LogisticRegression(C=1 / max(ridge, _LEAST_RIDGE), solver=solver, tol=tolerance, max_iter=1000)
    fitted.fit(*examples)
    return np.ascontiguousarray(fitted.coef_.T), fitted.intercept_


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> LinearModel:
    encoding, outcome, examples = encoded(data)
    size = encoding.width * (len(outcome.classes) - 1)
    check_size(size)
    weights, intercepts = workers.call(context, solve, examples, settings["ridge"], size <= _MOST_WEIGHTS_FOR_NEWTON)
    return LinearModel(encoding, outcome, weights, intercepts, settings["ridge"])


LEARNER = Learner(
    name="logistic",
    title="Logistic regression",
    short_title="Logistic",
    aliases=("logistic-regression",),
    summary="Adds up a weight for each attribute to get the odds of each class.",
    fit=fit,
    counterpart="linear",
    parameters=(
        Parameter(
            "ridge",
            "Ridge",
            0.5,
            "Higher values pull the coefficients towards zero, which guards against chance; 0 gives the textbook fit.",
            low=0,
            high=1e6,
            step=0.5,
            lowest_means="none",
            tried=(0.001, 0.01, 0.1, 0.5, 2.0, 10.0, 100.0),
        ),
    ),
)
