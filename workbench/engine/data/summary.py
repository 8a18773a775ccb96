"""Statistics and histograms of single attributes.

An index past the table's attributes stands for one of its words.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, pairwise

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.blocks import blocks, by_kind, clear_gaps, code_counts, map_blocks, row_counts, stacked
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.wording import date_text, number_text

_MOST_BARS = 30
# Edges stay within this, so that working them out cannot overflow. The outer bars take what lies beyond.
_FARTHEST = 1e300
# Counting a stretch of rows makes about this many arrays, which should all stay in the cache.
_TEMPORARIES = 4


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
    rows = np.diff(by_word.indptr)
    # With each count's rank in place of its row, a word's equal counts are duplicates, which SciPy merges.
    amounts = np.unique_counts(by_word.data).values
    ranks = np.searchsorted(amounts, by_word.data)
    different = type(by_word)((by_word.data, ranks, by_word.indptr), shape=(len(amounts), len(rows)))
    different.sum_duplicates()
    return list(zip(rows.tolist(), (np.diff(different.indptr) + (rows < len(data))).tolist(), strict=True))


def summarise(data: Dataset, index: int) -> Summary:
    return summaries(only_attributes(data, [index]), [0], Context())[0]


def summaries(data: Dataset, indexes: Sequence[int], context: Context) -> list[Summary]:
    """Of attributes, not of words."""
    ordered, nominal = by_kind(data, indexes)
    texts = [index for index in indexes if data.attributes[index].kind is Kind.TEXT]
    longest = max([len(data), *(len(data.attributes[index].values) for index in nominal)])
    parts = [
        *map_blocks(partial(_of_numbers, data), ordered, len(data), context),
        *map_blocks(partial(_of_labels, data), nominal, longest, context),
        *map_blocks(partial(_of_texts, data), texts, len(data), context),
    ]
    found = dict(zip((*ordered, *nominal, *texts), chain.from_iterable(parts), strict=True))
    return [found[index] for index in indexes]


def _of_texts(data: Dataset, block: Sequence[int]) -> list[Summary]:
    pairs = (column_at(data, index) for index in block)
    return [Summary(attribute, column.null_count, len(column.unique().drop_null())) for attribute, column in pairs]


def _of_labels(data: Dataset, block: Sequence[int]) -> list[Summary]:
    attributes = [data.attributes[index] for index in block]
    counts = code_counts(stacked(data, block), max(len(attribute.values) for attribute in attributes))
    return [
        Summary(attribute, own[0], distinct, value_counts=tuple(own[1 : 1 + len(attribute.values)]))
        for attribute, own, distinct in zip(
            attributes, counts.tolist(), row_counts(counts[:, 1:] > 0).tolist(), strict=True
        )
    ]


def _of_numbers(data: Dataset, block: Sequence[int]) -> list[Summary]:
    if not len(data):
        return [Summary(data.attributes[index], 0, 0) for index in block]
    rising = np.sort(stacked(data, block))
    known = rising == rising
    counts = row_counts(known)
    distinct = row_counts(rising[:, 1:] > rising[:, :-1]) + (counts > 0)
    places = np.array([0 * counts, (counts - 1) // 2, counts // 2, counts - 1])
    low, under_middle, over_middle, high = rising[np.arange(len(block)), places]
    # A power of two changes no digit, and keeps the squares of huge numbers from overflowing.
    unit = np.ldexp(0.5, np.frexp(np.fmax(np.fmax(-low, high), 0))[1])
    with np.errstate(all="ignore"):
        rising /= unit[:, None]
        clear_gaps(rising, known)
        mean = rising.sum(axis=1) / counts
        rising -= mean[:, None]
        clear_gaps(rising, known)
        deviation = np.where(counts > 1, np.sqrt(np.square(rising, out=rising).sum(axis=1) / (counts - 1)), np.nan)
        figures = (
            len(data) - counts,
            distinct,
            low,
            under_middle / 2 + over_middle / 2,
            high,
            unit * mean,
            unit * deviation,
        )
    attributes = [data.attributes[index] for index in block]
    return list(map(Summary, attributes, *(figure.tolist() for figure in figures)))


def value_text(attribute: Attribute, value: float) -> str:
    """A value of a numeric or date attribute."""
    return date_text(round(value)) if attribute.kind is Kind.DATE and math.isfinite(value) else number_text(value)


def histogram(data: Dataset, index: int) -> Histogram:
    """The bars of an attribute that is not text, each divided by class."""
    (attribute, column), edges = column_at(data, index), None
    bars_of: Callable[[np.ndarray], np.ndarray]
    if attribute.is_nominal:
        labels, bar_of_code = _value_bars(attribute, column)
        bars_of = bar_of_code.take
        codes = (frozenset(np.flatnonzero(bar_of_code == bar).tolist()) for bar in range(len(labels)))
        conditions = tuple(Condition(index, attribute, codes=in_bar) for in_bar in codes)
    else:
        edges = _round_edges(column, unit=86400 if attribute.kind is Kind.DATE else 1)
        texts = [value_text(attribute, edge) for edge in edges.tolist()]
        labels = tuple(f"{low} to under {high}" for low, high in pairwise(texts))
        bars_of = partial(_bars_between, edges)
        # The outer bars are open, since rounding can leave a value a hair beyond their edge.
        limits = list(pairwise([-math.inf, *edges[1:-1].tolist(), math.inf]))[: len(labels)]
        conditions = tuple(
            Condition(index, attribute, low=low, high=high, low_included=True, high_included=False)
            for low, high in limits
        )
    coloured = data.class_index is not None and data.target.is_nominal
    colours = len(data.target.values) + 1 if coloured else 1
    counts = np.zeros((len(labels) + 1) * colours, int)
    for rows in blocks(len(data), _TEMPORARIES):
        cells = (bars_of(column[rows]) + 1) * colours + (data.labels[rows] + 1 if coloured else 0)
        counts += np.bincount(cells, minlength=len(counts))
    return Histogram(labels, np.roll(counts.reshape(-1, colours)[1:], -1, axis=1), conditions, edges)


def _bars_between(edges: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's bar, or -1. The edges are evenly spaced, so arithmetic finds the nearest without a search."""
    known = values == values
    if len(edges) < 3:
        return known.astype(int) - 1
    nearest = values / (edges[2] - edges[1]) - (edges[1] / (edges[2] - edges[1]) - 1.5)
    inner = np.fmin(np.fmax(nearest, 1), len(edges) - 2).astype(int)
    return (inner + (values >= edges[inner])) * known - 1


def _value_bars(attribute: Attribute, codes: np.ndarray) -> tuple[tuple[str, ...], np.ndarray]:
    """The labels, and the bar of each code, with a last place for the missing one."""
    if len(attribute.values) <= _MOST_BARS:
        return attribute.values, np.append(np.arange(len(attribute.values)), -1)
    counts = code_counts(codes[None], len(attribute.values))[0, 1:]
    commonest = np.argsort(-counts, kind="stable")[: _MOST_BARS - 1]
    bar_of_code = np.append(np.full(len(counts), len(commonest)), -1)
    bar_of_code[commonest] = np.arange(len(commonest))
    labels = (*(attribute.values[code] for code in commonest), f"{len(counts) - len(commonest):,} others")
    return labels, bar_of_code


def _round_edges(values: np.ndarray, unit: float) -> np.ndarray:
    """Bar edges at multiples of 1, 2 or 5 times a power of ten."""
    if not (count := np.count_nonzero(values == values)):
        return np.zeros(1)
    low, high = np.clip([np.fmin.reduce(values), np.fmax.reduce(values)], -_FARTHEST, _FARTHEST) / unit
    wanted = max((high - low) / min(_MOST_BARS, max(6, 1.5 * math.sqrt(count))), abs(high) * 1e-12, 1 / _FARTHEST)
    if low == high or (wanted < 1 and _are_whole(values, unit)):
        wanted = max(wanted, 1)
    power = math.floor(math.log10(wanted))
    width = next(step * 10.0**power for step in (1, 2, 5, 10) if step * 10.0**power >= wanted)
    multiples = np.arange(math.floor(low / width + 1e-9), math.floor(high / width + 1e-9) + 2)
    return (multiples * width).round(max(0, -power)) * unit


def _are_whole(values: np.ndarray, unit: float) -> bool:
    parts = (values[rows] / unit for rows in blocks(len(values), _TEMPORARIES))
    return not any((np.floor(part) < part).any() for part in parts)
