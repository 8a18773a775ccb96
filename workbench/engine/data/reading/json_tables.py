"""Tables in JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading import arrays, limits
from workbench.engine.data.reading.blocks import CUTTING_SHARE
from workbench.engine.data.reading.choosing import chosen_table
from workbench.engine.data.reading.grid import Grid
from workbench.engine.data.reading.layout import with_header
from workbench.engine.data.reading.options import Source
from workbench.engine.data.reading.weka_json import is_weka_layout, read_weka_json
from workbench.engine.errors import InputError

_NOT_SPACE = re.compile(r"[^ \t\n]")
_TOO_DEEP = f"the JSON is nested more than {limits.MOST_JSON_DEPTH} deep."
# Every value becomes an object on the way.
_MEMORY_A_BYTE = 8
_NESTED = frozenset({dict, list})
Path = tuple[str, ...]


def read_json(name: str, content: bytes, source: Source, lone_record: bool, context: Context) -> Grid | Dataset:
    """`lone_record` lets one object that holds no table be a table of one row."""
    limits.check_memory(_MEMORY_A_BYTE * len(content))
    documents = list(_documents(bytes(content), context))
    table: Any = documents if len(documents) > 1 or name.lower().endswith((".jsonl", ".ndjson")) else documents[0]
    if len(documents) == 1 and isinstance(documents[0], list):
        table = documents[0]
    if is_weka_layout(table):
        return replace(read_weka_json(name, table, context), source=source)
    tables = _find_tables(table) or ({"": documents} if lone_record and isinstance(table, dict) else {})
    if not tables:
        raise InputError("the JSON holds no table: no data rows as a list of records, and no columns of one length.")
    source = replace(source, tables=tuple(filter(None, tables)))
    key = chosen_table(source) if source.tables else ""
    return _grid(tables[key], source.with_found(table=key or None), context)


def _documents(content: bytes, context: Context) -> Iterator[Any]:
    text, objects, seen = content.decode(), content.count(b"{"), 0

    # Calling back into Python lets the window's thread have its turn, and lets Stop work.
    def watch(record: dict[str, Any]) -> dict[str, Any]:
        nonlocal seen
        seen += 1
        if seen % 5000 == 0:
            context.progress(CUTTING_SHARE * seen / objects, "Reading records")
        return record

    def watch_number(digits: str) -> bytes:
        context.check()
        return digits.encode()

    # Numbers are kept as they are written, and as bytes so that they can be told from strings.
    number = watch_number if len(content) > 100_000 * objects else str.encode
    decoder = json.JSONDecoder(object_hook=watch, parse_float=number, parse_int=number, parse_constant=number)
    position = 0
    while start := _NOT_SPACE.search(text, position):
        try:
            document, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            line = text.count("\n", 0, start.start()) + 1
            within = f", in the record that starts on line {line}" if start[0] == "{" and line < error.lineno else ""
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise InputError(
                f"the JSON is broken at line {error.lineno}, character {error.colno}{within}: {cause}."
            ) from None
        except RecursionError:
            raise InputError(_TOO_DEEP) from None
        yield document


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and set(map(type, value)) - {type(None)} == {kind}


def _is_split(value: dict[str, Any]) -> bool:
    return isinstance(value.get("columns"), list) and (value.get("data") == [] or _is_list_of(value.get("data"), list))


def _is_columns(value: dict[str, Any]) -> bool:
    """Lists of cells of one length, or maps from the same row labels to cells."""
    columns = list(value.values())
    if _is_list_of(columns, list) and None not in columns:
        return len(set(map(len, columns))) == 1 and not any(_is_list_of(column, dict) for column in columns)
    if not _is_list_of(columns, dict) or None in columns or not all(columns):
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
            if _is_list_of(value, dict) or (isinstance(value, dict) and (_is_split(value) or _is_columns(value)))
        }
        # Rows as lists are a table only if nothing else is: they may as well be coordinates.
        found = found or {key: value for key, value in level.items() if _is_list_of(value, list)}
        if found or not level:
            return {key: value for key, value in found.items() if isinstance(value, list)} or found
        level = {
            f"{outer}.{key}" if outer else key: inner
            for outer, value in level.items()
            if isinstance(value, dict)
            for key, inner in value.items()
        }
    raise InputError(_TOO_DEEP)


def _grid(table: Any, source: Source, context: Context) -> Grid:
    headings: list[str] | None = None
    if isinstance(table, list) and not _is_list_of(table, dict):
        columns = _columns_of_rows(table)
    elif isinstance(table, dict) and _is_split(table):
        headings, columns = [_text(name) for name in table["columns"]], _columns_of_rows(table["data"])
        if len(columns) > len(headings):
            raise InputError(f"a row has {len(columns):,} cells, which is too many for {len(headings):,} columns.")
        columns += [[None] * len(table["data"])] * (len(headings) - len(columns))
    else:
        named = _named_columns(table, context)
        headings, columns = [".".join(path) for path in named], list(named.values())
    limits.check_width(len(columns))
    texts = context.with_threads(1).map(lambda column: arrays.strings([_text(cell) for cell in column]), columns)
    stored = frozenset(index for index, column in enumerate(columns) if bytes in map(type, column))
    grid = Grid(headings and [_encodable(name).strip() for name in headings], texts, source, stored_numbers=stored)
    return with_header(grid, context) if headings is None and len(grid) else grid


def _encodable(text: str) -> str:
    """JSON can spell half of a character."""
    return text.encode(errors="replace").decode()


def _columns_of_rows(rows: list[Any]) -> list[Any]:
    rows = [row for row in rows if row is not None]
    limits.check_cells(len(rows), max(map(len, rows), default=0))
    return list(zip_longest(*rows))


def _named_columns(table: Any, context: Context) -> dict[Path, list[Any]]:
    if isinstance(table, list):
        return _columns_of_records([record for record in table if record is not None], context)
    columns = list(table.values())
    if isinstance(columns[0], list):
        return {(name,): column for name, column in table.items()}
    if _are_row_numbers(table) and not all(map(_are_row_numbers, columns)):
        return _columns_of_records(columns, context)
    labels = {label: None for column in columns for label in column}
    limits.check_cells(len(labels), len(columns))
    return {(name,): [column.get(label) for label in labels] for name, column in table.items()}


def _columns_of_records(records: list[dict[str, Any]], context: Context) -> dict[Path, list[Any]]:
    paths: dict[Path, None] = {}
    for record in records:
        context.check()
        _add_paths(record, (), paths)
    limits.check_cells(len(records), len(paths))
    objects = {path[:size] for path in paths for size in range(1, len(path))}
    columns = {}
    for path in paths:
        context.check()
        cells: list[Any] = [record.get(path[0]) for record in records]
        for key in path[1:]:
            cells = [cell.get(key) if isinstance(cell, dict) else None for cell in cells]
        if path in objects:
            cells = [None if isinstance(cell, dict) else cell for cell in cells]
        if path not in objects or any(cells):
            columns[path] = cells
    return columns


def _add_paths(record: dict[str, Any], outer: Path, paths: dict[Path, None]) -> None:
    if len(outer) >= limits.MOST_JSON_DEPTH:
        raise InputError(_TOO_DEEP)
    for key, value in record.items():
        if isinstance(value, dict):
            _add_paths(value, (*outer, key), paths)
        else:
            paths[*outer, key] = None


def _text(value: Any, depth: int = 0) -> str:
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).lower()
    if depth >= limits.MOST_JSON_DEPTH:
        raise InputError(_TOO_DEEP)
    if isinstance(value, list):
        return f"[{', '.join(_text(item, depth + 1) for item in value)}]"
    return "{" + ", ".join(f"{key}: {_text(item, depth + 1)}" for key, item in value.items()) + "}" if value else ""
