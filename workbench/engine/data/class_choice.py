"""Which attribute is the class, and what becoming the class does to it."""

from dataclasses import replace

import numpy as np

from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.errors import InputError
from workbench.engine.wording import listed

_MOST_NUMBERED_CLASSES = 20
_LEAST_ROWS_A_NUMBERED_CLASS = 5
_CLASS_LIKE_NAMES = ("class", "target", "label")


def with_class(data: Dataset, name: str) -> Dataset:
    """The same table with this attribute as its class."""
    index = data.index(name)
    if data.attributes[index].kind in (Kind.TEXT, Kind.DATE):
        kind = "text, with hardly a value repeated" if data.attributes[index].kind is Kind.TEXT else "a date"
        raise InputError(f"“{name}” cannot be the class, because it is {kind}. Choose another attribute.")
    if index == data.class_index:
        return data
    if data.class_index is not None and data.target.numbers_as_labels:
        data = _labels_as_numbers(data, data.class_index)
    return replace(_numbers_as_labels(data, index), class_index=index)


def with_default_class(data: Dataset) -> Dataset:
    """Choose the last column that could be a class, and note what was passed over."""
    names = [attribute.name for attribute in data.attributes]
    index = next((i for i in reversed(range(len(names))) if _could_be_class(data, i)), None)
    if index is None:
        return data
    notes = []
    if passed := names[index + 1 :]:
        notes.append(
            f"The class is “{names[index]}”, passing over {listed([f'“{name}”' for name in passed])}: text, dates, "
            "identifiers and mostly missing columns are not chosen."
        )
    if names[index].lower() not in _CLASS_LIKE_NAMES:
        notes += [
            f"The class is “{names[index]}”, though “{name}” sounds like one. Choose it if it is."
            for name in names
            if name.lower() in _CLASS_LIKE_NAMES
        ]
    return replace(with_class(data, names[index]), notes=(*data.notes, *notes))


def _could_be_class(data: Dataset, index: int) -> bool:
    attribute = data.attributes[index]
    return attribute.is_usable and attribute.kind is not Kind.DATE and 2 * data.missing(index).sum() <= len(data)


def _numbers_as_labels(data: Dataset, index: int) -> Dataset:
    attribute, column = data.attributes[index], data.columns[index]
    if attribute.kind is not Kind.NUMERIC or attribute.declared:
        return data
    is_known = ~np.isnan(column)
    known = column[is_known]
    numbers = np.unique(known)
    few = 0 < len(numbers) <= min(_MOST_NUMBERED_CLASSES, len(known) / _LEAST_ROWS_A_NUMBERED_CLASS)
    if not few or (numbers != numbers.round()).any():
        return data
    by_appearance = sorted(numbers, key=lambda number: np.argmax(known == number))
    codes = np.full(len(column), MISSING_CODE, np.int32)
    codes[is_known] = np.argsort(by_appearance)[np.searchsorted(numbers, known)]
    values = tuple(str(int(number)) for number in by_appearance)
    return data.with_column(index, replace(attribute, kind=Kind.NOMINAL, values=values, numbers_as_labels=True), codes)


def _labels_as_numbers(data: Dataset, index: int) -> Dataset:
    attribute = data.attributes[index]
    numbers = np.array([*map(float, attribute.values), np.nan])[data.columns[index]]
    return data.with_column(index, replace(attribute, kind=Kind.NUMERIC, values=(), numbers_as_labels=False), numbers)
