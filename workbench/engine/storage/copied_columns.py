"""A scored file's own columns, on their way to the screen or to the output."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.cells import Cells, cleaned
from workbench.engine.data.reading.grid import Grid
from workbench.engine.data.reading.inference import map_columns, read_plain
from workbench.engine.data.reading.kinds import quantity_kind
from workbench.engine.data.reading.matching import Matched
from workbench.engine.data.reading.options import ReadOptions

# What a bare number or date would lose: a unit, the zeros or last digits of a code, a time zone.
_MORE_THAN_A_VALUE = {
    Kind.NUMERIC: r"[-+]?(?:0\d|\d{16}).*|.*(?:[$%]|[¢-¥฿₠-₿]).*",
    Kind.DATE: r".*:\d\d(?:\.\d+)? ?(?:[-+]\d|Z|UTC|GMT).*",
}


def as_written(matched: Matched, context: Context) -> Dataset:
    """For the CSV writer alone, since the columns stay in the reader's chunks. Cells read as text stay text."""
    grid = matched.file
    if isinstance(grid, Dataset):
        return replace(grid, name=matched.data.name, class_index=None)
    columns = map_columns(lambda index: _unguarded(grid, index), len(grid.columns), len(grid), context)
    attributes = tuple(Attribute(name, Kind.TEXT) for name in grid.names)
    return replace(matched.data, attributes=attributes, columns=tuple(columns), class_index=None)


def with_types(matched: Matched, context: Context) -> Dataset:
    """A column is numbers or dates if nothing is lost by that, and otherwise text."""
    grid, found = matched.file, matched.data.source.found
    if isinstance(grid, Dataset):
        return as_written(matched, context)
    names, cells = grid.names, dict(enumerate(map(grid.cells, range(len(grid.columns)))))
    words = {name for name, kind in grid.source.asked.types if kind in (Kind.TEXT, Kind.NOMINAL)}
    read_plain(list(cells.values()), len(grid), context)

    def column(index: int) -> tuple[Attribute, Column]:
        own, name = cells.pop(index), names[index]
        if name not in words and (kind := quantity_kind(own)) and (values := _values(own, kind, found)) is not None:
            return Attribute(name, kind), values
        texts = arrays.whole(_unguarded(grid, index))
        return Attribute(name, Kind.TEXT), arrays.only_where(texts, arrays.lengths(texts) > 0)

    attributes, columns = zip(*map_columns(column, len(names), len(grid), context), strict=True)
    return replace(matched.data, attributes=attributes, columns=columns, class_index=None)


def _values(cells: Cells, kind: Kind, found: ReadOptions) -> Column | None:
    readings, choice = (cells.dates, found.date_order) if kind is Kind.DATE else (cells.numbers, found.decimal)
    if (readings.is_open and not choice) or cells.is_stray(readings).any():
        return None
    says_more = not cells.plain and arrays.matches(cells.values, _MORE_THAN_A_VALUE[kind]).any()
    return None if says_more else readings.column(choice)


def _unguarded(grid: Grid, index: int) -> pa.Array | pa.ChunkedArray:
    """Writing a text file puts back the apostrophes that guard a cell."""
    cells = grid.columns[index]
    if grid.source.format == "text" and pc.any(guarded := pc.starts_with(cells, "'")).as_py():
        return pc.if_else(guarded, cleaned(arrays.whole(cells), from_text_file=True), cells)
    return cells
