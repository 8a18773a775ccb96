"""Finding the cells that an xlsx sheet shows as percentages.

A cell that shows 35% holds 0.35, and the workbook library does not tell formats. As text it would be read as 35.
"""

import re
import zipfile
from pathlib import PurePosixPath
from xml.etree import ElementTree

_BUILT_IN = {"9", "10"}
_LITERALS = re.compile(r'"[^"]*"|[\\_*].')
_STYLED_CELL = re.compile(rb'<(?:\w+:)?c (?=[^>]*\br="([A-Z]{1,3})(\d{1,7})")(?=[^>]*\bs="(\d+)")')


def column_number(letters: bytes) -> int:
    """From 1 for A."""
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))


def percent_cells(archive: zipfile.ZipFile, sheet: str) -> dict[int, list[int]]:
    """The columns in each row that has any, both counted from 0."""
    styles = _percent_styles(archive) if "xl/styles.xml" in archive.namelist() else set()
    cells: dict[int, list[int]] = {}
    for found in _STYLED_CELL.finditer(archive.read(_sheet_member(archive, sheet)) if styles else b""):
        if int(found[3]) in styles:
            cells.setdefault(int(found[2]) - 1, []).append(column_number(found[1]) - 1)
    return cells


def _percent_styles(archive: zipfile.ZipFile) -> set[int]:
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    formats = _BUILT_IN | {f.get("numFmtId") for f in own if "%" in _LITERALS.sub("", f.get("formatCode", ""))}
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
