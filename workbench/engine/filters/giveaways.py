"""Finding attributes that predict the class almost perfectly on their own."""

from collections.abc import Sequence

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.blocks import by_kind, map_blocks, row_counts, stacked
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.sampling import drawn, rows_by_class

# The share of a plain guess's errors that an attribute must remove.
_LEAST_SKILL = 0.96
# With fewer rows to get wrong, a perfect attribute could be luck.
_LEAST_ERRORS = 10
_LEAST_ROWS, _MOST_ROWS = 20, 4000


def giveaways(data: Dataset, indexes: Sequence[int], context: Context) -> list[int]:
    """Each row is guessed to have the class of the row next to it in an attribute's order.

    So no row predicts itself, and an attribute gains nothing from having many values. Gaps count as a value.
    """
    rows = _judged_rows(data)
    labels, is_nominal = data.labels[rows], data.target.is_nominal
    if not is_nominal:
        labels = np.unique(labels, return_inverse=True)[1].astype(float)

    def errors(ordered: np.ndarray) -> np.ndarray:
        steps = np.diff(ordered)
        return steps != 0 if is_nominal else steps**2

    classes, by_chance = len(np.unique(labels)), errors(labels).sum()
    if len(rows) < _LEAST_ROWS or classes < 2 or by_chance < classes + _LEAST_ERRORS:
        return []

    def giving_away(block: Sequence[int]) -> list[int]:
        order, alike = _stable_order(stacked(data, block, rows))
        wrong = errors(labels[order])
        if data.attributes[block[0]].is_nominal:
            # Labels have no order, so only rows with the same one are neighbours, and most rows must have such.
            share = row_counts(alike) / alike.shape[1]
            found = (share >= 0.5) & ((wrong * alike).sum(axis=1) <= (1 - _LEAST_SKILL) * by_chance * share)
        else:
            # Even a perfect attribute has to pass from each class to the next.
            found = wrong.sum(axis=1) - (classes - 1) <= (1 - _LEAST_SKILL) * (by_chance - (classes - 1))
        return np.compress(found, block).tolist()

    parts = (part for own in by_kind(data, indexes) for part in map_blocks(giving_away, own, len(rows), context))
    return sorted(index for part in parts for index in part)


def _stable_order(lines: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each line's rows in rising order, and which of them equal the next. numpy's own stable sort is far slower."""
    lines = np.fmin(lines, np.inf)
    order, rising, bits = np.argsort(lines), np.sort(lines), lines.shape[1].bit_length()
    alike = rising[:, 1:] == rising[:, :-1]
    order[:, 1:] |= np.cumsum(~alike, axis=1) << bits
    order.sort()
    return order & (1 << bits) - 1, alike


def _judged_rows(data: Dataset) -> np.ndarray:
    """Some rows that have a class, with a rare class's share enlarged, in random order."""
    rng = np.random.default_rng(0)
    groups = rows_by_class(data)[1:] if data.target.is_nominal else [np.flatnonzero(data.labelled)]
    most = max(_MOST_ROWS // max(len(groups), 1), _LEAST_ROWS)
    chosen = [drawn(rows, min(len(rows), most), rng) for rows in groups if len(rows)]
    return rng.permutation(np.concatenate([np.empty(0, int), *chosen]))
