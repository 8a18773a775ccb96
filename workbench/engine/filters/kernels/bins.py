"""The MDL bin of every word count. `table` is as in `cut_places`."""

import numpy as np

from workbench.engine.compiling import kernel
from workbench.engine.filters.kernels.mdl import cut_places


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
    """Of the stored cells of a CSC array. The zeros are in bin 0, and take part as one row for each class."""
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
