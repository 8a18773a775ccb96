"""Cutting a numeric attribute where the class changes, for as long as a cut pays for its description."""

from functools import lru_cache

import numpy as np


def mdl_cuts(
    values: np.ndarray, labels: np.ndarray, weights: np.ndarray, classes: int, count_candidates: bool = False
) -> np.ndarray:
    """The cuts in rising order. A value equal to a cut belongs below it. Rows that lack a value or a label are skipped.

    Naming a cut costs the logarithm of the number of gaps between rows, or with `count_candidates` of those between
    different values.
    """
    from workbench.engine.filters.kernels.mdl import cut_places

    table = x_log_x_table(len(values)) if (weights == 1).all() else np.empty(0)
    rows = np.flatnonzero(~np.isnan(values) & (labels >= 0) & (weights > 0))
    rows = rows[np.argsort(values[rows])]
    rising = values[rows].astype(float, copy=False)
    begins = cut_places(rising, labels[rows].astype(np.int32), weights[rows], classes, count_candidates, table)
    places = np.flatnonzero(begins)
    return midpoints(rising[places - 1], rising[places])


def midpoints(lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
    """Cuts that part each lower value from the upper one, even where no float lies between them."""
    middle = lower / 2 + upper / 2
    return np.where(middle < upper, middle, lower)


@lru_cache(maxsize=2)
def x_log_x_table(most: int) -> np.ndarray:
    counts = np.arange(most + 1.0)
    return counts * np.log2(np.maximum(counts, 1))
