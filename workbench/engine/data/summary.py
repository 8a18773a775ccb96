"""Statistics and histograms of single attributes."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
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
    # The bar of each row, or -1.
    bar_of_row: np.ndarray
    # For numbers and dates: where the bars start, and where the last ends.
    edges: np.ndarray | None = None


def summarise(data: Dataset, index: int) -> Summary:
    attribute, column = data.attributes[index], data.columns[index]
    if attribute.kind is Kind.TEXT:
        return Summary(attribute, column.null_count, len(column.drop_null().unique()))
    if attribute.is_nominal:
        missing, *counts = np.bincount(column + 1, minlength=len(attribute.values) + 1).tolist()
        return Summary(attribute, missing, sum(count > 0 for count in counts), value_counts=tuple(counts))
    known = np.sort(column[~np.isnan(column)])
    if not len(known):
        return Summary(attribute, len(column), 0)
    return Summary(
        attribute,
        missing=len(column) - len(known),
        distinct=1 + int(np.count_nonzero(known[1:] != known[:-1])),
        minimum=float(known[0]),
        median=float(known[(len(known) - 1) // 2] / 2 + known[len(known) // 2] / 2),
        maximum=float(known[-1]),
        mean=float(known.mean()),
        deviation=float(known.std(ddof=1)) if len(known) > 1 else math.nan,
    )


def value_text(attribute: Attribute, value: float) -> str:
    """A value of a numeric or date attribute."""
    return date_text(round(value)) if attribute.kind is Kind.DATE and math.isfinite(value) else number_text(value)


def histogram(data: Dataset, index: int) -> Histogram:
    """The bars of an attribute that is not text, each divided by class."""
    attribute, column, edges = data.attributes[index], data.columns[index], None
    if attribute.is_nominal:
        labels, bars = _value_bars(attribute, column)
    else:
        edges = _round_edges(column[~np.isnan(column)], unit=86400 if attribute.kind is Kind.DATE else 1)
        labels = tuple(f"{value_text(attribute, a)} to under {value_text(attribute, b)}" for a, b in pairwise(edges))
        bars = np.where(np.isnan(column), -1, np.searchsorted(edges[1:-1], column, side="right"))
    coloured = data.class_index is not None and data.target.is_nominal
    colours = len(data.target.values) + 1 if coloured else 1
    cells = (bars + 1) * colours + (data.labels % colours if coloured else 0)
    counts = np.bincount(cells, minlength=(len(labels) + 1) * colours).reshape(-1, colours)[1:]
    return Histogram(labels, counts, bars, edges)


def _value_bars(attribute: Attribute, codes: np.ndarray) -> tuple[tuple[str, ...], np.ndarray]:
    if len(attribute.values) <= _MOST_BARS:
        return attribute.values, codes
    counts = np.bincount(codes + 1, minlength=len(attribute.values) + 1)[1:]
    commonest = np.argsort(-counts, kind="stable")[: _MOST_BARS - 1]
    bar_of_code = np.append(np.full(len(counts), len(commonest)), -1)
    bar_of_code[commonest] = np.arange(len(commonest))
    labels = (*(attribute.values[code] for code in commonest), f"{len(counts) - len(commonest):,} others")
    return labels, bar_of_code[codes]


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
