"""Each attribute's rows in rising order of its values."""

from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel

ROW_BITS = 32
ROW_MASK = (1 << ROW_BITS) - 1
NUMBER, NOMINAL, WORD = range(3)


class Lists(NamedTuple):
    """A row that an attribute's list lacks has a missing value there, or for a word a count of 0."""

    kinds: np.ndarray
    # An entry is a row, with the rank of its value above ROW_BITS.
    entries: np.ndarray
    starts: np.ndarray
    # Each attribute's different values, which the ranks point into.
    levels: np.ndarray
    level_starts: np.ndarray


@inner_kernel
def row_of(entry: int) -> np.uint64:
    """Unsigned, which spares the test for a negative index."""
    return np.uint64(entry & ROW_MASK)


@inner_kernel
def value_of(lists: Lists, attribute: int, entry: int) -> float:
    return lists.levels[lists.level_starts[attribute] + (entry >> ROW_BITS)]


@inner_kernel
def midpoint(lower: float, upper: float) -> float:
    return lower / 2 + upper / 2


@kernel
def write_entries(values: np.ndarray, rows: np.ndarray, order: np.ndarray, entries: np.ndarray) -> np.ndarray:
    """Fill one attribute's list, and return its levels."""
    levels, rank = np.empty(len(order)), -1
    for place in range(len(order)):
        value = values[order[place]]
        if rank < 0 or value != levels[rank]:
            rank += 1
            levels[rank] = value
        entries[place] = rank << ROW_BITS | rows[order[place]]
    return levels[: rank + 1].copy()


@inner_kernel
def copy_weighted(entries: np.ndarray, weights: np.ndarray, copies: np.ndarray) -> int:
    """Copy the entries whose rows have a weight, which may be done in place, and say how many they are."""
    size = np.uint64(0)
    for entry in entries:
        copies[size] = entry
        size += np.uint64(weights[row_of(entry)] != 0)
    return np.int64(size)  # type: ignore[return-value]


@kernel
def selected(lists: Lists, weights: np.ndarray, stop: np.ndarray) -> Lists:
    """The lists of the rows that have a weight."""
    entries, starts = np.empty_like(lists.entries), np.zeros_like(lists.starts)
    for attribute in range(len(lists.kinds)):
        own = lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]
        size = 0 if stop[0] else copy_weighted(own, weights, entries[starts[attribute] :])
        starts[attribute + 1] = starts[attribute] + size
    return Lists(lists.kinds, entries[: starts[-1]], starts, lists.levels, lists.level_starts)
