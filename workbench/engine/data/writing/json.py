"""JSON: a list of records."""

import json
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.context import Context
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.reading import arrays
from workbench.engine.data.writing.cells import joined, spelled, speller
from workbench.engine.data.writing.flat import Flat

_string = json.JSONEncoder(ensure_ascii=False).encode


def write(data: Dataset, file: BinaryIO, context: Context) -> None:
    table = Flat.of(data)
    spellers = [speller(data, attribute, _spell, quote='"') for attribute in table.attributes]
    keys = [f"{', ' * (place > 0)}{_string(attribute.name)}: " for place, attribute in enumerate(table.attributes)]

    def records(columns: list[Column]) -> pa.Buffer:
        pairs = zip(keys, spelled(spellers, columns), strict=True)
        return arrays.as_bytes(joined(",\n{", *(part for pair in pairs for part in pair), "}", gap="null"))

    file.write(b"[")
    for number, block in enumerate(table.blocks(records, context)):
        file.write(block if number else block[1:])
    file.write(b"\n]\n")


def _spell(texts: pa.Array) -> pa.Array:
    if not pc.any(pc.match_substring_regex(texts, r'["\\\x00-\x1f]')).as_py():
        return joined('"', texts, '"')
    return arrays.strings(["null" if text is None else _string(text) for text in arrays.to_list(texts)])
