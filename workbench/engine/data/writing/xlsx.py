"""An Excel workbook of one sheet.

The XML is made here a column at a time: the libraries go cell by cell, and round numbers to 16 digits.
"""

import re
import zipfile
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.dates import SPREADSHEET_DAYS_BEFORE_1970
from workbench.engine.data.writing.cells import (
    DAY,
    Speller,
    date_texts,
    date_unit,
    is_sized,
    joined,
    number_texts,
    replaced,
    speller,
)
from workbench.engine.data.writing.flat import Flat
from workbench.engine.errors import InputError

MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_575, 16_384, 32_767
# Excel counts days from 1900, and has no earlier ones. Its first 60 are out by one, for a leap day that never was.
_FIRST_SOUND_DAY = 61
# What XML cannot hold is written as _x0001_, so text that looks like that needs the same for its underscore.
_UNWRITABLE = "[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})"

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
_LINK = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
    f'<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>'
    f'<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/></Types>',
    "_rels/.rels": f'{_LINKS}<Relationship Id="rId1" Type="{_LINK}/officeDocument" Target="xl/workbook.xml"/>'
    "</Relationships>",
    "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINK}"><bookViews><workbookView/></bookViews>'
    '<sheets><sheet name="Data" sheetId="1" r:id="rId1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": f'{_LINKS}<Relationship Id="rId1" Type="{_LINK}/worksheet" '
    f'Target="worksheets/sheet1.xml"/><Relationship Id="rId2" Type="{_LINK}/styles" Target="styles.xml"/>'
    "</Relationships>",
    # Style 1 is a day, and style 2 a day with a time.
    "xl/styles.xml": f'<styleSheet {_MAIN}><numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/>'
    '<numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>'
    '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>'
    '</fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="3">'
    + "".join(
        f'<xf numFmtId="{number}" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
        for number in (0, 164, 165)
    )
    + '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
}
_FROZEN_HEADER = (
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" '
    'state="frozen"/></sheetView></sheetViews>'
)


def write(data: Dataset, file: BinaryIO, context: Context) -> None:
    table = Flat.of(data)
    most_bytes = _check_limits(table)
    spellers = [_cell_speller(data, attribute) for attribute in table.attributes]

    def rows(columns: list[Column]) -> pa.Buffer:
        cells = joined(*(spell(column) for spell, column in zip(spellers, columns, strict=True)), gap="<c/>")
        # Readers pass over a row with nothing in it.
        is_blank = is_sized(cells, len("<c/>") * len(columns))
        return arrays.as_bytes(
            joined("<row>", pc.if_else(is_blank, _text_cells(arrays.strings(["?"]))[0], cells), "</row>")
        )

    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in _PARTS.items():
            archive.writestr(name, _XML + content)
        with archive.open("xl/worksheets/sheet1.xml", "w", force_zip64=most_bytes >= 2**31) as sheet:
            sheet.write(_sheet_start(table).encode())
            sheet.writelines(table.blocks(rows, context))
            sheet.write(b"</sheetData></worksheet>")


def _check_limits(table: Flat) -> int:
    """Refuse what a sheet cannot hold. Returns a bound on the size of its XML."""
    data, remedy = table.data, "Save it as CSV or Parquet."
    if len(data) > MOST_ROWS or len(table.attributes) > MOST_COLUMNS:
        raise InputError(
            f"An Excel sheet holds {MOST_ROWS:,} rows of {MOST_COLUMNS:,} attributes, and this table has "
            f"{len(data):,} of {len(table.attributes):,}. {remedy}"
        )
    most_bytes = 80 * (len(data) + 1) * (len(table.attributes) + 1)
    for index, attribute in enumerate(data.attributes):
        longest = max(map(len, (attribute.name, *attribute.values)))
        most_bytes += 7 * longest * (len(data) if attribute.is_nominal else 1)
        if attribute.kind is Kind.TEXT:
            longest = max(longest, pc.max(pc.utf8_length(data.columns[index])).as_py() or 0)
            most_bytes += 7 * data.columns[index].nbytes
        if longest > MOST_CHARACTERS:
            raise InputError(
                f"An Excel cell holds {MOST_CHARACTERS:,} characters, and “{attribute.name:.40}” has a text of "
                f"{longest:,}. {remedy}"
            )
    return most_bytes


def _sheet_start(table: Flat) -> str:
    widths = map(_width, table.attributes)
    columns = "".join(f'<col min="{n}" max="{n}" width="{w}" customWidth="1"/>' for n, w in enumerate(widths, 1))
    header = "".join(_text_cells(arrays.strings([attribute.name for attribute in table.attributes])).to_pylist())
    extent = f'<dimension ref="A1:{_column_letters(len(table.attributes))}{len(table.data) + 1}"/>'
    return f"{_XML}<worksheet {_MAIN}>{extent}{_FROZEN_HEADER}<cols>{columns}</cols><sheetData><row>{header}</row>"


def _width(attribute: Attribute) -> int:
    """In letters. A date in a column that is too narrow shows as ####."""
    least = {Kind.DATE: 20, Kind.TEXT: 30}.get(attribute.kind, 10)
    return min(max(least, 2 + max(map(len, (attribute.name, *attribute.values)))), 50)


def _column_letters(number: int) -> str:
    return _column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


def _cell_speller(data: Dataset, attribute: Attribute) -> Speller:
    if attribute.kind is Kind.NUMERIC:
        return lambda numbers: joined("<c><v>", number_texts(numbers), "</v></c>")
    if attribute.kind is Kind.DATE:
        unit = date_unit(data.columns[data.index(attribute.name)])
        return lambda seconds: _date_cells(seconds, unit)
    return speller(data, attribute, _text_cells)


def _date_cells(seconds: np.ndarray, unit: str) -> pa.Array:
    days = seconds / DAY + SPREADSHEET_DAYS_BEFORE_1970
    cells = joined(f'<c s="{1 if unit == "day" else 2}"><v>', number_texts(days), "</v></c>")
    is_early = days < _FIRST_SOUND_DAY
    return (
        pc.if_else(arrays.from_flags(is_early), _text_cells(date_texts(seconds, unit)), cells)
        if is_early.any()
        else cells
    )


def _text_cells(texts: pa.Array) -> pa.Array:
    """A cell of this type is never computed, whatever it starts with."""
    if pc.any(pc.match_substring_regex(texts, r"[\x00-\x08\x0b-\x1f\x{fffe}\x{ffff}]|_x")).as_py():
        coded = [re.sub(_UNWRITABLE, lambda sign: f"_x{ord(sign[0]):04X}_", text or "") for text in texts.to_pylist()]
        texts = arrays.only_where(arrays.strings(coded), arrays.flags(texts.is_valid()))
    escaped = replaced(texts, {"&": "&amp;", "<": "&lt;", ">": "&gt;"})
    return joined('<c t="inlineStr"><is><t xml:space="preserve">', escaped, "</t></is></c>")
