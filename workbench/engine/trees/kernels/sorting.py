"""Each attribute's rows in order of value, made once and shared by all folds."""

import math
from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import (
    CLASS_MASK,
    RANK_SHIFT,
    ROW_BITS,
    ROW_MASK,
    Cells,
    cell,
    is_word,
    rank_of,
    row_of,
)

# Neighbouring values must be further apart than this for a cut between them.
GAP = 1e-5
# Below this range an attribute is in tiny units, and the gap shrinks with it.
TINY_RANGE = 0.01
_MOST_COUNTED_VALUES = 1 << 14


class SortedLists(NamedTuple):
    """Attribute a's entries are `entries[starts[a]:starts[a + 1]]`. Missing cells and absent words have none."""

    entries: np.ndarray
    starts: np.ndarray
    # Values whose ranks differ by at least this are surely more than GAP apart.
    reach: np.ndarray


@inner_kernel
def _entry(rank: int, labels: np.ndarray, row: int) -> int:
    return (rank << RANK_SHIFT) | ((labels[np.uint32(row)] & CLASS_MASK) << ROW_BITS) | np.int64(row)


@kernel
def count_into_entries(
    values: np.ndarray, rows: np.ndarray, labels: np.ndarray, nominal: bool, entries: np.ndarray
) -> bool:
    """Write the entries by a counting sort, if the known values are whole numbers that lie close together."""
    low, high = math.inf, -math.inf
    for value in values:
        if not math.isnan(value):
            if value != np.floor(value):
                return False
            low, high = min(low, value), max(high, value)
    if not 0 <= high - low <= min(len(values), _MOST_COUNTED_VALUES):
        return False
    places, ranks = np.zeros(int(high - low) + 2, np.int64), np.empty(int(high - low) + 1, np.int64)
    for value in values:
        if not math.isnan(value):
            places[np.uint64(np.int64(value - low) + 1)] += 1
    rank = 0
    for place in range(len(ranks)):
        ranks[place] = int(low) + place if nominal else rank
        rank += places[place + 1] > 0
        places[place + 1] += places[place]
    for i in range(len(values)):
        if not math.isnan(values[i]):
            own = np.uint64(np.int64(values[i] - low))
            entries[np.uint64(places[own])] = _entry(ranks[own], labels, rows[i])
            places[own] += 1
    return True


@kernel
def write_keys(values: np.ndarray, keys: np.ndarray) -> None:
    """Write a key for each known value: its leading bits, in an order that sorts as floats do, then its position.

    Sorting such keys is several times faster than an argsort.
    """
    bits = values.view(np.int64)
    count = 0
    for position in range(len(values)):
        if not math.isnan(values[position]):
            magnitude = bits[position] & 0x7FFFFFFFFFFFFFFF
            ordered = -magnitude if bits[position] < 0 else magnitude
            keys[count] = (ordered & ~ROW_MASK) | position
            count += 1


@kernel
def gather_if_sorted(values: np.ndarray, keys: np.ndarray, ordered: np.ndarray) -> bool:
    """Gather the values in key order, mending what the dropped bits left unsorted. Gives up if that is much."""
    moves_left = 8 * len(keys)
    for i in range(len(keys)):
        key, value = keys[i], values[row_of(keys[i])]
        j = i
        while j > 0 and ordered[j - 1] > value:
            keys[j], ordered[j] = keys[j - 1], ordered[j - 1]
            j -= 1
        keys[j], ordered[j] = key, value
        moves_left -= i - j
        if moves_left < 0:
            return False
    return True


@kernel
def pack_entries(keys: np.ndarray, ordered: np.ndarray, rows: np.ndarray, labels: np.ndarray, nominal: bool) -> int:
    """Turn sorted keys into entries, in place. Returns the attribute's reach."""
    rank, has_close_values = 0, False
    for i in range(len(keys)):
        if nominal:
            rank = int(ordered[i])
        elif i > 0:
            differs = ordered[i] != ordered[i - 1]
            rank += differs
            has_close_values |= differs & (ordered[i - 1] + GAP >= ordered[i])
        keys[i] = _entry(rank, labels, rows[row_of(keys[i])])
    reach, low = 1, 0
    if has_close_values:
        for i in range(len(keys)):
            while ordered[low] + GAP < ordered[i]:
                low += 1
            reach = max(reach, rank_of(keys[i]) - rank_of(keys[low]) + 1)
    return reach


@kernel
def select_entries(lists: SortedLists, copies: np.ndarray, entries: np.ndarray, starts: np.ndarray) -> None:
    """Write the lists of a training set, which holds each row `copies[row]` times. Needs one spare entry."""
    size = 0
    for attribute in range(len(lists.starts) - 1):
        starts[attribute] = size
        for entry in lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]:
            count = copies[row_of(entry)]
            entries[size] = entry
            for extra in range(1, count):
                entries[size + extra] = entry
            size += count
    starts[-1] = size


@inner_kernel
def _last_training_value(cells: Cells, attribute: int, entries: np.ndarray, in_training: np.ndarray) -> float:
    for i in range(len(entries) - 1, -1, -1):
        if in_training[row_of(entries[i])]:
            return cell(cells, attribute, row_of(entries[i]))
    return 0.0


@kernel
def training_ranges(cells: Cells, lists: SortedLists, in_training: np.ndarray) -> np.ndarray:
    ranges = np.empty(len(lists.starts) - 1)
    for attribute in range(len(ranges)):
        entries = lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]
        ranges[attribute] = _last_training_value(cells, attribute, entries, in_training)
        if not is_word(cells, attribute):
            ranges[attribute] -= _last_training_value(cells, attribute, entries[::-1], in_training)
    return ranges


@inner_kernel
def training_value_below(
    cells: Cells, lists: SortedLists, in_training: np.ndarray, attribute: int, limit: float
) -> float:
    """The largest value in the whole training set that does not exceed the limit."""
    entries = lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]
    low, high = 0, len(entries)
    while low < high:
        middle = (low + high) // 2
        if cell(cells, attribute, row_of(entries[middle])) <= limit:
            low = middle + 1
        else:
            high = middle
    return _last_training_value(cells, attribute, entries[:low], in_training)
