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
    Rows,
    cell,
    copy_into,
    is_word,
    new_rows,
    rank_of,
    row_of,
)

# Neighbouring values must be further apart than this for a cut between them.
GAP = 1e-5
# Below this range an attribute is in tiny units, and the gap shrinks with it.
TINY_RANGE = 0.01
_MOST_COUNTED_VALUES = 1 << 14
_FIRST_LOOK, _LARGEST_WHOLE = 100, 1 << 52


class SortedLists(NamedTuple):
    """Attribute a's entries are `entries[starts[a]:starts[a + 1]]`. Missing cells and absent words have none."""

    entries: np.ndarray
    starts: np.ndarray
    # Values whose ranks differ by at least this are surely more than GAP apart.
    reach: np.ndarray


@inner_kernel
def _entry(rank: int, labels: np.ndarray, row: int) -> int:
    return (rank << RANK_SHIFT) | ((labels[np.uint32(row)] & CLASS_MASK) << ROW_BITS) | np.int64(row)


@inner_kernel
def _are_whole(values: np.ndarray) -> bool:
    """Also that they are small. Missing values pass."""
    others = 0
    for i in range(len(values)):
        others += (values[i] > np.floor(values[i])) | (abs(values[i]) > _LARGEST_WHOLE)
    return others == 0


@inner_kernel
def _whole_range(values: np.ndarray) -> tuple[int, int]:
    """In integers, since the processor can then compare many at once."""
    low, high = _LARGEST_WHOLE, -_LARGEST_WHOLE
    for i in range(len(values)):
        low = min(low, int(values[i] if values[i] < _LARGEST_WHOLE else _LARGEST_WHOLE))
        high = max(high, int(values[i] if values[i] > -_LARGEST_WHOLE else -_LARGEST_WHOLE))
    return low, high


@inner_kernel
def _place_of(value: float, low: float, missing: int) -> np.uint64:
    offset = value - low
    return np.uint64(np.int64(offset if offset < missing else missing))


@kernel
def _count_into_entries(
    values: np.ndarray, rows: np.ndarray, labels: np.ndarray, nominal: bool, entries: np.ndarray
) -> bool:
    """Write the entries by a counting sort, if the known values are whole numbers that lie close together."""
    if not (_are_whole(values[:_FIRST_LOOK]) and _are_whole(values)):
        return False
    low, high = _whole_range(values)
    if not 0 <= high - low <= min(len(values), _MOST_COUNTED_VALUES):
        return False
    # Missing values count as one above the highest, so that no jump waits for them.
    missing = high - low + 1
    places, ranks = np.zeros(missing + 2, np.int64), np.empty(missing + 1, np.int64)
    for value in values:
        places[_place_of(value, low, missing) + np.uint64(1)] += 1
    rank = 0
    for place in range(len(ranks)):
        ranks[place] = low + place if nominal else rank
        rank += places[place + 1] > 0
        places[place + 1] += places[place]
    ordered = entries if len(entries) == len(values) else np.empty(len(values), np.int64)
    for i in range(len(values)):
        own = _place_of(values[i], low, missing)
        place = places[own]
        places[own] = place + 1
        ordered[np.uint64(place)] = _entry(ranks[own], labels, rows[i])
    if len(entries) < len(values):
        copy_into(entries, ordered[: len(entries)])
    return True


@kernel
def column_of(cells: Cells, all_rows: np.ndarray, attribute: int) -> tuple[np.ndarray, np.ndarray]:
    """An attribute's values, and the rows that they are of."""
    if not is_word(cells, attribute):
        return cells.dense[attribute], all_rows
    start, end = cells.word_starts[attribute - len(cells.dense)], cells.word_starts[attribute - len(cells.dense) + 1]
    return cells.word_values[start:end], cells.word_rows[start:end]


@kernel
def list_starts(cells: Cells) -> np.ndarray:
    dense, words = len(cells.dense), len(cells.word_starts) - 1
    starts = np.zeros(dense + words + 1, np.int64)
    for attribute in range(dense):
        values, known = cells.dense[attribute], 0
        for row in range(len(values)):
            known += not math.isnan(values[row])
        starts[attribute + 1] = starts[attribute] + known
    for word in range(words):
        starts[dense + word + 1] = starts[dense] + cells.word_starts[word + 1]
    return starts


@kernel
def count_into_lists(
    cells: Cells,
    all_rows: np.ndarray,
    labels: np.ndarray,
    value_counts: np.ndarray,
    first: int,
    end: int,
    lists: SortedLists,
) -> list[int]:
    """Write the lists of those of these attributes that a counting sort suits, and return the others."""
    others = []
    for attribute in range(first, end):
        values, rows = column_of(cells, all_rows, attribute)
        entries = lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]
        if not _count_into_entries(values, rows, labels, value_counts[attribute] > 0, entries):
            others.append(attribute)
    return others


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
def training_rows(positions: np.ndarray, weights: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, Rows, bool]:
    """Which of a table's rows are at these positions, and those of them that have a class and a weight.

    They come in the table's order, so that the kernels read each column forwards. Also returns whether every copy of a
    row has the same weight.
    """
    copies, weight_of, are_alike = np.zeros(len(labels), np.int32), np.empty(len(labels)), True
    for i in range(len(positions)):
        at = np.uint64(positions[i])
        are_alike &= copies[at] == 0 or weight_of[at] == weights[i]
        copies[at] += 1
        weight_of[at] = weights[i]
    in_training, rows, size = np.empty(len(labels), np.bool_), new_rows(len(positions)), 0
    entries, kept_weights = rows
    for row in range(len(labels)):
        in_training[row] = copies[row] > 0
        for _ in range(copies[row] if labels[row] >= 0 and weight_of[row] > 0 else 0):
            entries[np.uint64(size)], kept_weights[np.uint64(size)] = _entry(0, labels, row), weight_of[row]
            size += 1
    return in_training, Rows(entries[:size], kept_weights[:size]), are_alike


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
