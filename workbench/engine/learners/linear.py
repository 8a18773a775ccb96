"""Linear regression."""

import numpy as np

from workbench.engine import workers
from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner
from workbench.engine.learners.library.examples import Examples, encoded, on_usable_rows
from workbench.engine.learners.library.linear_model import LinearModel

# With more columns than this, and fewer rows for each, least squares fits mostly chance.
_FEW_COLUMNS = 10
_LEAST_ROWS_A_COLUMN = 4
_RIDGE_FOR_WIDE_TABLES = 1.0


def solve(examples: Examples, ridge: float) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.linear_model import LinearRegression, Ridge

    fitted = (Ridge(ridge, tol=1e-8) if ridge else LinearRegression(tol=1e-10)).fit(*examples)
    return fitted.coef_.reshape(-1, 1), np.array([fitted.intercept_])


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> LinearModel:
    encoding, outcome, examples = encoded(data)
    wide = encoding.width > max(_FEW_COLUMNS, len(data) / _LEAST_ROWS_A_COLUMN)
    ridge = settings["ridge"] or (_RIDGE_FOR_WIDE_TABLES if wide else 0.0)
    return LinearModel(encoding, outcome, *workers.call(context, solve, examples, ridge), ridge)


LEARNER = Learner(
    name="linear",
    title="Linear regression",
    short_title="Linear regression",
    aliases=("LinearRegression", "linear-regression"),
    summary="Predicts a number by adding up a weight for each attribute, fitted by least squares.",
    fit=fit,
    classifies=False,
    regresses=True,
    counterpart="logistic",
    parameters=(
        Parameter(
            "ridge",
            "Ridge",
            0.0,
            "Higher values pull the coefficients towards zero. Automatic is plain least squares, or a ridge of 1 "
            "where there are too few rows for that.",
            low=0,
            high=1e6,
            lowest_means="automatic",
            tried=(0.01, 0.1, 1.0, 10.0, 100.0, 1000.0),
        ),
    ),
)
