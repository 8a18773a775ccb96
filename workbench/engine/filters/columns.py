"""Putting changed columns into a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from workbench.engine.data.attribute import Attribute
from workbench.engine.data.blocks import blocks, stacked
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset
from workbench.engine.errors import InputError

Made = tuple[Attribute, Column]


def spliced(data: Dataset, changes: Mapping[int, Sequence[Made]], added: Sequence[Made] = ()) -> Dataset:
    """The table with none, one or several columns in the place of some, and others at the end, before a last class."""
    made: list[Made] = []
    class_index = None
    for index, attribute in enumerate(data.attributes):
        if index == data.class_index:
            if index == len(data.attributes) - 1:
                made, added = [*made, *added], ()
            class_index = len(made) if changes.get(index, True) else None
        made += changes[index] if index in changes else [(attribute, data.columns[index])]
    made += added
    return replace(
        data, attributes=tuple(a for a, _ in made), columns=tuple(c for _, c in made), class_index=class_index
    )


def with_changed(data: Dataset, names: Sequence[str], change: Callable[[slice, np.ndarray], np.ndarray]) -> Dataset:
    """The table with the named columns changed. `change` gets a stretch of the names, and a line for each."""
    indexes, columns = [data.index(name) for name in names], [data.columns[i] for i in range(len(data.attributes))]
    for block in blocks(len(indexes), len(data)):
        lines = stacked(data, indexes[block])
        if (changed := change(block, lines)) is not lines:
            for index, column in zip(indexes[block], changed, strict=True):
                columns[index] = column
    return replace(data, columns=tuple(columns))


def check_room(rows: int, columns: int, remedy: str) -> None:
    """Refuse a table that would not fit in memory."""
    import psutil

    if 8 * rows * columns > psutil.virtual_memory().available / 2:
        raise InputError(f"There is not enough memory for {rows:,} rows of {columns:,} attributes. {remedy}")


def recoded(codes: np.ndarray, new_codes: Sequence[int] | np.ndarray) -> np.ndarray:
    """Each code's new code. Missing stays missing."""
    return np.append(np.asarray(new_codes, np.int32), np.int32(MISSING_CODE))[codes]


def finite(numbers: np.ndarray) -> np.ndarray:
    """The numbers, with missing for those that have overflowed."""
    overflowed = np.isinf(numbers)
    return np.where(overflowed, np.nan, numbers) if overflowed.any() else numbers


def codes_of_numbers(column: np.ndarray, numbers: Sequence[float] | np.ndarray) -> np.ndarray:
    """Each cell's place among the numbers, or missing."""
    order = np.argsort(numbers)
    rising = np.append(np.asarray(numbers, float)[order], np.nan)
    places = np.searchsorted(rising, column)
    return recoded(np.where(rising[places] == column, places, MISSING_CODE), order)
