"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from workbench.engine.context import Context
from workbench.engine.data.reading import arrays, limits
from workbench.engine.data.reading.blocks import CUTTING_SHARE
from workbench.engine.data.reading.choosing import chosen_table
from workbench.engine.data.reading.grid import Grid
from workbench.engine.data.reading.layout import HEAD_ROWS, count_titles, with_header, without_empty_rows
from workbench.engine.data.reading.numbers import is_number
from workbench.engine.data.reading.options import Source
from workbench.engine.data.reading.percentages import column_number, percent_cells
from workbench.engine.data.reading.stored_values import StoredRows
from workbench.engine.data.reading.words import quoted
from workbench.engine.errors import InputError, is_out_of_memory

_DIMENSION = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
_BYTES_A_CELL = 32
_MOST_COVER_LINES = 5


def read_workbook(path: Path, source: Source, context: Context) -> Grid:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                _check_extent(archive, context)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            source = replace(source, tables=_sheet_names(book))
            sheet, grid = _first_with_content(book, path, source, context)
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        UnicodeError,
        KeyError,
        ParseError,
    ) as error:
        if is_out_of_memory(error):
            raise
        raise InputError(f"it is not a workbook, or is damaged or locked with a password ({error}).") from None
    top = (column[: HEAD_ROWS + (source.asked.skip_rows or 0)].to_pylist() for column in grid.columns)
    titles, notes = count_titles(list(zip(*top, strict=True)), source.asked.skip_rows)
    if source.asked.table is None and len(source.tables) > 1:
        others = quoted([name for name in source.tables if name != sheet])
        notes = (f"The workbook also has {others}. Choose the sheet to read another.", *notes)
    columns = [arrays.whole(column[titles:]) for column in grid.columns]
    source = source.with_found(table=sheet, skip_rows=titles)
    return with_header(replace(grid, columns=columns, source=source, notes=notes), context)


def _check_extent(archive: zipfile.ZipFile, context: Context) -> None:
    """The library makes room for every cell up to the farthest, and ends the whole program if it cannot."""
    limits.check_size(sum(member.file_size for member in archive.infolist()))
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/"):
            with archive.open(member) as sheet:
                text = sheet.read(4096)
                # The stated size also counts cells that are only coloured, so a vast one calls for a closer look.
                if (stated := _DIMENSION.search(text)) and _area([stated.groups()]) < member.file_size:
                    continue
                corners = []
                while text:
                    context.check()
                    if cells := _FILLED_CELL.findall(text):
                        corners += [cells[-1], max(cells, key=lambda cell: (len(cell[0]), cell[0]))]
                    text = (more := sheet.read(1 << 20)) and text[-200:] + more
                limits.check_memory(_BYTES_A_CELL * _area(corners))


def _area(cells: Sequence[tuple[bytes, ...]]) -> int:
    """The number of cells from A1 to the last row and column among these."""
    columns = (column_number(cell[0]) for cell in cells)
    return max(columns, default=0) * max((int(cell[1]) for cell in cells), default=0)


def _sheet_names(book: CalamineWorkbook) -> tuple[str, ...]:
    """Hidden sheets come last, since they are not what the user sees in the file."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return tuple(sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible))


def _first_with_content(book: CalamineWorkbook, path: Path, source: Source, context: Context) -> tuple[str, Grid]:
    """A sheet's name, and the rows that hold anything. A cover sheet is read only if there is nothing else."""
    asked, covers = source.asked.table, []
    for name in source.tables if asked is None or not source.tables else (chosen_table(source),):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if not sheet.start:
            continue
        limits.check_cells(sheet.height, sheet.width)
        table, rows = StoredRows(sheet.width), _rows(sheet, percent_cells(path, name))
        for start in range(0, sheet.start[0] + sheet.height, table.rows_a_batch):
            context.progress(CUTTING_SHARE * min(1, start / sheet.height), "Reading rows")
            table.add(islice(rows, table.rows_a_batch))
        if len(grid := without_empty_rows(Grid(None, table.columns(), source, (), table.stored_numbers))):
            if not _is_cover(grid):
                return name, grid
            covers.append((name, grid))
    if covers:
        return covers[0]
    raise InputError("it is empty." if asked is None else f"the sheet “{asked}” is empty.")


def _is_cover(grid: Grid) -> bool:
    """A few lines of words, such as “Exported on Monday”."""
    is_short = len(grid.columns) == 1 and len(grid) <= _MOST_COVER_LINES
    return is_short and not any(map(is_number, grid.columns[0].to_pylist()))


def _rows(sheet: CalamineSheet, percentages: dict[int, list[int]]) -> Iterator[list[Any]]:
    """From the sheet's first row, but from its first column that holds anything."""
    first_column = (sheet.start or (0, 0))[1]
    values: list[Any]
    for number, values in enumerate(sheet.iter_rows(empty_as_none=True)):
        for column in percentages.get(number, ()):
            if 0 <= (place := column - first_column) < len(values) and isinstance(share := values[place], int | float):
                values[place] = float(f"{100 * share:.15g}")
        yield values
