"""Weka's ARFF format, with sparse rows where there are word counts."""

from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading import arrays
from workbench.engine.data.writing.cells import (
    TEXT,
    date_unit,
    is_sized,
    joined,
    number_texts,
    replaced,
    spelled,
    speller,
)
from workbench.engine.data.writing.flat import blocks, words_place

_ESCAPES = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_DATE_FORMATS = {"day": "yyyy-MM-dd", "s": "yyyy-MM-dd HH:mm:ss", "ms": "yyyy-MM-dd HH:mm:ss.SSS"}


def write(data: Dataset, file: BinaryIO, context: Context) -> None:
    data = _in_milliseconds(data)
    words, place = data.words.attributes if data.words else (), words_place(data)
    spellers = [speller(data, attribute, _spell, quote="'") for attribute in data.attributes]

    def lines(rows: slice) -> pa.Buffer:
        cells = spelled(spellers, [data.columns[index][rows] for index in range(len(spellers))])
        line = _sparse(cells, data.words.counts[rows], place) if data.words else joined(*cells, between=",", gap="?")
        weights = np.where(data.weights[rows] == 1, np.nan, data.weights[rows])
        return arrays.as_bytes(joined(line, joined(",{", number_texts(weights), "}"), "\n", gap=""))

    attributes = (*data.attributes[:place], *words, *data.attributes[place:])
    relation, *names = _words([data.name, *(attribute.name for attribute in attributes)])
    declarations = (f"@attribute {name} {_type(data, a)}\n" for name, a in zip(names, attributes, strict=True))
    file.write(f"@relation {relation}\n\n{''.join(declarations)}\n@data\n".encode())
    file.writelines(blocks(len(data), len(data.attributes), lines, context))


def _in_milliseconds(data: Dataset) -> Dataset:
    """Java's date formats go no finer."""
    for index, attribute in enumerate(data.attributes):
        if attribute.kind is Kind.DATE and date_unit(data.columns[index]) == "us":
            data = data.with_column(index, attribute, data.columns[index].round(3))
    return data


def _spell(texts: pa.Array) -> pa.Array:
    is_plain = pc.match_substring_regex(texts, r"^[\w.+\-<>=/:()]+$")
    return pc.if_else(is_plain, texts, joined("'", replaced(texts, _ESCAPES), "'"))


def _words(texts: list[str]) -> list[str]:
    return _spell(arrays.strings(texts)).to_pylist()


def _type(data: Dataset, attribute: Attribute) -> str:
    if attribute.is_nominal:
        return f"{{{','.join(_words(list(attribute.values)))}}}"
    if attribute.kind is Kind.DATE:
        return f"date '{_DATE_FORMATS[date_unit(data.columns[data.index(attribute.name)])]}'"
    return "string" if attribute.kind is Kind.TEXT else "numeric"


def _sparse(cells: list[pa.Array], counts: Any, place: int) -> pa.Array:
    """Only the words leave their zeros out."""
    counts = counts.sorted_indices()
    entries = joined(arrays.from_numpy(counts.indices + place).cast(TEXT), " ", number_texts(counts.data.astype(float)))
    lists = pa.LargeListArray.from_arrays(arrays.from_numpy(counts.indptr.astype(np.int64)), entries)
    words = pc.binary_join(lists, arrays.scalar(","))
    words = pc.if_else(is_sized(words, 0), words, joined(words, ","))
    numbered = [joined(f"{i + counts.shape[1] * (i >= place)} ", own, ",", gap="?") for i, own in enumerate(cells)]
    return pc.utf8_replace_slice(joined("{", *numbered[:place], words, *numbered[place:]), -1, 2**62, "}")
