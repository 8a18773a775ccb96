"""Statistics in which each row counts by its weight, of one column or of a block with a line for each.

Missing values are skipped.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.blocks import clear_gaps, code_counts, map_blocks, row_counts, stacked
from workbench.engine.data.dataset import Dataset

Measure = Callable[[np.ndarray, np.ndarray], Sequence[np.ndarray] | np.ndarray]


def weighty_rows(data: Dataset) -> np.ndarray | slice:
    return slice(None) if data.weights.all() else np.flatnonzero(data.weights)


def measured(measure: Measure, data: Dataset, indexes: Sequence[int], context: Context) -> np.ndarray:
    """A line for each of the measure's answers, with an item for each of these numbers or dates."""
    rows = weighty_rows(data)
    weights = data.weights[rows]
    found = map_blocks(lambda block: measure(stacked(data, block, rows), weights), indexes, len(data), context)
    return np.concatenate(found or [measure(np.empty((0, len(weights))), weights)], axis=-1)


def extremes(values: np.ndarray, weights: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The lowest and the highest. Both are NaN without values."""
    return np.fmin.reduce(values, axis=-1, initial=np.nan), np.fmax.reduce(values, axis=-1, initial=np.nan)


class _Averaged(NamedTuple):
    """In units of the largest value no sum can overflow, and a power of two changes no digit."""

    unit: np.ndarray
    # The values in that unit with 0 for a gap, which are known if not all are, their weight, and their mean.
    scaled: np.ndarray
    known: np.ndarray | None
    total: np.ndarray
    mean: np.ndarray
    low: np.ndarray
    varies: np.ndarray


def _averaged(values: np.ndarray, weights: np.ndarray) -> _Averaged:
    low, high = extremes(values)
    unit = np.ldexp(0.5, np.frexp(np.nan_to_num(np.maximum(-low, high)))[1])
    scaled, known = values / unit[..., None], values == values
    total = weights.sum()
    if has_gaps := not known.all():
        clear_gaps(scaled, known)
        total = row_counts(known) if (weights == 1).all() else np.einsum("...i,i", known, weights)
    total = np.where(total > 0, total, 1)
    mean = np.einsum("...i,i", scaled, weights) / total
    return _Averaged(unit, scaled, known if has_gaps else None, total, mean, low, low < high)


def mean_of(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """NaN without values."""
    found = _averaged(values, weights)
    return np.where(found.varies, found.mean * found.unit, found.low)


def mean_and_deviation(values: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The deviation is a sample's, as in Weka. Both are 0 without values."""
    unit, scaled, known, total, mean, low, varies = _averaged(values, weights)
    scaled -= mean[..., None]
    if known is not None:
        clear_gaps(scaled, known)
    variance = np.einsum("...i,...i,i", scaled, scaled, weights) / np.where(total > 1, total - 1, total)
    with np.errstate(over="ignore"):
        return np.where(varies, mean * unit, np.nan_to_num(low)), np.where(varies, np.sqrt(variance) * unit, 0.0)


def quantiles(values: np.ndarray, weights: np.ndarray, shares: tuple[float, ...]) -> np.ndarray:
    """An item or a line for each share, with NaN without values. As in a spreadsheet, unless the weights differ."""
    if not values.size:
        return np.full((len(shares), *values.shape[:-1]), np.nan)
    if (weights == weights[0]).all():
        return _interpolated(np.sort(values), np.array(shares))
    if values.ndim > 1:
        return np.array([quantiles(line, weights, shares) for line in values]).T
    if not (known := values == values).all():
        return quantiles(values[known], weights[known], shares)
    return np.quantile(values, shares, weights=weights, method="inverted_cdf")


def _interpolated(rising: np.ndarray, shares: np.ndarray) -> np.ndarray:
    last = np.maximum(row_counts(rising == rising)[..., None] - 1, 0)
    part, whole = np.modf(last * shares)
    # Halves cannot overflow.
    low, high = (np.take_along_axis(rising, at.astype(int), -1) / 2 for at in (whole, np.minimum(whole + 1, last)))
    return 2 * np.where(part < 0.5, low + (high - low) * part, high - (high - low) * (1 - part)).T


def value_weights(data: Dataset, indexes: Sequence[int], context: Context) -> list[np.ndarray]:
    """For each of these nominal attributes, the weight of each value."""
    sizes = {index: len(data.attributes[index].values) for index in indexes}
    weights = None if (data.weights == 1).all() else data.weights

    def weigh(block: Sequence[int]) -> list[np.ndarray]:
        totals = code_counts(stacked(data, block), max(sizes[index] for index in block), weights)
        return [line[1 : 1 + sizes[index]] for index, line in zip(block, totals, strict=True)]

    return [own for part in map_blocks(weigh, indexes, max([len(data), *sizes.values()]), context) for own in part]


def standard_scores(values: np.ndarray, centres: np.ndarray | float, spreads: np.ndarray | float) -> np.ndarray:
    """The values in standard units, with a missing one at the centre."""
    with np.errstate(over="ignore", invalid="ignore"):
        scores = values - np.asarray(centres)[..., None]
        scores /= np.asarray(spreads)[..., None]
    if not (known := np.isfinite(scores)).all():
        clear_gaps(scores, known)
    return scores
