"""Text with commas or another separator between the cells."""

import codecs
import string
from functools import partial
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.reading import arrays
from workbench.engine.data.spreadsheet_text import inert_array
from workbench.engine.data.writing.cells import is_sized, joined, number_texts, replaced, spelled, speller
from workbench.engine.data.writing.flat import Flat

_LETTERS = string.ascii_letters.encode() + b"_?"


def write(data: Dataset, file: BinaryIO, context: Context, separator: str = ",", decimal: str = ".") -> None:
    table, spell = Flat.of(data), partial(_spell, separator=separator)
    spellers = [speller(data, attribute, spell) for attribute in table.attributes]
    if decimal != ".":

        def with_mark(numbers: Column) -> pa.Array:
            return spell(replaced(number_texts(numbers), {".": decimal}))

        spellers = [with_mark if each is number_texts else each for each in spellers]

    def lines(columns: list[Column]) -> pa.Buffer:
        rows = joined(*spelled(spellers, columns), between=separator, gap="")
        # Readers pass over a row with nothing in it.
        if (arrays.lengths(rows) == len(columns) - 1).any():
            rows = pc.if_else(is_sized(rows, len(columns) - 1), joined("?", rows), rows)
        return arrays.as_bytes(joined(rows, "\n"))

    # Excel takes a file without this mark for the local code page, and Weka takes the mark for part of a name.
    if not _is_ascii(table):
        file.write(codecs.BOM_UTF8)
    file.write(separator.join(spell(arrays.strings([a.name for a in table.attributes])).to_pylist()).encode() + b"\n")
    file.writelines(table.blocks(lines, context))


def _spell(texts: pa.Array, separator: str) -> pa.Array:
    """Any sign that could be taken for a separator is quoted, and so are the apostrophes that Weka reads as quotes."""
    if _are_plain(texts):
        return texts
    guarded = inert_array(texts)
    # Reading takes off a pair of apostrophes, so text that would lose its own gets one to lose, which guards it too.
    would_lose = pc.and_(pc.starts_with(guarded, "'"), pc.ends_with(guarded, "'"))
    texts = pc.if_else(would_lose, joined("'", texts, "'"), guarded)
    needs_quotes = pc.match_substring_regex(texts, r"""[,;|\t\r\n"'% ]""")
    if separator != ",":
        needs_quotes = pc.and_not(needs_quotes, pc.match_substring_regex(texts, r"^[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?$"))
    return pc.if_else(needs_quotes, joined('"', replaced(texts, {'"': '""'}), '"'), texts)


def _are_plain(texts: pa.Array) -> bool:
    """A quick look, which passes columns of simple words or of simple numbers."""
    content = arrays.as_bytes(texts).to_pybytes() if len(texts) else b""
    rest = content.translate(None, b"0123456789.")
    if not rest.translate(None, _LETTERS):
        return True
    return not rest.strip(b"-") and len(rest) == pc.sum(pc.starts_with(texts, "-")).as_py()


def _is_ascii(table: Flat) -> bool:
    texts = (table.data.columns[i] for i, attribute in enumerate(table.data.attributes) if attribute.kind is Kind.TEXT)
    return all("".join((a.name, *a.values)).isascii() for a in table.attributes) and all(
        pc.all(pc.string_is_ascii(column), min_count=0).as_py() for column in texts
    )
