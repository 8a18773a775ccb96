"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from workbench.engine.context import Context
from workbench.engine.data.reading import arrays, limits
from workbench.engine.data.reading.blocks import CUTTING_SHARE
from workbench.engine.data.reading.choosing import chosen_table
from workbench.engine.data.reading.grid import Grid, value_text
from workbench.engine.data.reading.layout import HEAD_ROWS, count_titles, reach, with_header
from workbench.engine.data.reading.options import Source
from workbench.engine.data.reading.percentages import column_number, percent_cells
from workbench.engine.data.reading.words import quoted
from workbench.engine.errors import InputError

_DIMENSION = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
_BYTES_A_CELL = 32


def read_workbook(path: Path, source: Source, context: Context) -> Grid:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                _check_extent(archive, context)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            source = replace(source, tables=_sheet_names(book))
            sheet, rows, stored = _first_with_content(book, path, source, context)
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
        raise InputError(f"it is not a workbook, or is damaged or locked with a password ({error}).") from None
    titles, notes = count_titles(rows[: HEAD_ROWS + (source.asked.skip_rows or 0)], source.asked.skip_rows)
    if source.asked.table is None and len(source.tables) > 1:
        others = quoted([name for name in source.tables if name != sheet])
        notes = (f"Read the sheet “{sheet}”. Choose the table to read another: {others}.", *notes)
    del rows[:titles]
    columns = context.with_threads(1).map(lambda i: arrays.strings([row[i] for row in rows]), range(len(rows[0])))
    source = source.with_found(table=sheet, skip_rows=titles)
    return with_header(Grid(None, columns, source, notes, stored), context)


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


def _percentages(path: Path, sheet: str) -> dict[int, list[int]]:
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        return percent_cells(archive, sheet)


def _first_with_content(
    book: CalamineWorkbook, path: Path, source: Source, context: Context
) -> tuple[str, list[list[str]], frozenset[int]]:
    """A sheet's name, the rows that hold anything, and the columns that hold fractions as numbers."""
    asked = source.asked.table
    for name in source.tables if asked is None or not source.tables else (chosen_table(source),):
        sheet, rows, stored = book.get_sheet_by_name(name, load_merged_cells=False), [], set[int]()
        limits.check_cells(sheet.height, sheet.width)
        percentages, first_column = _percentages(path, name), (sheet.start or (0, 0))[1]
        values: list[Any]
        for number, values in enumerate(sheet.iter_rows() if sheet.height else ()):
            if number % 1000 == 0:
                context.progress(CUTTING_SHARE * min(1, number / sheet.height), "Reading rows")
            for place in (column - first_column for column in percentages.get(number, ())):
                if 0 <= place < len(values) and isinstance(share := values[place], int | float):
                    values[place] = float(f"{100 * share:.15g}")
            if reach(row := [value_text(value) for value in values]):
                rows.append(row)
                stored.update(i for i, value in enumerate(values) if isinstance(value, float) and value % 1)
        if rows:
            return name, rows, frozenset(stored)
    raise InputError("it is empty." if asked is None else f"the sheet “{asked}” is empty.")
