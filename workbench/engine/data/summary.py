"""Statistics and histograms of single attributes.

An index past the table's attributes stands for one of its words.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.wording import date_text, number_text

_MOST_BARS = 30


@dataclass(frozen=True)
class Summary:
    """Counts are of rows, and statistics are over the known values; neither uses weights."""

    attribute: Attribute
    missing: int
    distinct: int
    minimum: float = math.nan
    median: float = math.nan
    maximum: float = math.nan
    mean: float = math.nan
    deviation: float = math.nan
    value_counts: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Histogram:
    # One label a bar: a value, or a range.
    labels: tuple[str, ...]
    # Bars by classes, with a last column for the rows that have no class to colour them by.
    counts: np.ndarray
    # What puts a row in each bar.
    conditions: tuple[Condition, ...]
    # For numbers and dates: where the bars start, and where the last ends.
    edges: np.ndarray | None = None


def attributes_and_words(data: Dataset) -> tuple[Attribute, ...]:
    return data.attributes + (data.words.attributes if data.words else ())


def column_at(data: Dataset, index: int) -> tuple[Attribute, Column]:
    word = index - len(data.attributes)
    if data.words and word >= 0:
        return data.words.attributes[word], data.input_values(len(data.inputs) + word)
    return data.attributes[index], data.columns[index]


def only_attributes(data: Dataset, indexes: Sequence[int]) -> Dataset:
    """The same rows with just these columns, words among them made dense."""
    pairs = [column_at(data, index) for index in indexes]
    return replace(
        data,
        attributes=tuple(attribute for attribute, _ in pairs),
        columns=tuple(column for _, column in pairs),
        class_index=indexes.index(data.class_index) if data.class_index in indexes else None,
        words=None,
    )


def rows_meeting(data: Dataset, condition: Condition) -> np.ndarray:
    """Which rows meet the condition of a bar, or lack a value."""
    if condition.index >= len(data.attributes):
        return condition.holds(column_at(data, condition.index)[1])
    return data.missing(condition.index) if condition.missing else condition.holds(data.numbers(condition.index))


def word_summaries(data: Dataset) -> list[tuple[int, int]]:
    """For each word, the rows that have it and its number of different counts, without making its column dense."""
    if data.words is None:
        return []
    by_word = data.words.counts.tocsc()
    by_word.eliminate_zeros()
    spans = pairwise(by_word.indptr.tolist())
    return [(b - a, len(np.unique(by_word.data[a:b])) + (b - a < len(data))) for a, b in spans]


def summarise(data: Dataset, index: int) -> Summary:
    attribute, column = column_at(data, index)
    if attribute.kind is Kind.TEXT:
        return Summary(attribute, column.null_count, len(column.drop_null().unique()))
    if attribute.is_nominal:
        missing, *counts = np.bincount(column + 1, minlength=len(attribute.values) + 1).tolist()
        return Summary(attribute, missing, sum(count > 0 for count in counts), value_counts=tuple(counts))
    known = np.sort(column[~np.isnan(column)])
    if not len(known):
        return Summary(attribute, len(column), 0)
    # A power of two changes no digit, and keeps the squares of huge numbers from overflowing.
    unit = math.ldexp(0.5, math.frexp(max(-known[0], known[-1]))[1])
    scaled = known / unit
    return Summary(
        attribute,
        missing=len(column) - len(known),
        distinct=1 + int(np.count_nonzero(known[1:] != known[:-1])),
        minimum=float(known[0]),
        median=float(known[(len(known) - 1) // 2] / 2 + known[len(known) // 2] / 2),
        maximum=float(known[-1]),
        mean=unit * float(scaled.mean()),
        deviation=unit * float(scaled.std(ddof=1)) if len(known) > 1 else math.nan,
    )


def value_text(attribute: Attribute, value: float) -> str:
    """A value of a numeric or date attribute."""
    return date_text(round(value)) if attribute.kind is Kind.DATE and math.isfinite(value) else number_text(value)


def histogram(data: Dataset, index: int) -> Histogram:
    """The bars of an attribute that is not text, each divided by class."""
    (attribute, column), edges = column_at(data, index), None
    if attribute.is_nominal:
        labels, bar_of_code = _value_bars(attribute, column)
        bars = bar_of_code[column]
        codes = (frozenset(np.flatnonzero(bar_of_code == bar).tolist()) for bar in range(len(labels)))
        conditions = tuple(Condition(index, attribute, codes=in_bar) for in_bar in codes)
    else:
        edges = _round_edges(column[~np.isnan(column)], unit=86400 if attribute.kind is Kind.DATE else 1)
        texts = [value_text(attribute, edge) for edge in edges.tolist()]
        labels = tuple(f"{low} to under {high}" for low, high in pairwise(texts))
        bars = np.where(np.isnan(column), -1, np.searchsorted(edges[1:-1], column, side="right"))
        # The outer bars are open, since rounding can leave a value a hair beyond their edge.
        limits = list(pairwise([-math.inf, *edges[1:-1].tolist(), math.inf]))[: len(labels)]
        conditions = tuple(
            Condition(index, attribute, low=low, high=high, low_included=True, high_included=False)
            for low, high in limits
        )
    coloured = data.class_index is not None and data.target.is_nominal
    colours = len(data.target.values) + 1 if coloured else 1
    cells = (bars + 1) * colours + (data.labels % colours if coloured else 0)
    counts = np.bincount(cells, minlength=(len(labels) + 1) * colours).reshape(-1, colours)[1:]
    return Histogram(labels, counts, conditions, edges)


def _value_bars(attribute: Attribute, codes: np.ndarray) -> tuple[tuple[str, ...], np.ndarray]:
    """The labels, and the bar of each code, with a last place for the missing one."""
    if len(attribute.values) <= _MOST_BARS:
        return attribute.values, np.append(np.arange(len(attribute.values)), -1)
    counts = np.bincount(codes + 1, minlength=len(attribute.values) + 1)[1:]
    commonest = np.argsort(-counts, kind="stable")[: _MOST_BARS - 1]
    bar_of_code = np.append(np.full(len(counts), len(commonest)), -1)
    bar_of_code[commonest] = np.arange(len(commonest))
    labels = (*(attribute.values[code] for code in commonest), f"{len(counts) - len(commonest):,} others")
    return labels, bar_of_code


def _round_edges(known: np.ndarray, unit: float) -> np.ndarray:
    """Bar edges at multiples of 1, 2 or 5 times a power of ten."""
    if not len(known):
        return np.zeros(1)
    low, high = known.min() / unit, known.max() / unit
    wanted = max((high - low) / min(_MOST_BARS, max(6, 1.5 * math.sqrt(len(known)))), abs(high) * 1e-12)
    if low == high or (wanted < 1 and not (known % unit).any()):
        wanted = max(wanted, 1)
    power = math.floor(math.log10(wanted))
    width = next(step * 10.0**power for step in (1, 2, 5, 10) if step * 10.0**power >= wanted)
    multiples = np.arange(math.floor(low / width + 1e-9), math.floor(high / width + 1e-9) + 2)
    return (multiples * width).round(max(0, -power)) * unit
