"""Parquet, in which a nominal attribute keeps its list of values."""

from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.reading.typed_tables import TEXT_METADATA
from workbench.engine.data.writing.cells import arrow_column
from workbench.engine.data.writing.flat import Flat


def write(data: Dataset, file: BinaryIO, context: Context) -> None:
    table = Flat.of(data)

    def arrays(columns: list[Column]) -> list[pa.Array]:
        return [arrow_column(attribute, column) for attribute, column in zip(table.attributes, columns, strict=True)]

    schema = pa.schema(
        pa.field(attribute.name, empty.type, metadata=TEXT_METADATA if attribute.kind is Kind.TEXT else None)
        for attribute, empty in zip(table.attributes, arrays(table.columns(slice(0, 0))), strict=True)
    )
    labelled = [attribute.name for attribute in table.attributes if attribute.is_nominal]
    with pq.ParquetWriter(file, schema, use_dictionary=labelled) as writer:
        for block in table.blocks(arrays, context):
            writer.write_table(pa.table(block, schema=schema))
