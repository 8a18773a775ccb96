"""JSON records as columns, with nested objects flattened."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

import pyarrow as pa

from workbench.engine.context import Context
from workbench.engine.data.reading import arrays, limits
from workbench.engine.data.reading.blocks import map_blocks
from workbench.engine.data.reading.json_values import TOO_DEEP, JsonColumn, json_column
from workbench.engine.errors import InputError

# The keys that lead to a cell.
KeyPath = tuple[str, ...]
Columns = dict[KeyPath, JsonColumn]
_CELLS_A_BATCH, _LEAST_BATCH = 50_000, 500


class Batch(NamedTuple):
    rows: int
    columns: Columns


def columns_of_records(records: list[Any], context: Context) -> Columns:
    size = max(_LEAST_BATCH, _CELLS_A_BATCH // (1 + len(records[0] or ())))
    spans = [(start, start + size) for start in range(0, len(records), size)]
    return joined(map_blocks(lambda span: batch_of(records[slice(*span)]), spans, context.with_threads(1)))


def batch_of(records: list[Any]) -> Batch:
    records = [record for record in records if record is not None]
    keys = dict.fromkeys(chain.from_iterable(records))
    limits.check_cells(len(records), len(keys))
    columns: Columns = {}
    for key in keys:
        columns[key,] = json_column(list(map(dict.get, records, repeat(key))))
        if dict in columns[key,].types:
            return Batch(len(records), _nested_columns(records))
    return Batch(len(records), columns)


def joined(batches: Sequence[Batch]) -> Columns:
    """A key that holds only objects and nulls is no column of its own."""
    paths = dict.fromkeys(path for batch in batches for path in batch.columns)
    limits.check_cells(sum(batch.rows for batch in batches), len(paths))
    objects = {path[:size] for path in paths for size in range(1, len(path))}
    blanks = [JsonColumn(arrays.strings([""] * batch.rows), frozenset()) for batch in batches]
    columns = {}
    for path in paths:
        texts, types = zip(*(b.columns.get(path, blank) for b, blank in zip(batches, blanks, strict=True)), strict=True)
        if path not in objects or any(arrays.as_bytes(part).size for part in texts):
            columns[path] = JsonColumn(pa.chunked_array(texts), frozenset().union(*types))
    return columns


def _nested_columns(records: list[dict[str, Any]]) -> Columns:
    paths: dict[KeyPath, None] = {}
    for record in records:
        _add_paths(record, (), paths)
    limits.check_cells(len(records), len(paths))
    columns = {}
    for path in paths:
        cells: list[Any] = records
        for key in path:
            cells = [cell.get(key) if isinstance(cell, dict) else None for cell in cells]
        columns[path] = json_column([None if isinstance(cell, dict) else cell for cell in cells])
    return columns


def _add_paths(record: dict[str, Any], outer: KeyPath, paths: dict[KeyPath, None]) -> None:
    if len(outer) >= limits.MOST_JSON_DEPTH:
        raise InputError(TOO_DEEP)
    for key, value in record.items():
        if isinstance(value, dict):
            _add_paths(value, (*outer, key), paths)
        else:
            paths[*outer, key] = None
