"""Sorting a node's rows only for the attributes that it tries. In a wide forest, most lists would never be read."""

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import RANK_SHIFT, rank_of, row_of, signed
from workbench.engine.trees.kernels.sorting import SortedLists

MOST_DIGIT_BITS = 11
NO_RANK = -1


@kernel
def write_ranks(lists: SortedLists, ranks: np.ndarray) -> None:
    """`ranks` has a line for each attribute but the words."""
    ranks[:] = NO_RANK
    for attribute in range(len(ranks)):
        for entry in lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]:
            ranks[attribute, row_of(entry)] = rank_of(entry)


@inner_kernel
def is_ranked(ranks: np.ndarray, attribute: int) -> bool:
    return attribute < len(ranks)


@inner_kernel
def varies(marks: np.ndarray, missing: int, rows: np.ndarray) -> bool:
    """Whether two of the rows have different known values, by their ranks or codes. `missing` is below all others."""
    seen = missing
    for entry in rows:
        mark = signed(marks[row_of(entry)])
        if (mark != seen) & (min(mark, seen) != missing):
            return True
        seen = max(seen, mark)
    return False


@inner_kernel
def _bit_length(number: int) -> int:
    bits = 0
    while number >> bits:
        bits += 1
    return bits


@inner_kernel
def _sort_by_digit(source: np.ndarray, low: int, shift: int, bits: int, places: np.ndarray, target: np.ndarray) -> None:
    mask, start = (1 << bits) - 1, 0
    places[: mask + 1] = 0
    for entry in source:
        places[np.uint64((rank_of(entry) - low) >> shift & mask)] += 1
    for digit in range(mask + 1):
        places[digit], start = start, start + places[digit]
    for entry in source:
        own = np.uint64((rank_of(entry) - low) >> shift & mask)
        target[places[own]] = entry
        places[own] += 1


@inner_kernel
def sort_rows(ranks: np.ndarray, rows: np.ndarray, entries: np.ndarray, spare: np.ndarray, places: np.ndarray) -> int:
    """Write one attribute's list for these rows by a radix sort, and return its length. The rest is working space."""
    size, lowest, highest = len(rows), 1 << 62, 0
    for i in range(size):
        spare[i] = signed(ranks[row_of(rows[i])]) << RANK_SHIFT | rows[i]
        lowest, highest = min(lowest, spare[i]), max(highest, spare[i])
    if lowest < 0:
        known, lowest = np.uint64(0), 0
        for entry in spare[:size]:
            spare[known] = entry
            known += np.uint64(entry >= 0)
        size = signed(known)
    low, high = rank_of(lowest), rank_of(highest)
    bits, most_bits = _bit_length(max(high - low, 1)), min(_bit_length(size) + 2, MOST_DIGIT_BITS)
    # An odd number of passes ends in `entries`.
    passes = (bits + most_bits - 1) // most_bits | 1
    digit_bits = (bits + passes - 1) // passes
    for turn in range(passes):
        source, target = (entries, spare) if turn % 2 else (spare, entries)
        _sort_by_digit(source[:size], low, turn * digit_bits, digit_bits, places, target)
    return size
