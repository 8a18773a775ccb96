"""Weka's ARFF format."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset
from workbench.engine.errors import InputError

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}]|[^\s,{}%]+""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_KINDS = {"numeric": Kind.NUMERIC, "real": Kind.NUMERIC, "integer": Kind.NUMERIC, "string": Kind.TEXT}


def read_arff(name: str, text: str, context: Context) -> Dataset:
    attributes: list[Attribute] = []
    rows, line_numbers, in_data = [], [], False
    for number, line in enumerate(text.split("\n"), 1):
        tokens = [token for token in _TOKEN.findall(line) if token[0] != "%"]
        if tokens and in_data:
            if len(tokens) != len(attributes):
                raise InputError(f"line {number} has {len(tokens)} values for {len(attributes)} attributes.")
            rows.append(tokens)
            line_numbers.append(number)
        elif tokens and tokens[0].lower() == "@attribute":
            attributes.append(_attribute(tokens[1:], number))
        elif tokens and tokens[0].lower() == "@data":
            in_data = True
    if not rows:
        raise InputError("it has no data rows.")
    context.check()
    cells = zip(attributes, zip(*rows, strict=True), strict=True)
    return Dataset.of(name, attributes, [_column(attribute, tokens, line_numbers) for attribute, tokens in cells])


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])


def _attribute(tokens: list[str], line: int) -> Attribute:
    if len(tokens) > 2 and tokens[1] == "{" and tokens[-1] == "}":
        return Attribute(_unquoted(tokens[0]), Kind.NOMINAL, tuple(map(_unquoted, tokens[2:-1])), declared=True)
    if len(tokens) < 2 or tokens[1].lower() not in _KINDS:
        raise InputError(f"line {line} does not declare a numeric, nominal or string attribute.")
    return Attribute(_unquoted(tokens[0]), _KINDS[tokens[1].lower()], declared=True)


def _column(attribute: Attribute, tokens: Sequence[str], line_numbers: list[int]) -> Column:
    if attribute.kind is Kind.TEXT:
        return pa.array([None if token == "?" else _unquoted(token) for token in tokens], pa.large_string())
    read: dict[str, float] = {"?": MISSING_CODE if attribute.is_nominal else np.nan}
    for token in dict.fromkeys(tokens):
        if token not in read:
            try:
                read[token] = (attribute.values.index if attribute.is_nominal else float)(_unquoted(token))
            except ValueError:
                line = line_numbers[tokens.index(token)]
                raise InputError(f"line {line} has {token}, which is no value of “{attribute.name}”.") from None
    return np.array([read[token] for token in tokens], np.int32 if attribute.is_nominal else float)
