"""Rows that reports have in the table, but that are not data: a second row of headings, and a total."""

import re
from dataclasses import replace

import numpy as np

from workbench.engine.data.reading.dates import MIGHT_BE_DATE
from workbench.engine.data.reading.grid import Grid
from workbench.engine.data.reading.kinds import quantity_kind
from workbench.engine.data.reading.numbers import is_number
from workbench.engine.data.reading.words import quoted

_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum)\W*", re.IGNORECASE)
# A total shows itself by its sum, so it needs fewer rows than a row of units does.
_LEAST_ROWS, _LEAST_ROWS_UNDER_UNITS = 4, 8
_ROWS_JUDGED = 1000


def without_extra_rows(grid: Grid) -> Grid:
    """For text and workbooks. Setting the rows to skip switches this off."""
    is_laid_out_freely = grid.source.found.skip_rows is not None and grid.source.asked.skip_rows is None
    if not is_laid_out_freely or grid.headings is None or len(grid) < _LEAST_ROWS:
        return grid
    undo = f"To keep it as data, change the rows to skip from automatic to {grid.source.found.skip_rows}."
    second, last = grid.row(0), grid.row(len(grid) - 1)
    are_names = all(second) and not all(grid.headings)
    if len(grid) >= _LEAST_ROWS_UNDER_UNITS and _is_more_headings(grid, second, are_names):
        what = "holds the names" if are_names else "is skipped, as units or more headings"
        note = f"The row under the header {what}: {quoted(list(filter(None, second)), 3)}. {undo}"
        headings, columns = second if are_names else grid.headings, [column[1:] for column in grid.columns]
        grid = replace(grid, headings=headings, columns=columns, notes=(*grid.notes, note))
    if _is_total(grid, last):
        note = f"The last row is skipped, because it is the total of the others. {undo}"
        grid = replace(grid, columns=[column[:-1] for column in grid.columns], notes=(*grid.notes, note))
    return grid


def _is_more_headings(grid: Grid, row: list[str], are_names: bool) -> bool:
    """It has no number or date, though several columns do, and beside units it has no words."""
    if any(is_number(cell) or MIGHT_BE_DATE.match(cell) for cell in row):
        return False
    above_quantities = []
    for index, cell in enumerate(row):
        below = grid.cells(index, slice(1, _ROWS_JUDGED))
        is_word = cell == "-" or cell.lower() not in below.gap_marks
        if quantity_kind(below):
            above_quantities.append(is_word)
        elif is_word and (below.has(cell) or not (are_names or cell.lower() in ("unit", "units"))):
            return False
    return len(above_quantities) > 1 and (all if are_names else any)(above_quantities)


def _is_total(grid: Grid, row: list[str]) -> bool:
    if not any(map(_TOTAL.fullmatch, row)):
        return False
    columns = (grid.cells(index).numbers.column() for index, cell in enumerate(row) if is_number(cell))
    return any(numbers[-1] and np.isclose(np.nansum(numbers[:-1]), numbers[-1], rtol=1e-3) for numbers in columns)
