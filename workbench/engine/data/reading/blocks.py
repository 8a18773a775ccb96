"""Reading a large text in blocks, on all cores, with Arrow's parser."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import pyarrow as pa
from pyarrow import csv

from workbench.engine.context import Context

R = TypeVar("R")
Span = tuple[int, int]
# The part of the progress bar that finding the cells takes. Typing them takes the rest.
CUTTING_SHARE = 0.6


def map_blocks(read: Callable[[Span], R], spans: Sequence[Span], context: Context) -> list[R]:
    def reported(span: Span) -> R:
        context.progress(CUTTING_SHARE * span[0] / spans[-1][1], "Reading rows")
        return read(span)

    return context.with_threads(min(context.threads, len(spans))).map(reported, spans)


def arrow_block(
    block: bytes | memoryview, types: Sequence[pa.DataType], parse: csv.ParseOptions, null: str | None = None
) -> list[pa.Array] | None:
    """The block's columns, or None if a row has another length or a cell another type."""
    names = [str(place) for place in range(len(types))]
    convert = csv.ConvertOptions(
        column_types=dict(zip(names, types, strict=True)),
        check_utf8=False,
        null_values=[null] if null else [],
        strings_can_be_null=bool(null),
        quoted_strings_can_be_null=False,
    )
    read = csv.ReadOptions(column_names=names, use_threads=False, block_size=min(len(block) + 1, 2**31 - 1))
    try:
        table = csv.read_csv(pa.py_buffer(block), read, parse, convert)
    except pa.ArrowInvalid:
        return None
    return [column.chunk(0) for column in table.combine_chunks().columns] if table.num_rows else None
