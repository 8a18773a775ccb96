"""The MDL bin of every cell, for many attributes in one call. `table` is as in `cut_places`."""

import numpy as np

from workbench.engine.compiling import kernel
from workbench.engine.filters.kernels.mdl import cut_places


@kernel
def bin_numbers(
    lines: np.ndarray, orders: np.ndarray, labels: np.ndarray, weights: np.ndarray, classes: int, table: np.ndarray
) -> np.ndarray:
    """Each line is an attribute, and its order lists the missing cells last. They get -1."""
    codes = np.full(lines.shape, -1, np.int32)
    for place in range(len(lines)):
        rising = lines[place][orders[place]]
        known = len(rising) - np.isnan(rising).sum()
        rows = orders[place, :known]
        begins = cut_places(rising[:known], labels[rows], weights[rows], classes, True, table)
        code = 0
        for at in range(known):
            code += begins[at]
            codes[place, rows[at]] = code
    return codes


@kernel
def bin_counts(
    starts: np.ndarray,
    rows: np.ndarray,
    counts: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    class_weights: np.ndarray,
    table: np.ndarray,
) -> np.ndarray:
    """The same for the stored cells of a CSC array. The zeros are in bin 0, and take part as one row for each class."""
    codes = np.zeros(len(rows), np.int32)
    for word in range(len(starts) - 1):
        cells = starts[word] + np.argsort(counts[starts[word] : starts[word + 1]])
        holders, zeros = rows[cells], class_weights.copy()
        for row in holders:
            zeros[labels[row]] -= weights[row]
        absent = np.flatnonzero(zeros > 1e-9 * class_weights).astype(np.int32)
        begins = cut_places(
            np.concatenate((np.zeros(len(absent)), counts[cells])),
            np.concatenate((absent, labels[holders])),
            np.concatenate((zeros[absent], weights[holders])),
            len(zeros),
            True,
            table,
        )
        code = 0
        for at in range(len(cells)):
            code += begins[len(absent) + at]
            codes[cells[at]] = code
    return codes
