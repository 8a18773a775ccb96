"""Cutting a numeric attribute where the class changes, for as long as a cut pays for its description."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from workbench.engine.filters.sampling import rows_by_label

# In a longer table, following a sorted order of the rows misses the processor's cache at every row.
_ROWS_IN_CACHE = 200_000


class MdlCutter:
    """Finds the cuts of any attributes of some rows. Rows that lack a value, a label or weight are skipped.

    Naming a cut costs the logarithm of the number of gaps between rows, or with `count_candidates` of those between
    different values.
    """

    def __init__(self, labels: np.ndarray, weights: np.ndarray, classes: int, count_candidates: bool) -> None:
        self._classes, self._count_candidates = classes, count_candidates
        self._rows: np.ndarray | None = None
        self._class_starts: np.ndarray | None = None
        self.table = _x_log_x_table(len(labels)) if (weights == 1).all() else np.empty(0)
        if len(self.table) > _ROWS_IN_CACHE:
            groups = rows_by_label(labels, classes)[1:]
            self._rows, self._class_starts = (
                np.concatenate(groups),
                np.cumsum([len(rows) for rows in groups[:-1]], dtype=int),
            )
        elif not (counts := (labels >= 0) & (weights > 0)).all():
            self._rows = np.flatnonzero(counts)
        self._labels, self._weights = self._counted(labels).astype(np.int32), self._counted(weights).astype(float)

    def cuts(self, lines: np.ndarray) -> list[np.ndarray]:
        """The rising cuts of each line. A value equal to a cut belongs below it."""
        from workbench.engine.filters.kernels.mdl import cut_lines

        # numpy sorts several times faster without NaN.
        lines = np.fmin(self._counted(lines), np.inf, dtype=float)
        if self._class_starts is not None:
            # Sorted within each class, they need only be merged, which a stable sort does.
            for one_class in np.split(lines, self._class_starts, axis=1):
                one_class.sort()
        orders = np.argsort(lines, kind=None if self._class_starts is None else "stable")
        lower, upper, ends = cut_lines(
            lines, orders, self._labels, self._weights, self._classes, self._count_candidates, self.table
        )
        cuts = midpoints(lower, upper)
        return [cuts[start:end] for start, end in pairwise([0, *ends.tolist()])]

    def _counted(self, cells: np.ndarray) -> np.ndarray:
        return cells if self._rows is None else cells.take(self._rows, axis=-1)


def midpoints(lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
    """Cuts that part each lower value from the upper one, even where no float lies between them."""
    middle = lower / 2 + upper / 2
    return np.where(middle < upper, middle, lower)


@lru_cache(maxsize=2)
def _x_log_x_table(most: int) -> np.ndarray:
    counts = np.arange(most + 1.0)
    return counts * np.log2(np.maximum(counts, 1))
