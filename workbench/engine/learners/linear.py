"""Linear regression."""

import numpy as np

from workbench.engine import workers
from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner
from workbench.engine.learners.library.encoding import Encoding
from workbench.engine.learners.library.examples import Examples, on_usable_rows
from workbench.engine.learners.library.linear_model import LinearModel
from workbench.engine.learners.library.outcome import Outcome
from workbench.engine.learners.sharing import in_batches

# With more columns than this, and fewer rows for each, least squares fits mostly chance.
_FEW_COLUMNS = 10
_LEAST_ROWS_A_COLUMN = 4
_RIDGE_FOR_WIDE_TABLES = 1.0
_MOST_COLUMNS_FOR_BATCHES = 200
# Columns that repeat others to within this share count as copies of them.
_TOLERANCE = 1e-10


def solve(examples: Examples, ridge: float) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.linear_model import LinearRegression, Ridge

    estimator = Ridge(ridge, tol=1e-8, copy_X=False) if ridge else LinearRegression(tol=_TOLERANCE, copy_X=False)
    fitted = estimator.fit(examples.matrix, examples.targets, examples.uneven_weights)
    return fitted.coef_.reshape(-1, 1), np.array([fitted.intercept_])


def _triangle(matrix: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.qr(matrix, "r"))


def _solve_in_batches(
    data: Dataset, encoding: Encoding, outcome: Outcome, ridge: float, context: Context
) -> tuple[np.ndarray, np.ndarray]:
    """Without a matrix of all the rows: a batch's triangular factor has the same least squares as the batch."""
    targets, roots = outcome.targets(data), np.sqrt(data.weights)

    def factor(rows: slice) -> np.ndarray:
        lines = np.vstack([np.ones_like(roots[rows]), encoding.matrix(data, rows).T, targets[rows]])
        lines *= roots[rows]
        return _triangle(lines.T)

    penalties = np.sqrt(ridge) * np.eye(encoding.width, encoding.width + 2, 1)
    # The first line alone has the intercept, and the others are what is left around the means.
    whole = _triangle(np.vstack([*in_batches(factor, len(data), context), penalties]))
    weights = np.linalg.lstsq(whole[1:, 1:-1], whole[1:, -1:], _TOLERANCE)[0]
    return weights, (whole[0, -1] - whole[0, 1:-1] @ weights) / whole[0, 0]


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> LinearModel:
    encoding, outcome = Encoding.of(data, context), Outcome.of(data)
    wide = encoding.width > max(_FEW_COLUMNS, len(data) / _LEAST_ROWS_A_COLUMN)
    ridge = settings["ridge"] or (_RIDGE_FOR_WIDE_TABLES if wide else 0.0)
    if encoding.is_sparse or encoding.width > _MOST_COLUMNS_FOR_BATCHES:
        solved = workers.call(context, solve, Examples.of(data, encoding, outcome, context), ridge)
    else:
        with workers.blas_on_one_thread():
            solved = _solve_in_batches(data, encoding, outcome, ridge, context)
    return LinearModel(encoding, outcome, *solved, ridge)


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
