"""The parameters that the tree learners share."""

import sys
from typing import TYPE_CHECKING

from workbench.engine.catalogue import Parameter, Settings

if TYPE_CHECKING:
    from workbench.engine.trees.kernels.training import Growth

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
