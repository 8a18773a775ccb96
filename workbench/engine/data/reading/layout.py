"""Finding the table among rows of cells: titles, empty rows, and the header."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.cells import Cells
from workbench.engine.data.reading.dates import MIGHT_BE_DATE
from workbench.engine.data.reading.grid import Grid
from workbench.engine.data.reading.kinds import quantity_kind
from workbench.engine.data.reading.numbers import is_number
from workbench.engine.data.reading.words import is_text, quoted
from workbench.engine.errors import InputError
from workbench.engine.wording import counted

# The layout is judged from this many rows.
HEAD_ROWS = 200
_HEADER_ROWS = 5000
_YEARS = range(1800, 2201)


def reach(row: Sequence[str]) -> int:
    """The number of cells up to the last that holds anything."""
    return next((place for place in range(len(row), 0, -1) if row[place - 1].strip()), 0)


def usual(sizes: Iterable[int]) -> int:
    """The commonest size of some rows. The top ones have no say, since they may be titles."""
    listed = list(sizes)
    counts = Counter(listed[len(listed) // 3 :])
    return max(counts, key=lambda size: (counts[size], size))


def count_titles(rows: Sequence[Sequence[str]], asked: int | None) -> tuple[int, tuple[str, ...]]:
    """How many of these rows, none of them empty, stand above the table, and a note if any do."""
    if not rows:
        raise InputError("it is empty.")
    if asked is not None:
        if asked >= len(rows):
            raise InputError(f"it has no data rows after the {counted(asked, 'row')} to skip.")
        return asked, ()
    margin = min(next(place for place, cell in enumerate(row) if cell.strip()) for row in rows)
    reaches = [reach(row) - margin for row in rows]
    half = usual(reaches) / 2
    titles = next(place for place, size in enumerate(reaches) if size > half)
    if not titles:
        return 0, ()
    words = quoted([" ".join(" ".join(row).split()) for row in rows[:titles]], most=3)
    undo = f"Set the rows to skip to 0 to read {'it' if titles == 1 else 'them'}."
    return titles, (f"Skipped {counted(titles, 'title row')}: {words}. {undo}",)


def without_empty_rows(grid: Grid) -> Grid:
    empty = np.arange(len(grid))
    for column in grid.columns:
        texts = arrays.whole(column if len(empty) == len(grid) else column.take(arrays.from_numpy(empty)))
        empty = empty[arrays.lengths(pc.utf8_trim_whitespace(texts)) == 0]
        if not len(empty):
            return grid
    keep = np.ones(len(grid), bool)
    keep[empty] = False
    return replace(grid, columns=[arrays.kept(column, keep) for column in grid.columns])


def with_header(grid: Grid, context: Context) -> Grid:
    """Take the first row as the headings, if that is what it holds."""
    first = grid.row(0)
    header, notes = grid.source.asked.header, grid.notes
    if header is None and not (header := not _is_data(grid, first, context)):
        notes += ("The first row is read as data, so the columns are numbered. Switch on the header if it names them.",)
    grid = replace(grid, source=grid.source.with_found(header=header), notes=notes)
    return replace(grid, headings=first, columns=[column[1:] for column in grid.columns]) if header else grid


def _is_data(grid: Grid, first: list[str], context: Context) -> bool:
    if len(grid) == 1:
        return any(map(is_number, first))
    above_numbers: list[tuple[str, Cells]] = []
    recurs: list[bool] = []
    for index, cell in enumerate(first):
        context.check()
        below = grid.cells(index, slice(1, _HEADER_ROWS))
        if kind := quantity_kind(below):
            if index == 0 and not cell and below.plain and (np.diff(below.plain.column()) > 0).all():
                continue  # The row numbers that pandas and R write.
            belongs = is_number(cell) if kind is Kind.NUMERIC else MIGHT_BE_DATE.match(cell)
            if not belongs and cell.lower() not in below.gap_marks:
                return False
            above_numbers.append((cell, below))
        elif cell.lower() not in below.gap_marks and _is_nominal(below):
            recurs.append(below.has(cell))
    if recurs and not any(recurs) and not any(cell for cell, _ in above_numbers):
        return False  # Blank headings, beside words that are found nowhere else.
    mostly_recurs = 2 * sum(recurs) > len(recurs)
    return mostly_recurs or (bool(above_numbers) and not _are_numbered_headings(first, above_numbers))


def _is_nominal(cells: Cells) -> bool:
    known = ~cells.is_missing
    return bool(known.any()) and not is_text(int(cells.counts[known].sum()), int(known.sum()))


def _are_numbered_headings(first: list[str], above_numbers: list[tuple[str, Cells]]) -> bool:
    """Rising years, or 0, 1, 2, …"""
    cells = [cell for cell, _ in above_numbers]
    for row in (cells, first if first[0] else first[1:]):
        if len(row) > 1 and row == [str(count) for count in range(len(row))]:
            return True
    if not all(len(cell) == 4 and cell.isdecimal() and int(cell) in _YEARS for cell in cells):
        return False
    if len(cells) > 1:
        return all(earlier < later for earlier, later in pairwise(cells))
    # One year alone is a heading only where it is far from the numbers beneath it.
    beneath = above_numbers[0][1].numbers.different()
    return not ((beneath > int(cells[0]) / 2) & (beneath < 2 * int(cells[0]))).any()
