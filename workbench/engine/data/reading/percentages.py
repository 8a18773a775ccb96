"""Finding the cells that a sheet shows as percentages.

A cell that shows 35% holds 0.35, and the workbook library does not tell formats. As text it would be read as 35.
"""

import re
import struct
import zipfile
from collections.abc import Iterator
from functools import cache
from io import BytesIO, StringIO
from itertools import product
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from workbench.engine.errors import InputError

_BUILT_IN = {"9", "10"}
_LITERALS = re.compile(r'"[^"]*"|[\\_*].')
_STYLED_CELL = rb'<(?:\w+:)?c (?=[^>]*\bs="(?:%b)")[^>]*\br="([A-Z]{1,3})(\d{1,7})"'
_TABLE, _OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "office"))
# A row and a column, both counted from 0.
Place = tuple[int, int]


@cache
def column_number(letters: bytes) -> int:
    """From 1 for A."""
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))


def percent_cells(path: Path, sheet: str) -> dict[int, list[int]]:
    """The columns in each row that has any, both counted from 0."""
    cells: dict[int, list[int]] = {}
    for row, column in _in_archive(path, sheet) if zipfile.is_zipfile(path) else _in_xls(path, sheet):
        cells.setdefault(row, []).append(column)
    return cells


def _in_xls(path: Path, name: str) -> Iterator[Place]:
    import xlrd  # type: ignore[import-untyped]

    try:
        book = xlrd.open_workbook(path, StringIO(), formatting_info=True, on_demand=True, use_mmap=False)
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, AssertionError, IndexError) as error:
        raise InputError(f"the workbook is damaged ({error}). Save it again as xlsx.") from None
    with book:
        formats = {key for key, shown in book.format_map.items() if _is_percent(shown.format_str or "")}
        if styles := {style.xf_index for style in book.xf_list if style.format_key in formats}:
            sheet = book.sheet_by_name(name)
            for row in range(sheet.nrows):
                yield from ((row, column) for column, cell in enumerate(sheet.row(row)) if cell.xf_index in styles)


def _is_percent(number_format: str) -> bool:
    return "%" in _LITERALS.sub("", number_format)


def _in_archive(path: Path, sheet: str) -> Iterator[Place]:
    with zipfile.ZipFile(path) as archive:
        if "xl/styles.xml" in archive.namelist():
            yield from _in_xlsx(archive, sheet)
        elif "content.xml" in archive.namelist() and b"percentage" in (content := archive.read("content.xml")):
            yield from _in_ods(content, sheet)


def _in_ods(content: bytes, sheet: str) -> Iterator[Place]:
    row, is_wanted = 0, False
    for event, element in ElementTree.iterparse(BytesIO(content), ("start", "end")):
        if event == "start" and element.tag == f"{_TABLE}table":
            row, is_wanted = 0, element.get(f"{_TABLE}name") == sheet
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            rows, column = range(row, row + int(element.get(f"{_TABLE}number-rows-repeated", 1))), 0
            for cell in element if is_wanted else ():
                columns = range(column, column + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
                if cell.get(f"{_OFFICE}value-type") == "percentage":
                    yield from product(rows, columns)
                column = columns.stop
            row = rows.stop
            element.clear()


def _in_xlsx(archive: zipfile.ZipFile, sheet: str) -> Iterator[Place]:
    if styles := "|".join(map(str, _percent_styles(archive))).encode():
        for found in re.finditer(_STYLED_CELL % styles, archive.read(_sheet_member(archive, sheet))):
            yield int(found[2]) - 1, column_number(found[1]) - 1


def _percent_styles(archive: zipfile.ZipFile) -> set[int]:
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    formats = _BUILT_IN | {f.get("numFmtId") for f in own if _is_percent(f.get("formatCode", ""))}
    return {
        place for place, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if style.get("numFmtId") in formats
    }


def _sheet_member(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    links = {
        value for sheet in sheets if sheet.get("name") == name for key, value in sheet.items() if key.endswith("}id")
    }
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {relation.get("Id") in links: relation.get("Target", "") for relation in relations}[True]
    return str(PurePosixPath("/xl") / target).lstrip("/")
