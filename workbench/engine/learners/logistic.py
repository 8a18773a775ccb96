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
# The more columns, the more room for chance. The automatic ridge grows with them, up to 1.
_RIDGE_A_COLUMN = 0.01


def solve(examples: Examples, ridge: float, newton: bool) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.linear_model import LogisticRegression

    solver, tolerance = ("newton-cholesky", 1e-8) if newton else ("lbfgs", 1e-4)
    fitted = LogisticRegression(C=1 / ridge, solver=solver, tol=tolerance, max_iter=1000)
    fitted.fit(*examples)
    return np.ascontiguousarray(fitted.coef_.T), fitted.intercept_


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> LinearModel:
    encoding, outcome, examples = encoded(data)
    size = encoding.width * (len(outcome.classes) - 1)
    check_size(size)
    ridge = settings["ridge"] or min(1.0, _RIDGE_A_COLUMN * encoding.width)
    weights, intercepts = workers.call(context, solve, examples, ridge, size <= _MOST_WEIGHTS_FOR_NEWTON)
    return LinearModel(encoding, outcome, weights, intercepts, ridge)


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
