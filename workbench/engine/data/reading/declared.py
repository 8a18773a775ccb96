"""Rows under declared attributes, as ARFF and Weka's JSON have them."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset
from workbench.engine.data.reading import arrays, limits
from workbench.engine.data.reading.dates import dates_by_order, dates_in_pattern
from workbench.engine.data.reading.grid import unique_names
from workbench.engine.data.reading.inference import map_columns
from workbench.engine.data.reading.words import quoted
from workbench.engine.errors import InputError

KINDS = {**dict.fromkeys(("numeric", "real", "integer"), Kind.NUMERIC), "string": Kind.TEXT, "date": Kind.DATE}
_ESCAPE = re.compile(r"\\(u001[eE]|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "u001E": "\x1e", "u001e": "\x1e"}


class BadRow(Exception):
    """Says what a row has, for a sentence that starts with the row's place."""


@dataclass(frozen=True, eq=False)
class Part:
    """Some rows. Dates are still strings, and the codes of nominal values may be floats."""

    columns: Sequence[Column]
    weights: np.ndarray


def unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), token[1:-1]) if "\\" in token else token[1:-1]


def is_written_as_string(attribute: Attribute) -> bool:
    return attribute.kind in (Kind.TEXT, Kind.DATE)


class _Codes(dict[str, float]):
    """The code of each way in which a label has been written."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__({"?": MISSING_CODE})
        self._labels = {label: code for code, label in enumerate(labels)}

    def __missing__(self, token: str) -> float:
        self[token] = self._labels[unquoted(token)]
        return self[token]


def _number(token: str) -> float:
    return math.nan if token == "?" else float(token.strip("'\""))


class Rows:
    """Gathers rows of tokens, dense or sparse."""

    def __init__(self, attributes: Sequence[Attribute]) -> None:
        self._attributes = attributes
        self._texts: dict[int, dict[int, str]] = {i: {} for i, a in enumerate(attributes) if is_written_as_string(a)}
        self._readers: list[Callable[[str], float]] = [
            _Codes(a.values).__getitem__ if a.is_nominal else _number if a.kind is Kind.NUMERIC else len
            for a in attributes
        ]
        self._rows: list[tuple[Sequence[int] | slice, list[float]]] = []
        self._weights: list[float] = []

    def add(self, tokens: Sequence[str], weight: str = "1", places: Sequence[str] | None = None) -> None:
        """`places` gives the attribute of each token, in a sparse row."""
        width = len(self._attributes)
        if places is None and len(tokens) != width:
            raise BadRow(f"has {len(tokens):,} values for {width:,} attributes.")
        indices = range(width) if places is None else self._indices(places)
        try:
            values = [self._readers[index](token) for index, token in zip(indices, tokens, strict=True)]
        except (KeyError, ValueError):
            raise BadRow(self._bad_value(indices, tokens)) from None
        if self._texts:
            for index, token in zip(indices, tokens, strict=True):
                if index in self._texts:
                    self._texts[index][len(self._rows)] = token
        self._weights.append(_weight(weight))
        self._rows.append((slice(None) if places is None else indices, values))

    def _indices(self, places: Sequence[str]) -> list[int]:
        try:
            indices = list(map(int, places))
        except ValueError:
            raise BadRow("is sparse, but lacks the number of an attribute before a value.") from None
        if indices and not 0 <= min(indices) <= max(indices) < len(self._attributes):
            raise BadRow(f"names an attribute outside 0 to {len(self._attributes) - 1}.")
        return indices

    def _bad_value(self, indices: Iterable[int], tokens: Sequence[str]) -> str:
        for index, token in zip(indices, tokens, strict=True):
            try:
                self._readers[index](token)
            except (KeyError, ValueError):
                break
        attribute = self._attributes[index]
        cause = "is not among its declared labels" if attribute.is_nominal else "is not a number"
        return f"has {quoted([unquoted(token)])} for “{attribute.name}”, which {cause}."

    def part(self) -> Part:
        limits.check_cells(len(self._rows), len(self._attributes))
        matrix = np.zeros((len(self._attributes), len(self._rows)))
        for row, (indices, values) in enumerate(self._rows):
            matrix[indices, row] = values
        columns: list[Column] = list(matrix)
        for index, written in self._texts.items():
            # An empty date stands for one that a sparse row leaves out.
            omitted = "" if self._attributes[index].kind is Kind.DATE else "?"
            tokens = [written.get(row, omitted) for row in range(len(self._rows))]
            known = np.array([token != "?" for token in tokens], bool)
            columns[index] = arrays.only_where(arrays.strings([unquoted(token) for token in tokens]), known)
        return Part(columns, np.array(self._weights))


def _weight(token: str) -> float:
    try:
        if 0 <= (weight := float(token)) < math.inf:
            return weight
    except ValueError:
        pass
    raise BadRow(f"has the weight {quoted([token])}, which is not a number from 0 up.")


def declared_dataset(
    name: str, attributes: Sequence[Attribute], patterns: Sequence[str], parts: Sequence[Part], context: Context
) -> Dataset:
    """`patterns` has the pattern of each date attribute, in its place."""
    rows = sum(len(part.weights) for part in parts)
    if not rows or not attributes:
        raise InputError("it has no data rows." if attributes else "it declares no attributes.")

    def joined(index: int) -> Column:
        attribute, pieces = attributes[index], [part.columns[index] for part in parts]
        if not is_written_as_string(attribute):
            return np.concatenate(pieces, dtype=np.int32 if attribute.is_nominal else float, casting="unsafe")
        texts = pa.concat_arrays(pieces)
        return texts if attribute.kind is Kind.TEXT else _dates(attribute.name, texts, patterns[index])

    names = unique_names([attribute.name for attribute in attributes])
    attributes = [a if a.name == name else replace(a, name=name) for a, name in zip(attributes, names, strict=True)]
    weights = np.concatenate([part.weights for part in parts])
    return without_infinities(Dataset.of(name, attributes, map_columns(joined, len(names), rows, context), weights))


def _dates(name: str, texts: pa.Array, pattern: str) -> np.ndarray:
    values, codes = arrays.encoded(texts)
    if pattern and pattern != "yyyy-MM-dd'T'HH:mm:ss":
        seconds = dates_in_pattern(values, pattern)
    else:
        one, other = dates_by_order(values).values()
        seconds = np.where(one == other, one, np.nan)
    seconds[arrays.matches(values, "")] = 0
    if (bad := np.isnan(seconds)).any():
        wanted = pattern or "2024-03-09T17:30:00"
        raise InputError(f"“{name}” has {quoted([values[bad.argmax()].as_py()])}, which is not a date like {wanted}.")
    return np.append(seconds, np.nan)[codes]


def without_infinities(data: Dataset) -> Dataset:
    """Make infinite numbers missing, in columns that nothing else refers to yet."""
    names = []
    for attribute, column in zip(data.attributes, data.columns, strict=True):
        if attribute.kind is Kind.NUMERIC and (is_infinite := np.isinf(column)).any():
            column[is_infinite] = np.nan
            names.append(attribute.name)
    note = f"Infinite numbers in {quoted(names)} count as missing."
    return replace(data, notes=(*data.notes, note)) if names else data
