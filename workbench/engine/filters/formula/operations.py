"""The operators and functions of formulas. Each works on whole columns, and a missing value gives a missing answer."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.dates import in_calendar
from workbench.engine.data.writing.cells import DAY, arrow_column
from workbench.engine.errors import InputError
from workbench.engine.filters.formula.values import (
    Sort,
    Value,
    alike,
    as_text,
    converted,
    floats,
    gaps,
    numbers_in,
    operand,
    text_value,
)

_MANY = 10_000
_COMPARISONS = {"=": "equal", "!=": "not_equal", "<": "less", "<=": "less_equal", ">": "greater", ">=": "greater_equal"}


class Operation(NamedTuple):
    work: Callable[..., Value]
    least_arguments: int = 1
    most_arguments: int = 1


def _numbers(value: Value) -> np.ndarray:
    return converted(value, Sort.NUMBER).cells


def _truths(value: Value) -> np.ndarray:
    return converted(value, Sort.TRUTH).cells


def _arithmetic(function: Callable[..., np.ndarray], *values: Value) -> Value:
    numbers = [_numbers(value) for value in values]
    result = function(*numbers)
    is_known = reduce(np.logical_and, (~np.isnan(own) for own in numbers), np.isfinite(result))
    return Value(Sort.NUMBER, np.where(is_known, result, np.nan))


def _rounded(numbers: np.ndarray, digits: np.ndarray | float = 0.0) -> np.ndarray:
    """Halves go away from zero, as in a spreadsheet, also where a float is a hair short of the half."""
    scale = 10.0 ** np.floor(digits)
    scaled = np.abs(numbers) * scale
    return np.where(scaled < 1e14, np.sign(numbers) * np.floor(scaled * (1 + 1e-15) + 0.5) / scale, numbers)


def _add(left: Value, right: Value) -> Value:
    date, days = (left, right) if left.sort is Sort.DATE else (right, left)
    if date.sort is Sort.DATE:
        return Value(Sort.DATE, in_calendar(date.cells + DAY * _numbers(days)))
    return _arithmetic(np.add, left, right)


def _subtract(left: Value, right: Value | None = None) -> Value:
    if right is None:
        return _arithmetic(np.negative, left)
    if left.sort is Sort.DATE and right.sort is Sort.NUMBER:
        return _add(left, _subtract(right))
    if Sort.DATE in (left.sort, right.sort):
        return Value(Sort.NUMBER, (converted(left, Sort.DATE).cells - converted(right, Sort.DATE).cells) / DAY)
    return _arithmetic(np.subtract, left, right)


def _compare(name: str, left: Value, right: Value) -> Value:
    if Sort.NOTHING in (left.sort, right.sort):
        raise InputError("write “is missing” or “is not missing” to test for a gap.")
    left, right = alike([left, right])
    if left.sort is Sort.TEXT:
        return Value(Sort.TRUTH, floats(getattr(pc, name)(operand(left), operand(right))))
    return Value(Sort.TRUTH, np.where(gaps(left) | gaps(right), np.nan, getattr(np, name)(left.cells, right.cells)))


def _logic(decisive: int, left: Value, right: Value) -> Value:
    """One decisive side settles the answer, even if the other is missing."""
    a, b = _truths(left), _truths(right)
    return Value(Sort.TRUTH, np.where((a == decisive) | (b == decisive), decisive, np.minimum(a, b)))


def _among(value: Value, *options: Value) -> Value:
    return reduce(partial(_logic, 1), (_compare("equal", value, option) for option in options))


def _if(condition: Value, first: Value, second: Value) -> Value:
    truths, (first, second) = _truths(condition), alike([first, second])
    if first.sort is Sort.TEXT:
        chooser = Value(Sort.TRUTH, arrays.from_numpy(truths, truths == truths).cast(pa.bool_()))
        return text_value(pc.if_else(operand(chooser), operand(first), operand(second)))
    return Value(first.sort, np.where(np.isnan(truths), np.nan, np.where(truths == 1, first.cells, second.cells)))


def _is_missing(value: Value) -> Value:
    return Value(Sort.TRUTH, gaps(value).astype(float))


def _extreme(function: np.ufunc, *values: Value) -> Value:
    sort = Sort.DATE if any(value.sort is Sort.DATE for value in values) else Sort.NUMBER
    return Value(sort, reduce(function, (converted(value, sort).cells for value in values)))


def _date_part(part: Callable[[Any], Any], date: Value) -> Value:
    return Value(Sort.NUMBER, floats(part(arrow_column(Attribute("", Kind.DATE), converted(date, Sort.DATE).cells))))


def _search(function: Callable[..., Any], text: Value, sought: Value) -> Value:
    if sought.literal is None:
        raise InputError("what to look for must be a text in quotes.")
    return Value(Sort.TRUTH, floats(function(as_text(text).cells, sought.literal, ignore_case=True)))


def _join(left: Value, right: Value) -> Value:
    return text_value(pc.binary_join_element_wise(operand(as_text(left)), operand(as_text(right)), arrays.scalar("")))


def _rewrite(function: Callable[[Any], Any], text: Value) -> Value:
    return text_value(function(as_text(text).cells))


def _number(value: Value) -> Value:
    return Value(Sort.NUMBER, numbers_in(value.cells) if value.sort is Sort.TEXT else _numbers(value))


OPERATORS: dict[str, Callable[..., Value]] = {
    "+": _add,
    "-": _subtract,
    "*": partial(_arithmetic, np.multiply),
    "/": partial(_arithmetic, np.divide),
    "%": partial(_arithmetic, np.mod),
    "^": partial(_arithmetic, np.power),
    "&": _join,
    **{sign: partial(_compare, name) for sign, name in _COMPARISONS.items()},
    "in": _among,
    "contains": partial(_search, pc.match_substring),
    "is missing": _is_missing,
    "missing": lambda: Value(Sort.NOTHING, np.array([np.nan])),
    "and": partial(_logic, 0),
    "or": partial(_logic, 1),
    "not": lambda value: Value(Sort.TRUTH, 1 - _truths(value)),
}
FUNCTIONS = {
    **{
        name: Operation(partial(_arithmetic, getattr(np, name)))
        for name in ("abs", "sqrt", "exp", "log", "log10", "log2", "floor", "ceil", "sin", "cos")
    },
    "round": Operation(partial(_arithmetic, _rounded), 1, 2),
    "min": Operation(partial(_extreme, np.minimum), 2, _MANY),
    "max": Operation(partial(_extreme, np.maximum), 2, _MANY),
    "if": Operation(_if, 3, 3),
    "fill": Operation(lambda value, other: _if(_is_missing(value), other, value), 2, 2),
    **{name: Operation(partial(_date_part, getattr(pc, name))) for name in ("year", "month", "day", "hour")},
    "weekday": Operation(partial(_date_part, partial(pc.day_of_week, count_from_zero=False))),
    "date": Operation(lambda value: converted(value, Sort.DATE)),
    "number": Operation(_number),
    "length": Operation(lambda text: Value(Sort.NUMBER, floats(pc.utf8_length(as_text(text).cells)))),
    "lower": Operation(partial(_rewrite, pc.utf8_lower)),
    "upper": Operation(partial(_rewrite, pc.utf8_upper)),
    "trim": Operation(partial(_rewrite, pc.utf8_trim_whitespace)),
    "starts": Operation(partial(_search, pc.starts_with), 2, 2),
    "ends": Operation(partial(_search, pc.ends_with), 2, 2),
}
