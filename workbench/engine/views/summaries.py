"""Histograms, boxes, correlations and components, each from all the rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.summary import value_text
from workbench.engine.filters import FILTERS
from workbench.engine.filters.measures import mean_and_deviation, quantiles, standard_scores
from workbench.engine.filters.pca import Projection
from workbench.engine.filters.sampling import rows_by_class
from workbench.engine.views.variables import Axis, values_of

MOST_COMPONENTS = 10
_BARS, _MOST_BARS = 18, 100
_MOST_OUTLIERS = 40
_BLOCK = 50_000


def class_codes(data: Dataset) -> np.ndarray:
    """-1 for a row with no nominal class."""
    return data.labels if data.class_index is not None and data.target.is_nominal else np.full(len(data), -1)


def bar_heights(data: Dataset, axis: Axis) -> np.ndarray:
    """Weights in even steps along the axis: a line for the rows without a class, then one for each class."""
    bars = min(axis.steps, _MOST_BARS) or _BARS
    known, codes, (low, high) = np.isfinite(axis.places), class_codes(data) + 1, axis.range
    steps = ((axis.places[known] - low) / (high - low) * bars).astype(int).clip(0, bars - 1)
    return np.bincount(codes[known] * bars + steps, data.weights[known], (codes.max() + 1) * bars).reshape(-1, bars)


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    # Its class, or -1.
    code: int
    rows: np.ndarray


def class_groups(data: Dataset) -> list[Group]:
    """The rows of each class that has any, or of each quarter of a numeric class, or else all rows."""
    if data.class_index is None or not data.labelled.any():
        return [Group("All rows", -1, np.arange(len(data)))]
    if data.target.is_nominal:
        groups = [Group(data.target.values[code], code, rows) for code, rows in enumerate(rows_by_class(data)[1:])]
    else:
        cuts = np.unique(np.quantile(data.labels[data.labelled], (0.25, 0.5, 0.75, 1), method="lower"))
        parts = (np.flatnonzero((data.labels > a) & (data.labels <= b)) for a, b in pairwise((-np.inf, *cuts)))
        groups = [Group(_span_text(data, rows), -1, rows) for rows in parts]
    return [group for group in groups if len(group.rows)]


def _span_text(data: Dataset, rows: np.ndarray) -> str:
    ends = data.labels[rows].min(), data.labels[rows].max()
    return " to ".join(dict.fromkeys(value_text(data.target, end) for end in ends))


@dataclass(frozen=True, eq=False)
class Box:
    quartiles: np.ndarray
    # The furthest values within one and a half box lengths of the box, and some of those beyond, the extremes included.
    whiskers: tuple[float, float]
    outliers: np.ndarray


def boxes(data: Dataset, variable: int, groups: Sequence[Group]) -> list[Box | None]:
    """None for a group that has no value."""
    values = values_of(data, variable)
    counts = np.isfinite(values) & (data.weights > 0)
    known = (group.rows[counts[group.rows]] for group in groups)
    return [_box(values[rows], data.weights[rows]) if len(rows) else None for rows in known]


def _box(values: np.ndarray, weights: np.ndarray) -> Box:
    low, _, high = quartiles = quantiles(values, weights, (0.25, 0.5, 0.75))
    is_near = (values >= low - 1.5 * (high - low)) & (values <= high + 1.5 * (high - low))
    far = np.unique(values[~is_near])
    shown = np.linspace(0, len(far) - 1, min(len(far), _MOST_OUTLIERS)).round().astype(int)
    return Box(quartiles, (values[is_near].min(initial=low), values[is_near].max(initial=high)), far[shown])


def correlations(data: Dataset, chosen: Sequence[int], context: Context) -> np.ndarray:
    """Pearson's, for each pair from the rows that have both. It is NaN where either does not vary."""
    columns = [values_of(data, variable) for variable in chosen]
    scales = context.map(lambda c: mean_and_deviation(c, np.ones(len(c))), columns)
    totals = np.zeros((4, len(chosen), len(chosen)))
    for start in range(0, len(data), _BLOCK):
        context.progress(start / len(data), "Working out correlations")
        cells, weights = [column[start : start + _BLOCK] for column in columns], data.weights[start : start + _BLOCK]
        known = ~np.isnan(cells) * 1.0
        scores = np.array([standard_scores(c, mean, sd or 1) for c, (mean, sd) in zip(cells, scales, strict=True)])
        counted = (known * weights).T
        totals += known @ counted, scores @ counted, scores**2 @ counted, scores @ (scores * weights).T
    with np.errstate(invalid="ignore", divide="ignore"):
        means, squares, products = totals[1:] / totals[0]
        variances = np.where(squares - means**2 > 1e-12 * squares, squares - means**2, np.nan)
        return ((products - means * means.T) / np.sqrt(variances * variances.T)).clip(-1, 1)


def components(data: Dataset, standardize: bool, context: Context) -> Projection:
    """The first principal components of the numeric inputs."""
    pca = FILTERS["pca"]
    assert pca.fit is not None
    context.progress(0, "Finding the principal components")
    settings = FILTERS.settings(pca.spec(variance=100, most=MOST_COMPONENTS, standardize=standardize))
    projection = pca.fit(data, settings, context)
    assert isinstance(projection, Projection)
    return projection
