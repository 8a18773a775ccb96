"""A long list of JSON records, or JSON Lines, read in blocks.

Python reads the first block. Arrow reads those that have the same keys and types, and Python the others.
A cut that falls inside a record leaves a block that does not parse, and the file is then read as one document.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa

from workbench.engine.context import Context
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.blocks import Span, map_blocks
from workbench.engine.data.reading.json_records import Batch, Columns, KeyPath, batch_of, joined
from workbench.engine.data.reading.json_values import NUMBER, JsonColumn, documents, is_list_of
from workbench.engine.data.reading.lines import block_size
from workbench.engine.data.reading.numbers import LEAST_CODE
from workbench.engine.data.writing.cells import number_texts
from workbench.engine.errors import InputError

_FIRST_BLOCK_BYTES = 1 << 18
_START = re.compile(rb'\s*+(\[?)\s*+(\{\s*+("(?:[^"\\]|\\.)*+"))')
_LINE_GAP = b"}\n{"
_AMOUNT = r"(?:-?\d{1,15}(?:[.eE].*)?|NaN)?"
_ARROW_TYPES = {(): pa.null(), (NUMBER,): pa.float64(), (str,): arrays.STRING, (bool,): pa.bool_()}


class _NotRecords(Exception):
    pass


class _MayBeLabels(Exception):
    """Some numbers have words or long codes among them, so their spelling matters after all."""


def columns_in_blocks(content: bytes, keep_spelling: bool, context: Context) -> Columns | None:
    """None for a short file, a broken one, or another layout. Arrow would not keep the spelling of 1.50."""
    if not (start := _START.match(content)):
        return None
    is_list, end = bool(start[1]), content.rfind(b"}") + 1
    between = re.compile(rb"\}(%b)\{\s*+%b" % (rb"\s*+,\s*+" if is_list else rb"\n", re.escape(start[3])))
    cut = between.search(content, _FIRST_BLOCK_BYTES)
    if not cut or content[end:].strip() != b"]" * is_list:
        return None

    usual_gap = b"}%b{" % cut[1]

    def read_slowly(span: Span) -> Batch:
        records = content[slice(*span)]
        return _python_batch(b"[%b]" % (records if is_list else records.replace(_LINE_GAP, b"},{")))

    def read_quickly(span: Span) -> Batch:
        # A line break that lands inside a string or a list does not parse.
        lines = content[slice(*span)].replace(usual_gap, _LINE_GAP)
        return _arrow_batch(lines, fields) or _only_numbers(read_slowly(span), fields)

    with suppress(_NotRecords):
        first = read_slowly((start.start(2), cut.start(1)))
        fields = joined([first])
        spans = list(_spans(content, between, cut.end(1), end, block_size(len(fields))))
        if not keep_spelling and all(tuple(field.types) in _ARROW_TYPES for field in fields.values()):
            with suppress(_MayBeLabels):
                return joined([_only_numbers(first, fields), *map_blocks(read_quickly, spans, context)])
        return joined([first, *map_blocks(read_slowly, spans, context.with_threads(1))])
    return None


def _only_numbers(batch: Batch, fields: Columns) -> Batch:
    for path, (texts, types) in batch.columns.items():
        is_numeric = path in fields and NUMBER in fields[path].types
        if is_numeric and not (types <= {NUMBER} and arrays.matches(texts, _AMOUNT).all()):
            raise _MayBeLabels
    return batch


def _spans(content: bytes, between: re.Pattern[bytes], start: int, end: int, size: int) -> Iterator[Span]:
    while cut := between.search(content, start + size):
        yield start, cut.start(1)
        start = cut.end(1)
    yield start, end


def _python_batch(block: bytes) -> Batch:
    try:
        records, *more = documents(block)
    except InputError:
        raise _NotRecords from None
    if more or not is_list_of(records, dict):
        raise _NotRecords
    return batch_of(records)


def _arrow_batch(block: bytes, fields: Columns) -> Batch | None:
    from pyarrow import json

    read = json.ReadOptions(use_threads=False, block_size=min(len(block) + 1, 2**31 - 1))
    try:
        schema = pa.schema(_struct(fields, ()))
        parse = json.ParseOptions(schema, newlines_in_values=True, unexpected_field_behavior="error")
        table = json.read_json(pa.BufferReader(block), read, parse)
        table.validate(full=True)
    except (pa.ArrowInvalid, pa.ArrowCapacityError, UnicodeError):
        return None
    # Arrow would take a null among the records for a row.
    if len(table) != block.count(_LINE_GAP) + 1:
        return None
    columns = {}
    for path, cells in _leaves(arrays.whole(table.to_struct_array()), ()):
        if cells.type == pa.float64():
            numbers = arrays.floats(cells)
            if np.fmax.reduce(abs(numbers)) >= LEAST_CODE:
                return None
            cells = number_texts(numbers)
        columns[path] = JsonColumn(arrays.null_as_empty(cells.cast(arrays.STRING)), fields[path].types)
    return Batch(len(table), columns) if len(columns) == len(fields) else None


def _struct(fields: Columns, outer: KeyPath) -> pa.DataType:
    inner = dict.fromkeys(path[: len(outer) + 1] for path in fields if path[: len(outer)] == outer)
    return pa.struct(
        (path[-1], _ARROW_TYPES[tuple(fields[path].types)] if path in fields else _struct(fields, path))
        for path in inner
    )


def _leaves(cells: pa.Array, path: KeyPath) -> Iterator[tuple[KeyPath, pa.Array]]:
    if pa.types.is_struct(cells.type):
        for field, inner in zip(cells.type, cells.flatten(), strict=True):
            yield from _leaves(inner, (*path, field.name))
    else:
        yield path, cells
