"""A byte for each cell, so that a node can count its rows by value and class without sorted lists."""

import math
from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import Cells, cell, rank_of, row_of
from workbench.engine.trees.kernels.sorting import GAP, SortedLists

NO_COLUMN = -1


class Codes(NamedTuple):
    """The first `exact` columns have a code for each value. The others have one for each bin of values.

    A tally has a place for each code of each column, column after column. Code 0 is a missing value.
    """

    of_rows: np.ndarray
    exact: int
    # For each attribute.
    column_of: np.ndarray
    # For each column, and one more: the place of its code 0.
    starts: np.ndarray
    # For each place of an exact column: the value that the code stands for.
    values: np.ndarray


@inner_kernel
def is_counted(codes: Codes, attribute: int) -> bool:
    """Whether the attribute needs no list, since its tally says all."""
    return NO_COLUMN < codes.column_of[attribute] < codes.exact


@inner_kernel
def places_of(codes: Codes, attribute: int) -> tuple[int, int]:
    """Where a tally has the attribute's known values."""
    column = codes.column_of[attribute]
    return codes.starts[column] + 1, codes.starts[column + 1]


@inner_kernel
def has_two_values(codes: Codes, attribute: int) -> bool:
    first, end = places_of(codes, attribute) if is_counted(codes, attribute) else (0, 0)
    return end - first == 2


@inner_kernel
def _write_values(cells: Cells, attribute: int, entries: np.ndarray, codes: np.ndarray, values: np.ndarray) -> None:
    last = 0
    for entry in entries:
        code = rank_of(entry) + 1
        codes[row_of(entry)] = code
        if code != last:
            values[code], last = cell(cells, attribute, row_of(entry)), code


@inner_kernel
def _write_bins(cells: Cells, attribute: int, entries: np.ndarray, bins: int, codes: np.ndarray) -> int:
    """Returns how many bins there are. They end only where a cut may be, and are narrower towards both ends."""
    code, end = 0, 0
    for i in range(len(entries)):
        row = row_of(entries[i])
        if i >= end and (i == 0 or cell(cells, attribute, row_of(entries[i - 1])) + GAP < cell(cells, attribute, row)):
            code += 1
            end = len(entries) if code == bins else int(len(entries) * (1 - math.cos(math.pi * code / bins)) / 2)
        codes[row] = code
    return code


@kernel
def new_codes(cells: Cells, lists: SortedLists, value_counts: np.ndarray, most_values: int, bins: int) -> Codes:
    """Attributes with up to `most_values` get exact codes. The others get `bins`, unless that is 0. Words get none."""
    dense, rows = cells.dense.shape
    column_of, sizes = np.full(len(value_counts), NO_COLUMN), value_counts.copy()
    exact = 0
    for attribute in range(dense):
        if sizes[attribute] == 0 and lists.starts[attribute + 1] > lists.starts[attribute]:
            sizes[attribute] = rank_of(lists.entries[lists.starts[attribute + 1] - 1]) + 1
        if sizes[attribute] <= most_values and (value_counts[attribute] > 0 or lists.reach[attribute] == 1):
            column_of[attribute] = exact
            exact += 1
    columns = dense if bins > 0 else exact
    of_rows, starts = np.zeros((rows, columns), np.uint8), np.zeros(columns + 1, np.int64)
    values = np.full(exact * (most_values + 1), np.nan)
    for attribute in range(dense):
        if column_of[attribute] != NO_COLUMN:
            column, entries = column_of[attribute], lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]
            _write_values(cells, attribute, entries, of_rows[:, column], values[starts[column] :])
            starts[column + 1] = starts[column] + 1 + sizes[attribute]
    column = exact
    for attribute in range(dense):
        if column_of[attribute] == NO_COLUMN and column < columns:
            entries = lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]
            # Of a nominal attribute, only the known count is of use.
            made = _write_bins(cells, attribute, entries, 1 if value_counts[attribute] else bins, of_rows[:, column])
            column_of[attribute], starts[column + 1] = column, starts[column] + 1 + made
            column += 1
    return Codes(of_rows, exact, column_of, starts, values)
