"""A table's cells, sorted lists and codes, which all its folds share."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.trees.kernels import coding, sorting
from workbench.engine.trees.kernels.basics import Cells
from workbench.engine.trees.kernels.ranking import write_ranks

_LEAST_LIST_FOR_THREADS, _LEAST_CELLS_FOR_THREADS = 17_000, 300_000
_CELLS_AT_ONCE = 100_000
# An attribute is counted if it has few values, and its tally few places. Otherwise a list is quicker at small nodes.
_MOST_COUNTED_VALUES, _MOST_COUNTED_PLACES = 32, 128
_LEAST_MISSING_SHARE_FOR_BINS = 0.1
_FEWEST_BINS, _MOST_BINS = 8, 48


class Reading(NamedTuple):
    """How nodes read the attributes, other than from sorted lists. Words always have those."""

    # Those with few values are tallied.
    counted: bool = False
    # The others are tallied in bins too, if the table has many gaps.
    binned: bool = False
    # The others are sorted only at the nodes that try them.
    ranked: bool = False


def cells_of(data: Dataset) -> Cells:
    if data.words is None:
        return Cells(data.input_matrix(), np.zeros(1, np.int64), np.zeros(0, np.int32), np.zeros(0))
    words = data.words.counts.tocsc()
    words.eliminate_zeros()
    words.sort_indices()
    return Cells(
        data.input_matrix(), words.indptr.astype(np.int64), words.indices.astype(np.int32), words.data.astype(float)
    )


def class_codes(data: Dataset) -> np.ndarray:
    """A numeric class counts as one class. A missing one is -1."""
    return np.array(data.labels) if data.target.is_nominal else data.labelled.astype(np.int32) - 1


@dataclass(frozen=True, eq=False)
class SortedTable:
    """None of it is learned: it only says how the rows can be read quickly."""

    cells: Cells
    lists: sorting.SortedLists
    value_counts: np.ndarray
    class_count: int


def sort_table(data: Dataset, context: Context) -> SortedTable:
    cells, labels, all_rows = cells_of(data), class_codes(data), np.arange(len(data), dtype=np.int32)
    value_counts = np.array([len(attribute.values) for attribute in data.input_attributes], np.int64)
    starts = sorting.list_starts(cells)
    lists = sorting.SortedLists(np.empty(starts[-1], np.int64), starts, np.ones(len(value_counts), np.int64))

    def sort_attribute(index: int) -> None:
        values, rows = sorting.column_of(cells, all_rows, index)
        keys = lists.entries[lists.starts[index] : lists.starts[index + 1]]
        ordered = np.empty(len(keys))
        sorting.write_keys(values, keys)
        keys.sort()
        if not sorting.gather_if_sorted(values, keys, ordered):
            keys[:] = np.argsort(values, kind="stable")[: len(keys)]
            ordered = values[keys]
        lists.reach[index] = sorting.pack_entries(keys, ordered, rows, labels, value_counts[index] > 0)

    def sort_some(first: int) -> None:
        end = min(first + at_once, len(value_counts))
        for index in sorting.count_into_lists(cells, all_rows, labels, value_counts, first, end, lists):
            context.check()
            sort_attribute(index)

    mean_size = max(len(lists.entries) // len(lists.starts), 1)
    at_once = _CELLS_AT_ONCE // mean_size + 1
    is_large = mean_size >= _LEAST_LIST_FOR_THREADS and len(lists.entries) > _LEAST_CELLS_FOR_THREADS
    firsts = range(0, len(value_counts), at_once)
    for _ in context.map(sort_some, firsts, are_short=True) if is_large else map(sort_some, firsts):
        context.check()
    return SortedTable(cells, lists, value_counts, len(data.target.values) or 1)


def codes_and_ranks(table: SortedTable, context: Context, reading: Reading) -> tuple[coding.Codes, np.ndarray]:
    dense, classes = table.cells.dense, table.class_count
    most_values = min(_MOST_COUNTED_PLACES // classes, _MOST_COUNTED_VALUES) if reading.counted else -1
    is_gappy = table.lists.starts[len(dense)] < (1 - _LEAST_MISSING_SHARE_FOR_BINS) * dense.size
    bins = min(max(4 * _MOST_BINS // classes, _FEWEST_BINS), _MOST_BINS) if reading.binned and is_gappy else 0
    ranks = np.empty(dense.shape if reading.ranked else (0, 0), np.int32)
    if reading.ranked:
        write_ranks(table.lists, ranks)
    return coding.new_codes(table.cells, table.lists, table.value_counts, most_values, bins), ranks
