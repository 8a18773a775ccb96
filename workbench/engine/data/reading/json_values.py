"""Parsing JSON, and its values as the text of cells."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pyarrow as pa

from workbench.engine.data.reading import arrays, limits
from workbench.engine.errors import InputError

TOO_DEEP = f"the JSON is nested more than {limits.MOST_JSON_DEPTH} deep."
# Numbers are kept as they are written, and as bytes so that they can be told from strings.
NUMBER = bytes
_NOT_SPACE = re.compile(r"[^ \t\n]")


class JsonColumn(NamedTuple):
    texts: pa.Array | pa.ChunkedArray
    # The Python types of the values that are not null.
    types: frozenset[type]


def documents(content: bytes) -> Iterator[Any]:
    text, position = content.decode(), 0
    decoder = json.JSONDecoder(parse_float=str.encode, parse_int=str.encode, parse_constant=str.encode)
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
            raise InputError(TOO_DEEP) from None
        yield document


def types_among(values: Sequence[Any]) -> frozenset[type]:
    return frozenset(map(type, values)) - {type(None)}


def is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and types_among(value) == {kind}


def json_column(values: Sequence[Any]) -> JsonColumn:
    types = types_among(values)
    if types == {NUMBER}:
        return JsonColumn(arrays.strings_of_bytes([value or b"" for value in values]), types)
    texts = [value or "" for value in values] if types <= {str} else list(map(cell_text, values))
    return JsonColumn(arrays.strings(texts), types)


def cell_text(value: Any, depth: int = 0) -> str:
    if isinstance(value, NUMBER):
        return value.decode()
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).lower()
    if depth >= limits.MOST_JSON_DEPTH:
        raise InputError(TOO_DEEP)
    if isinstance(value, list):
        return f"[{', '.join(cell_text(item, depth + 1) for item in value)}]"
    pairs = ", ".join(f"{key}: {cell_text(item, depth + 1)}" for key, item in value.items())
    return f"{{{pairs}}}" if value else ""
