"""Parquet files and pandas frames, whose columns have types already."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind, Role
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset
from workbench.engine.data.reading import arrays, limits
from workbench.engine.data.reading.blocks import CUTTING_SHARE
from workbench.engine.data.reading.dates import in_calendar
from workbench.engine.data.reading.declared import without_infinities
from workbench.engine.data.reading.grid import unique_names
from workbench.engine.data.reading.inference import map_columns
from workbench.engine.data.reading.kinds import is_identifier
from workbench.engine.data.reading.stored_values import value_text
from workbench.engine.data.reading.words import is_text
from workbench.engine.errors import InputError, is_out_of_memory

# A field of strings with this metadata is text however often its values repeat.
TEXT_METADATA = {b"workbench.kind": b"text"}
_TICKS_A_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_EXACT_INTEGERS = 2**53


def read_parquet(path: Path, context: Context) -> Dataset:
    from pyarrow import parquet

    try:
        with path.open("rb") as opened, parquet.ParquetFile(opened) as file:
            limits.check_cells(file.metadata.num_rows, len(file.schema_arrow))
            groups = []
            for group in range(file.num_row_groups):
                context.progress(CUTTING_SHARE * group / file.num_row_groups, "Reading rows")
                groups.append(file.read_row_group(group))
                groups[-1].validate(full=True)
        table = pa.concat_tables(groups) if groups else pa.table({})
        unnamed_index = [name for name in table.column_names if name.startswith("__index_level_")]
        return _dataset(path.name, table.drop_columns(unnamed_index), context)
    except (pa.ArrowException, UnicodeError) as error:
        if is_out_of_memory(error):
            raise
        raise InputError(f"the Parquet file is damaged ({error}).") from None


def read_frame(name: str, frame: Any, context: Context) -> Dataset:
    columns = [_frame_column(frame.iloc[:, index]) for index in range(frame.shape[1])]
    return _dataset(name, pa.Table.from_arrays(columns, [str(heading) for heading in frame.columns]), context)


def _frame_column(series: Any) -> pa.Array:
    try:
        return pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError):
        return pa.array(series.map(str, na_action="ignore"), from_pandas=True)


def _dataset(name: str, table: pa.Table, context: Context) -> Dataset:
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    if not table.num_rows or not table.num_columns:
        raise InputError("it has no data rows.")
    limits.check_width(table.num_columns)
    names = unique_names(table.column_names)

    def convert(index: int) -> tuple[Attribute, Column]:
        return _converted(names[index], table.field(index), table.column(index))

    attributes, columns = zip(*map_columns(convert, len(names), table.num_rows, context), strict=True)
    return without_infinities(Dataset.of(name, attributes, columns))


def _converted(name: str, field: pa.Field, chunks: pa.ChunkedArray) -> tuple[Attribute, Column]:
    kind = field.type
    if pa.types.is_dictionary(kind):
        coded = arrays.whole(chunks.unify_dictionaries())
        labels, places = arrays.encoded(_texts(coded.dictionary))
        codes = np.append(places, np.int32(MISSING_CODE))[arrays.to_numpy(coded.indices.cast("int32"), np.int32, -1)]
        return Attribute(name, Kind.NOMINAL, tuple(arrays.to_list(labels)), declared=True), codes
    if pa.types.is_date(kind) or pa.types.is_timestamp(kind):
        moments = arrays.whole(chunks.cast(pa.timestamp("ms")) if pa.types.is_date(kind) else chunks)
        seconds = arrays.floats(moments.cast(pa.int64())) / _TICKS_A_SECOND[moments.type.unit]
        return Attribute(name, Kind.DATE, declared=True), in_calendar(seconds)
    if pa.types.is_duration(kind):
        seconds = arrays.floats(arrays.whole(chunks).cast(pa.int64())) / _TICKS_A_SECOND[kind.unit]
        return Attribute(name, Kind.NUMERIC, declared=True), seconds
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind) or pa.types.is_null(kind):
        return Attribute(name, Kind.NUMERIC, declared=True), arrays.floats(arrays.whole(chunks))
    if pa.types.is_integer(kind) and not (abs(numbers := arrays.floats(arrays.whole(chunks))) >= _EXACT_INTEGERS).any():
        # Integers say nothing of whether they measure or label, so they may be identifiers, or classes.
        return Attribute(
            name, Kind.NUMERIC, role=Role.IDENTIFIER if is_identifier(name, numbers) else Role.INPUT
        ), numbers
    texts = _texts(chunks)
    labels, codes = arrays.encoded(texts)
    attribute = Attribute(name, Kind.TEXT, declared=True)
    if TEXT_METADATA.items() <= (field.metadata or {}).items() or is_text(pc.count(texts).as_py(), len(labels)):
        return attribute, texts
    return replace(attribute, kind=Kind.NOMINAL, values=tuple(arrays.to_list(labels))), codes


def _texts(values: pa.Array | pa.ChunkedArray) -> pa.Array:
    try:
        return arrays.whole(values.cast(arrays.STRING))
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        texts = arrays.strings([value_text(value) for value in arrays.to_list(values)])
        return arrays.only_where(texts, arrays.flags(arrays.whole(values.is_valid())))
