"""The parameters that the tree learners share."""

import sys
from typing import TYPE_CHECKING

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.table_size import TableSize

if TYPE_CHECKING:
    from workbench.engine.trees.kernels.training import Growth

_SECONDS_A_CELL = 2e-8
# Trees of words are deep, since each test takes few rows away.
_CELLS_A_WORD = 15
MAX_DEPTH = Parameter(
    "max_depth",
    "Depth limit",
    0,
    "The most tests between the root and a leaf; 0 means no limit.",
    low=0,
    high=10_000,
    lowest_means="none",
    advanced=True,
    tried=(1, 2, 3, 4, 6, 8, 12, 20),
)


def min_leaf(default: int) -> Parameter:
    explanation = "A test must send at least this many rows down two of its branches."
    return Parameter(
        "min_leaf", "Rows a leaf", default, explanation, low=1, high=1_000_000, tried=(1, 2, 5, 10, 20, 50)
    )


def growth_of(settings: Settings, criterion: int) -> "Growth":
    from workbench.engine.trees.kernels.training import Growth

    depth = settings["max_depth"] or sys.maxsize
    return Growth(criterion, float(settings["min_leaf"]), depth, settings.get("binary_splits", False))


def growing_seconds(data: Dataset, settings: Settings, predicted: int, spread: float = 0.5) -> float:
    """Rows with a missing value go down every branch, so gaps make the work grow faster than the rows.

    `spread` says by how much. It is less for a learner that soon stops splitting such fractions.
    """
    size = TableSize.of(data)
    cells = (size.inputs + _CELLS_A_WORD * (size.cells - size.inputs)) * (1 + size.classes / 100)
    return _SECONDS_A_CELL * cells * size.rows ** (1.14 + spread * size.missing**0.5)
