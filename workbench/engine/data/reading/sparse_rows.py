"""The quick way through a block of plain sparse ARFF rows, which Arrow reads as one entry a line."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import MISSING_CODE
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.blocks import arrow_block
from workbench.engine.data.reading.declared import Part, is_written_as_string

_ENTRY = r"""\d{1,9} [^\s,{}%'"\\]+"""
_ROWS = rf"^(?:(?:\{{(?:{_ENTRY}(?:, ?{_ENTRY})*)?\}})?(?:\n|$))*$"


def sparse_part(block: bytes, attributes: Sequence[Attribute]) -> Part | None:
    """None if there are quotes, weights, dense rows, strings, dates or faults."""
    if (
        any(map(is_written_as_string, attributes))
        or not pc.match_substring_regex(arrays.one_string(block), _ROWS)[0].as_py()
    ):
        return None
    # Each row starts with an entry for the attribute -1.
    lines = block.replace(b"{", b"-1 0\n").replace(b", ", b",").translate(bytes.maketrans(b",}", b"\n\n"))
    entries = arrow_block(
        lines, [pa.int32(), arrays.STRING], csv.ParseOptions(delimiter=" ", quote_char=False), null="?"
    )
    if entries is None or (places := arrays.to_numpy(entries[0], np.int32)).max() >= len(attributes):
        return None
    rows = np.cumsum(places < 0) - 1
    is_label = np.array([*(attribute.is_nominal for attribute in attributes), False])[places]
    values = np.empty(len(places))
    try:
        values[~is_label] = arrays.floats(arrays.kept(entries[1], ~is_label))
        values[is_label] = _codes(arrays.kept(entries[1], is_label), places[is_label], attributes)
    except (pa.ArrowInvalid, KeyError):
        return None
    matrix, is_cell = np.zeros((len(attributes), rows[-1] + 1)), places >= 0
    matrix[places[is_cell], rows[is_cell]] = values[is_cell]
    return Part(list(matrix), np.ones(rows[-1] + 1))


def _codes(labels: pa.Array, places: np.ndarray, attributes: Sequence[Attribute]) -> np.ndarray:
    words, numbers = arrays.encoded(labels)
    written = [None, *arrays.to_list(words)]
    pairs, which = np.unique((numbers.astype(np.int64) + 1) * len(attributes) + places, return_inverse=True)
    known = {
        place: {None: MISSING_CODE} | {label: code for code, label in enumerate(attributes[place].values)}
        for place in np.unique(places).tolist()
    }
    found = (divmod(pair, len(attributes)) for pair in pairs.tolist())
    return np.array([known[place][written[number]] for number, place in found], float)[which]
