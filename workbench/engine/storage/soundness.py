"""Kernels check no bounds, so what a file gives them is checked first. Each check raises ValueError.

A record that a kernel walks checks its own arrays in `validate`, which the reader calls. These checks span records.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Dataset


def check_table(data: Dataset) -> None:
    rows = (len(data),)
    if data.weights.shape != rows or data.class_index not in (None, *range(len(data.attributes))):
        raise ValueError("a table's weights or class do not fit it")
    for attribute, column in zip(data.attributes, data.columns, strict=True):
        if attribute.kind is Kind.TEXT:
            fits = len(column) == len(data)
        elif attribute.is_nominal:
            fits = (column.shape, column.dtype) == (rows, np.int32) and _are_codes(column, len(attribute.values))
        else:
            fits = (column.shape, column.dtype) == (rows, np.float64)
        if not fits:
            raise ValueError(f"the cells of “{attribute.name}” do not fit their table")


def _are_codes(column: np.ndarray, values: int) -> bool:
    return column.min(initial=MISSING_CODE) == MISSING_CODE and column.max(initial=MISSING_CODE) < values


def check_inputs(model: object, inputs: Sequence[Attribute]) -> None:
    """Every part of a model that lists `attributes` counts in these inputs, and has a branch for each value."""
    given = [len(attribute.values) for attribute in inputs]
    for listed in {id(own): own for own in _attribute_lists(model)}.values():
        if [len(attribute.values) for attribute in listed] != given:
            raise ValueError("the model's attributes are not those that its steps make")


def _attribute_lists(part: Any) -> Iterator[Sequence[Attribute]]:
    if isinstance(part, tuple):
        for item in part:
            yield from _attribute_lists(item)
    elif dataclasses.is_dataclass(part) and not isinstance(part, Attribute):
        for field in dataclasses.fields(part):
            value = getattr(part, field.name)
            yield from [value] if field.name == "attributes" else _attribute_lists(value)
