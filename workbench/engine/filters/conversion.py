"""Turning cells into text, and text into cells."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column
from workbench.engine.errors import InputError

MOST_VALUES = 100_000


def texts_of(attribute: Attribute, column: Column) -> Any:
    """Any column as Arrow strings. A cell's text does not depend on the other cells."""
    import pyarrow.compute as pc

    from workbench.engine.data.writing.cells import TEXT, arrow_column, date_texts, number_texts

    if attribute.kind is Kind.NUMERIC:
        return number_texts(column)
    if attribute.kind is Kind.DATE:
        return pc.replace_substring_regex(date_texts(column, "us"), r"( 00:00:00)?\.000000$", "")
    return arrow_column(attribute, column).cast(TEXT)


def values_of(texts: Any, name: str) -> tuple[str, ...]:
    """The different texts in order of appearance, as the values of a nominal attribute."""
    different = texts.unique().drop_null()
    if len(different) > MOST_VALUES:
        raise InputError(
            f"“{name}” would have {len(different):,} different values, and the limit is {MOST_VALUES:,}. "
            "Discretise numbers, or turn text into words."
        )
    return tuple(different.to_pylist())


def codes_of(texts: Any, values: Sequence[str]) -> np.ndarray:
    """Each text's place among the values, or missing."""
    import pyarrow.compute as pc

    from workbench.engine.data.reading import arrays

    return arrays.to_numpy(pc.index_in(texts, arrays.strings(values)), np.int32, MISSING_CODE)


def typed_value(text: str, kind: Kind) -> float:
    """A number or a date that the user typed."""
    try:
        if kind is Kind.DATE:
            moment = datetime.fromisoformat(text.strip())
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    example = (
        "a date. Write it as 2024-03-09 or 2024-03-09 14:30" if kind is Kind.DATE else "a number. Write it as 1234.5"
    )
    raise InputError(f"“{text}” is not {example}.")
