"""Tables in JSON and JSON Lines."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading import arrays, limits
from workbench.engine.data.reading.choosing import chosen_table
from workbench.engine.data.reading.grid import Grid
from workbench.engine.data.reading.json_blocks import columns_in_blocks
from workbench.engine.data.reading.json_records import Columns, columns_of_records
from workbench.engine.data.reading.json_values import (
    NUMBER,
    TOO_DEEP,
    JsonColumn,
    cell_text,
    documents,
    is_list_of,
    json_column,
)
from workbench.engine.data.reading.layout import with_header
from workbench.engine.data.reading.options import Source
from workbench.engine.data.reading.weka_json import is_weka_layout, read_weka_json
from workbench.engine.errors import InputError

# In a document that is parsed whole, every value becomes an object.
_MEMORY_A_BYTE = 8
_NESTED = frozenset({dict, list})


def read_json(name: str, content: bytes, source: Source, lone_record: bool, context: Context) -> Grid | Dataset:
    """`lone_record` lets one object that holds no table be a table of one row."""
    content, keep_spelling = bytes(content), bool(source.asked.types or source.asked.missing)
    if (columns := columns_in_blocks(content, keep_spelling, context)) is not None:
        return _named_grid(columns, source.with_found(table=None))
    limits.check_memory(_MEMORY_A_BYTE * len(content))
    parsed = list(documents(content))
    is_lines = name.lower().endswith((".jsonl", ".ndjson")) and not isinstance(parsed[0], list)
    table: Any = parsed if len(parsed) > 1 or is_lines else parsed[0]
    if is_weka_layout(table):
        return replace(read_weka_json(name, table, context), source=source)
    tables = _find_tables(table) or ({"": parsed} if lone_record and isinstance(table, dict) else {})
    if not tables:
        raise InputError("the JSON holds no table: no data rows as a list of records, and no columns of one length.")
    source = replace(source, tables=tuple(filter(None, tables)))
    key = chosen_table(source) if source.tables else ""
    return _table_grid(tables[key], source.with_found(table=key or None), context)


def _is_split(value: dict[str, Any]) -> bool:
    return isinstance(value.get("columns"), list) and (value.get("data") == [] or is_list_of(value.get("data"), list))


def _is_columns(value: dict[str, Any]) -> bool:
    """Lists of cells of one length, or maps from the same row labels to cells."""
    columns = list(value.values())
    if is_list_of(columns, list) and None not in columns:
        return len(set(map(len, columns))) == 1 and not any(is_list_of(column, dict) for column in columns)
    if not is_list_of(columns, dict) or None in columns or not all(columns):
        return False
    if _are_row_numbers(value) or all(map(_are_row_numbers, columns)):
        return True
    are_flat = all(_NESTED.isdisjoint(map(type, column.values())) for column in columns)
    return len(columns) > 1 and are_flat and all(column.keys() == columns[0].keys() for column in columns)


def _are_row_numbers(labels: dict[str, Any]) -> bool:
    return all(map(str.isdecimal, labels))


def _find_tables(document: Any) -> dict[str, Any]:
    """The tables that lie least deep, by their keys."""
    level = {"": document}
    for _ in range(limits.MOST_JSON_DEPTH):
        found = {
            key: value
            for key, value in level.items()
            if is_list_of(value, dict) or (isinstance(value, dict) and (_is_split(value) or _is_columns(value)))
        }
        # Rows as lists are a table only if nothing else is: they may as well be coordinates.
        found = found or {key: value for key, value in level.items() if is_list_of(value, list)}
        if found or not level:
            return {key: value for key, value in found.items() if isinstance(value, list)} or found
        level = {
            f"{outer}.{key}" if outer else key: inner
            for outer, value in level.items()
            if isinstance(value, dict)
            for key, inner in value.items()
        }
    raise InputError(TOO_DEEP)


def _table_grid(table: Any, source: Source, context: Context) -> Grid:
    if isinstance(table, list) and not is_list_of(table, dict):
        grid = _grid(None, _columns_of_rows(table, 0, context), source)
        return with_header(grid, context) if len(grid) else grid
    if isinstance(table, dict) and _is_split(table):
        headings = [cell_text(name) for name in table["columns"]]
        columns = _columns_of_rows(table["data"], len(headings), context)
        if len(columns) > len(headings):
            raise InputError(f"a row has {len(columns):,} cells, which is too many for {len(headings):,} columns.")
        return _grid(headings, columns, source)
    return _named_grid(_named_columns(table, context), source)


def _named_grid(columns: Columns, source: Source) -> Grid:
    return _grid([".".join(path) for path in columns], list(columns.values()), source)


def _grid(headings: Sequence[str] | None, columns: Sequence[JsonColumn], source: Source) -> Grid:
    limits.check_width(len(columns))
    # JSON can spell half of a character.
    names = headings and [name.encode(errors="replace").decode().strip() for name in headings]
    stored = frozenset(index for index, column in enumerate(columns) if NUMBER in column.types)
    return Grid(names, [arrays.whole(column.texts) for column in columns], source, stored_numbers=stored)


def _columns_of_rows(rows: list[Any], least_width: int, context: Context) -> list[JsonColumn]:
    rows = [row for row in rows if row is not None]
    limits.check_cells(len(rows), max(least_width, max(map(len, rows), default=0)))
    columns = context.with_threads(1).map(json_column, zip_longest(*rows))
    return columns + [json_column([None] * len(rows))] * (least_width - len(columns))


def _named_columns(table: Any, context: Context) -> Columns:
    if isinstance(table, list):
        return columns_of_records(table, context)
    columns = list(table.values())
    if isinstance(columns[0], list):
        return {(name,): json_column(column) for name, column in table.items()}
    if _are_row_numbers(table) and not all(map(_are_row_numbers, columns)):
        return columns_of_records(columns, context)
    labels = dict.fromkeys(chain.from_iterable(columns))
    limits.check_cells(len(labels), len(columns))
    return {(name,): json_column(list(map(column.get, labels))) for name, column in table.items()}
