"""Parquet, in which a nominal attribute keeps its list of values."""

from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from workbench.engine.context import Context
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.writing.cells import arrow_column
from workbench.engine.data.writing.flat import Flat


def write(data: Dataset, file: BinaryIO, context: Context) -> None:
    table = Flat.of(data)

    def row_group(columns: list[Column]) -> pa.Table:
        return pa.table({a.name: arrow_column(a, column) for a, column in zip(table.attributes, columns, strict=True)})

    schema = row_group(table.columns(slice(0, 0))).schema
    labelled = [attribute.name for attribute in table.attributes if attribute.is_nominal]
    with pq.ParquetWriter(file, schema, use_dictionary=labelled) as writer:
        for group in table.blocks(row_group, context):
            writer.write_table(group)
