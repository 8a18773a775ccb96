"""Finding columns that are constant, mostly missing, or hold a value far from all others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.blocks import by_kind, map_blocks, row_counts, stacked
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.filters.measures import extremes

# A value is far when its distance from the others is this many times their whole range.
_FAR = 10
# Among fewer different values, one that stands apart may just be a rare count.
_LEAST_DIFFERENT = 10


class FarValue(NamedTuple):
    place: int
    value: float
    # The nearest of the attribute's other values.
    nearest: float


def constant_and_sparse(data: Dataset, indexes: list[int], context: Context) -> tuple[list[int], list[int]]:
    """Those with one value, and those that are missing in most rows. None is in both lists."""
    gaps, is_constant = np.zeros(len(data.attributes), int), np.zeros(len(data.attributes), bool)

    def look(block: Sequence[int]) -> None:
        lines = stacked(data, block)
        if data.attributes[block[0]].is_nominal:
            # Without its sign, the missing code is above all others.
            is_gap, low, high = lines == MISSING_CODE, lines.astype(np.uint32).min(axis=1), lines.max(axis=1)
        else:
            is_gap, (low, high) = np.isnan(lines), extremes(lines)
        gaps[block], is_constant[block] = row_counts(is_gap), low == high

    for own in by_kind(data, indexes):
        map_blocks(look, own, len(data), context)
    for index in indexes:
        if data.attributes[index].kind is Kind.TEXT:
            context.check()
            column = data.columns[index]
            gaps[index], is_constant[index] = column.null_count, len(column.unique().drop_null()) == 1
    is_sparse = 2 * gaps > len(data)
    return np.flatnonzero(is_constant & ~is_sparse).tolist(), np.flatnonzero(is_sparse).tolist()


def far_values(data: Dataset, indexes: list[int], context: Context) -> list[FarValue]:
    """The lowest or highest values of these numeric attributes that look like a slip or a stand-in, as 99999 does."""

    def look(block: Sequence[int]) -> list[FarValue]:
        lines = stacked(data, block)
        low, high = extremes(lines)
        is_inner = (low[:, None] < lines) & (lines < high[:, None])
        with np.errstate(over="ignore", invalid="ignore"):
            # 0 / 0 makes the others missing, far quicker than a mask would.
            inner_low, inner_high = extremes(lines + 0.0 / is_inner)
            reach = np.where(inner_low < inner_high, _FAR * (inner_high - inner_low), np.inf)
            ends = ((low, inner_low, inner_low - low > reach), (high, inner_high, high - inner_high > reach))
        return [
            FarValue(block[at], float(values[at]), float(nearest[at]))
            for values, nearest, is_far in ends
            for at in np.flatnonzero(is_far).tolist()
            if len(np.unique_counts(lines[at, is_inner[at]]).values) >= _LEAST_DIFFERENT
        ]

    return sorted(found for part in map_blocks(look, indexes, len(data), context) for found in part)
