"""What the parts of a formula give."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.numbers import numbers_with
from workbench.engine.data.writing.cells import TEXT
from workbench.engine.errors import InputError
from workbench.engine.filters.conversion import texts_of, typed_value

TRUTH_LABELS = ("no", "yes")


class Sort(StrEnum):
    NUMBER = "a number"
    DATE = "a date"
    TEXT = "text"
    TRUTH = "yes or no"
    # The word `missing`, which takes the sort of whatever it meets.
    NOTHING = "a missing value"


class Value(NamedTuple):
    sort: Sort
    # Arrow strings for text and floats for the rest, with NaN for missing. A constant has one cell for all rows.
    cells: Any
    # A text that is written out in the formula, or the nominal attribute that this is.
    literal: str | None = None
    nominal: Attribute | None = None
    # Text that comes from a text attribute, as opposed to labels.
    is_free_text: bool = False


def operand(value: Value) -> Any:
    """Text as Arrow's functions take it, in which a scalar stands for all rows."""
    return value.cells[0] if len(value.cells) == 1 else value.cells


def text_value(result: Any) -> Value:
    return Value(Sort.TEXT, _as_array(result))


def floats(result: Any) -> np.ndarray:
    """The numbers or truths that one of Arrow's functions gave."""
    return arrays.floats(_as_array(result))


def _as_array(result: Any) -> pa.Array:
    return pa.repeat(result, 1) if isinstance(result, pa.Scalar) else result


def gaps(value: Value) -> np.ndarray:
    return arrays.flags(value.cells.is_null()) if value.sort is Sort.TEXT else np.isnan(value.cells)


def as_text(value: Value) -> Value:
    if value.sort is Sort.TEXT:
        return value
    if value.sort is Sort.TRUTH:
        codes = np.nan_to_num(value.cells, nan=-1).astype(np.int32)
        return Value(Sort.TEXT, texts_of(Attribute("", Kind.NOMINAL, TRUTH_LABELS), codes))
    kind = Kind.DATE if value.sort is Sort.DATE else Kind.NUMERIC
    return Value(Sort.TEXT, texts_of(Attribute("", kind), value.cells))


def numbers_in(texts: pa.Array) -> np.ndarray:
    """Texts as numbers with a decimal point, and NaN for any that are none."""
    different, codes = arrays.encoded(arrays.null_as_empty(texts))
    return numbers_with(pc.utf8_trim_whitespace(different), ".")[codes]


def converted(value: Value, sort: Sort) -> Value:
    """The value as another sort, where nobody could mean anything else by it."""
    if value.sort is sort:
        return value
    if value.sort is Sort.NOTHING:
        return Value(sort, pa.nulls(1, TEXT) if sort is Sort.TEXT else value.cells)
    if value.sort is Sort.TRUTH and sort is Sort.NUMBER:
        return Value(sort, value.cells)
    if value.literal is not None and sort is Sort.DATE:
        return Value(sort, np.array([typed_value(value.literal, Kind.DATE)]))
    if value.nominal and sort is Sort.NUMBER and not np.isnan(numbers_in(arrays.strings(value.nominal.values))).all():
        return Value(sort, numbers_in(value.cells))
    raise InputError(f"this needs {sort}, not {value.sort}.")


def alike(values: Sequence[Value]) -> list[Value]:
    """The values as one sort."""
    sorts = {value.sort for value in values}
    sort = next((s for s in (Sort.DATE, Sort.NUMBER, Sort.TEXT, Sort.TRUTH) if s in sorts), Sort.NUMBER)
    return [converted(value, sort) for value in values]
