"""Tables in JSON."""

import json
from typing import Any

import pyarrow as pa

from workbench.engine.data.reading.grid import Grid
from workbench.engine.errors import InputError


def read_json(text: str) -> Grid:
    try:
        document = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise InputError(f"the JSON is broken at line {error.lineno}: {error.msg}.") from None
    records = _find_records(document)
    names = list({name: None for record in records for name in record})
    return Grid(names, [pa.array([_cell(record.get(name)) for record in records], pa.large_string()) for name in names])


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _find_records(document: Any) -> list[dict[str, Any]]:
    if _is_records(document):
        return document
    keys = [key for key, value in document.items() if _is_records(value)] if isinstance(document, dict) else []
    if len(keys) > 1:
        raise InputError(f"it holds several lists of records: {', '.join(keys)}.")
    if not keys:
        raise InputError("the JSON holds no list of records.")
    return document[keys[0]]


def _cell(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)
