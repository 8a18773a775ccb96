"""Working out a formula for every row of a table."""

from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa

from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading import arrays
from workbench.engine.errors import InputError
from workbench.engine.filters.choosing import AbsentAttribute, check_values, find, word_places
from workbench.engine.filters.conversion import texts_of, typed_value
from workbench.engine.filters.formula.operations import FUNCTIONS, OPERATORS
from workbench.engine.filters.formula.parsing import Token, located, parse
from workbench.engine.filters.formula.values import Sort, Value
from workbench.engine.wording import counted


def evaluate(data: Dataset, formula: str, names: Collection[str] | None = None) -> tuple[Value, tuple[str, ...]]:
    """The answer for each row, and the attributes used. Given those as `names`, it reads the formula as before."""
    operations = parse(formula, [attribute.name for attribute in data.attributes] if names is None else names)
    stack: list[Value] = []
    for token in operations:
        arguments = [stack.pop() for _ in range(token.arguments)][::-1]
        try:
            with np.errstate(all="ignore"):
                value = _work(data, token, arguments)
        except InputError as error:
            raise type(error)(located(str(error), formula, token.place)) from None
        is_free_text = value.sort is Sort.TEXT and any(part.is_free_text for part in (value, *arguments))
        stack.append(value._replace(is_free_text=is_free_text))
    answer = stack[0]
    if len(answer.cells) != len(data):
        repeat = pa.repeat if answer.sort is Sort.TEXT else np.repeat
        answer = answer._replace(cells=repeat(answer.cells[0], len(data)))
    return answer, tuple(dict.fromkeys(token.text for token in operations if token.kind == "name"))


def _work(data: Dataset, token: Token, arguments: Sequence[Value]) -> Value:
    if token.kind == "number":
        return Value(Sort.NUMBER, np.array([typed_value(token.text, Kind.NUMERIC)]))
    if token.kind == "text":
        return Value(Sort.TEXT, arrays.strings([token.text]), literal=token.text)
    if token.kind == "name":
        return _column(data, token.text)
    if token.kind == "sign":
        if token.text in ("=", "!=", "in"):
            _check_labels(arguments)
        return OPERATORS[token.text](*arguments)
    if token.text not in FUNCTIONS:
        raise InputError(f"there is no function “{token.text}”. Choose from {', '.join(sorted(FUNCTIONS))}.")
    work, least, most = FUNCTIONS[token.text]
    if not least <= len(arguments) <= most:
        wanted = counted(least if len(arguments) < least else most, "value")
        bound = "" if least == most else "at least " if len(arguments) < least else "at most "
        raise InputError(f"{token.text} takes {bound}{wanted}, not {len(arguments)}.")
    return work(*arguments)


def _check_labels(compared: Sequence[Value]) -> None:
    """A misspelt label would quietly match nothing."""
    for value in compared:
        if value.nominal:
            check_values(value.nominal, [other.literal for other in compared if other.literal is not None])


def _column(data: Dataset, name: str) -> Value:
    if data.words and (place := word_places(data).get(name)) is not None:
        return Value(Sort.NUMBER, data.input_values(len(data.inputs) + place))
    try:
        index = find(data, name)
    except AbsentAttribute as error:
        if any(name in attribute.values for attribute in data.attributes):
            raise AbsentAttribute(f"a value goes in quotes, as in '{name}'.") from error
        raise
    attribute, column = data.attributes[index], data.columns[index]
    if attribute.is_ordered:
        return Value(Sort.DATE if attribute.kind is Kind.DATE else Sort.NUMBER, column)
    return Value(
        Sort.TEXT,
        texts_of(attribute, column),
        nominal=attribute if attribute.is_nominal else None,
        is_free_text=not attribute.is_nominal,
    )
