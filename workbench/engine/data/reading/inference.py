"""Deciding each column's type from its cells."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset
from workbench.engine.data.reading.grid import Grid, unique_names
from workbench.engine.errors import InputError

_MISSING_MARKS = ["", "?", "na", "n/a", "#n/a", "nan", "null"]


def typed_dataset(name: str, grid: Grid, context: Context) -> Dataset:
    if not grid.columns or len(grid.columns[0]) == 0:
        raise InputError("it has a header but no data rows.")
    typed = context.map(lambda named: _typed(*named), zip(unique_names(grid.names), grid.columns, strict=True))
    attributes, columns = zip(*typed, strict=True)
    return replace(Dataset.of(name, attributes, columns), notes=grid.notes)


def _typed(name: str, cells: pa.Array) -> tuple[Attribute, Column]:
    cells = pc.utf8_trim_whitespace(cells)
    cells = pc.if_else(pc.is_in(pc.utf8_lower(cells), pa.array(_MISSING_MARKS)), None, cells)
    try:
        numbers = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
        if not np.isinf(numbers).any():
            return Attribute(name, Kind.NUMERIC), numbers
    except pa.ArrowInvalid:
        pass
    encoded = cells.dictionary_encode()
    known, different = len(cells) - cells.null_count, len(encoded.dictionary)
    if 10 <= known == different or different > max(20, known / 2):
        return Attribute(name, Kind.TEXT), cells
    codes = encoded.indices.fill_null(MISSING_CODE).to_numpy()
    return Attribute(name, Kind.NOMINAL, tuple(encoded.dictionary.to_pylist())), codes
