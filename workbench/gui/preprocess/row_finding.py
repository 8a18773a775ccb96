"""Which rows the data table lists."""

import math
import re

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.blocks import blocks, stacked
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.errors import InputError
from workbench.engine.filters.formula import rows_where, written_name, written_text
from workbench.engine.wording import date_text
from workbench.gui.widgets.rows import Extra

_COMPARISON = re.compile(r"[<>=(]")
_MOST_WORDS_LISTED = 30


def find_rows(data: Dataset, query: str, context: Context) -> tuple[np.ndarray, bool]:
    """Which rows meet a condition, or else hold some text or number, and whether the query was a condition."""
    try:
        return rows_where(data, query), True
    except InputError:
        found = _rows_holding(data, query, context)
        if _COMPARISON.search(query) and not found.any():
            raise
        return found, False


def formula_of(bar: Condition) -> str:
    """The condition of a bar as a step takes it, or nothing if it would be very long or leave out no value."""
    name, attribute = written_name(bar.attribute.name), bar.attribute
    if bar.missing:
        return f"{name} is missing"
    if attribute.is_nominal:
        return f"{name} = {written_text(attribute.values[min(bar.codes)])}" if len(bar.codes) == 1 else ""

    def written(limit: float) -> str:
        return written_text(date_text(limit)) if attribute.kind is Kind.DATE else repr(limit).removesuffix(".0")

    limits = ((">=", bar.low), ("<", bar.high))
    return " and ".join(f"{name} {sign} {written(limit)}" for sign, limit in limits if math.isfinite(limit))


def _rows_holding(data: Dataset, text: str, context: Context) -> np.ndarray:
    import pyarrow.compute as pc

    from workbench.engine.data.reading import arrays

    found, wanted = np.zeros(len(data), bool), text.casefold()
    try:
        number = float(text)
    except ValueError:
        number = np.nan
    for index, attribute in enumerate(data.attributes):
        context.check()
        column = data.columns[index]
        if attribute.kind is Kind.TEXT:
            found |= arrays.flags(pc.match_substring(column, text, ignore_case=True))
        elif attribute.is_nominal:
            found |= np.array([*(wanted in value.casefold() for value in attribute.values), False])[column]
    numeric = [i for i, a in enumerate(data.attributes) if a.kind is Kind.NUMERIC and not math.isnan(number)]
    for block in blocks(len(numeric), len(data)):
        context.check()
        found |= (stacked(data, numeric[block]) == number).any(axis=0)
    if data.words and (places := [i for i, word in enumerate(data.words.attributes) if word.name.casefold() == wanted]):
        found |= data.words.counts[:, places].toarray().any(axis=1)
    return found


def words_column(data: Dataset, rows: np.ndarray) -> list[Extra]:
    """One column that lists each row's words, in place of thousands that are nearly all zero."""
    if (words := data.words) is None:
        return []
    starts = words.counts.indptr

    def text(key: int) -> str:
        row = key % len(data)
        span = slice(starts[row], min(starts[row + 1], starts[row] + _MOST_WORDS_LISTED))
        pairs = zip(words.counts.indices[span].tolist(), words.counts.data[span].tolist(), strict=True)
        listed = (words.attributes[word].name + ("" if count == 1 else f" ({count:.3g})") for word, count in pairs)
        return ", ".join(listed) + (", …" if span.stop < starts[row + 1] else "")

    # The key sorts by the number of words, and leads back to the row.
    return [Extra("Words", np.diff(starts)[rows].astype(np.int64) * len(data) + rows, text, is_text=True)]
