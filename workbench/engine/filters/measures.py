"""Statistics of a column in which each row counts by its weight."""

import math

import numpy as np

from workbench.engine.data.dataset import Dataset


def known_cells(data: Dataset, index: int) -> tuple[np.ndarray, np.ndarray]:
    """The values and the weights of the rows that have both."""
    counts = ~data.missing(index) & (data.weights > 0)
    return (data.columns[index], data.weights) if counts.all() else (data.columns[index][counts], data.weights[counts])


def mean_and_deviation(values: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    """The deviation is a sample's, as in Weka. Both are 0 without values."""
    low, high = (values.min(), values.max()) if len(values) else (0.0, 0.0)
    if low == high:
        return float(low), 0.0
    # In units of the largest value no sum can overflow, and a power of two changes no digit.
    unit = 2.0 ** (math.frexp(max(-low, high))[1] - 1)
    scaled, total = values / unit, weights.sum()
    mean = np.einsum("i,i", scaled, weights) / total
    scaled -= mean
    variance = np.einsum("i,i,i", scaled, scaled, weights) / (total - 1 if total > 1 else total)
    return float(mean) * unit, math.sqrt(variance) * unit


def quantiles(values: np.ndarray, weights: np.ndarray, shares: tuple[float, ...]) -> np.ndarray:
    """Interpolated as in a spreadsheet, unless the weights differ."""
    if (weights == weights[0]).all():
        return 2 * np.quantile(values / 2, shares)
    return np.quantile(values, shares, weights=weights, method="inverted_cdf")


def value_weights(data: Dataset, index: int) -> np.ndarray:
    """The weight of each value of a nominal attribute."""
    return np.bincount(data.columns[index] + 1, data.weights, len(data.attributes[index].values) + 1)[1:]


def standard_scores(column: np.ndarray, centre: float, spread: float) -> np.ndarray:
    """The column in standard units, with a missing value at the centre."""
    with np.errstate(over="ignore"):
        return np.nan_to_num((column - centre) / spread, copy=False, posinf=0.0, neginf=0.0)
