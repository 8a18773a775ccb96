"""The packed row entries, cell access and tolerant arithmetic that all tree kernels share."""

import math
from typing import Any, NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel, view_kernel

EPSILON = 1e-6

# An entry packs a value's rank (or nominal code), the row's class and the row's position into one int64.
ROW_BITS = 26
CLASS_BITS = 11
RANK_SHIFT = ROW_BITS + CLASS_BITS
ROW_MASK = (1 << ROW_BITS) - 1
CLASS_MASK = (1 << CLASS_BITS) - 1

# The kinds of test: none, `<=` and `>`, a branch for each value, `=` and `!=`, and two subsets of the values. The
# "threshold" of the last two is the value's code, and where the values' branches start in the tree's `sides`.
LEAF, THRESHOLD, EACH_VALUE, ONE_VALUE, SUBSETS = range(5)
NO_BRANCH = -1


class Cells(NamedTuple):
    """The inputs of a table: dense attributes first, one line each, then words as compressed columns."""

    dense: np.ndarray
    word_starts: np.ndarray
    word_rows: np.ndarray
    word_values: np.ndarray


class Rows(NamedTuple):
    """Entries without ranks, and their weights."""

    entries: np.ndarray
    weights: np.ndarray


class Nodes(NamedTuple):
    """A tree as parallel arrays. A node's children lie side by side, after it."""

    test: np.ndarray
    attribute: np.ndarray
    threshold: np.ndarray
    first_child: np.ndarray
    child_count: np.ndarray
    counts: np.ndarray


@inner_kernel
def signed(number: Any) -> int:
    """Hot loops count unsigned, so that no index is checked for counting from the end."""
    return int(np.int64(number))


@inner_kernel
def row_of(entry: int) -> int:
    return entry & ROW_MASK


@inner_kernel
def class_of(entry: int) -> int:
    return (entry >> ROW_BITS) & CLASS_MASK


@inner_kernel
def rank_of(entry: int) -> int:
    return entry >> RANK_SHIFT


@kernel
def new_rows(size: int) -> Rows:
    return Rows(np.empty(size, np.int64), np.empty(size))


@view_kernel
def part_of(rows: Rows, low: int, high: int) -> Rows:
    return Rows(rows.entries[low:high], rows.weights[low:high])


@inner_kernel
def is_word(cells: Cells, attribute: int) -> bool:
    return attribute >= cells.dense.shape[0]


@inner_kernel
def cell(cells: Cells, attribute: int, row: int) -> float:
    if not is_word(cells, attribute):
        return cells.dense[attribute, row]
    word = attribute - cells.dense.shape[0]
    low, end = cells.word_starts[word], cells.word_starts[word + 1]
    high = end
    while low < high:
        middle = (low + high) // 2
        if cells.word_rows[middle] < row:
            low = middle + 1
        else:
            high = middle
    return cells.word_values[low] if low < end and cells.word_rows[low] == row else 0.0


@inner_kernel
def branch_of(test: int, threshold: float, sides: np.ndarray, value: float) -> int:
    if math.isnan(value):
        return NO_BRANCH
    if test == THRESHOLD:
        return int(value > threshold)
    if test == SUBSETS:
        return int(sides[int(threshold + value)])
    return int(value) if test == EACH_VALUE else int(value != threshold)


@inner_kernel
def x_log_x(x: float) -> float:
    return x * math.log2(x) if x >= EPSILON else 0.0


@inner_kernel
def total_of(counts: np.ndarray) -> float:
    total = 0.0
    for count in counts:
        total += count
    return total


@inner_kernel
def majority_count(counts: np.ndarray) -> float:
    best = 0.0
    for count in counts:
        if count - best > EPSILON:
            best = count
    return best


@inner_kernel
def count_classes(rows: Rows, counts: np.ndarray) -> None:
    """Add these rows to the class counts."""
    for i in range(len(rows.entries)):
        counts[class_of(rows.entries[i])] += rows.weights[i]


@inner_kernel
def copy_into(target: np.ndarray, source: np.ndarray) -> None:
    for i in range(len(source)):
        target[i] = source[i]
