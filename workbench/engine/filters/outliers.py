"""Leaving unusual rows out of training."""

from collections.abc import Sequence

import numpy as np

from workbench.engine import workers
from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.blocks import map_blocks, row_counts, stacked
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.choosing import NUMBERS, attributes_parameter, chosen_inputs, named
from workbench.engine.filters.filter import Filter, Group, Timing
from workbench.engine.filters.measures import mean_and_deviation, measured, quantiles, standard_scores, weighty_rows
from workbench.engine.filters.sampling import rows_by_class

_ALL = "all numeric inputs"
# The SVM's time grows with the square of its rows, so it learns the boundary from a sample.
_MOST_SVM_ROWS = 2000
# Among fewer rows than this, nothing can be called unusual.
_LEAST_ROWS = 5
_ROWS_AT_ONCE = 5000


def _beyond_fences(data: Dataset, chosen: list[int], settings: Settings, context: Context) -> np.ndarray:
    rows = weighty_rows(data)

    def outside(block: Sequence[int]) -> np.ndarray:
        lines = stacked(data, block)
        counted = lines[:, rows]
        low, high = quantiles(counted, data.weights[rows], (0.25, 0.75))[..., None]
        # Where most rows share a value, as in a column of 0 and 1, every other value would be an outlier.
        is_judged = (low < high) & (row_counts(counted == counted)[:, None] >= _LEAST_ROWS)
        with np.errstate(over="ignore"):
            reach = np.where(is_judged, settings["factor"] * (high - low), np.inf)
            return np.flatnonzero(((lines < low - reach) | (lines > high + reach)).any(axis=0))

    unusual = np.zeros(len(data), bool)
    unusual[np.concatenate(map_blocks(outside, chosen, len(data), context))] = True
    return unusual


def support_vectors(points: np.ndarray, weights: np.ndarray, share: float) -> tuple[np.ndarray, np.ndarray]:
    """Which points they are, and how much each counts."""
    from sklearn.svm import OneClassSVM

    svm = OneClassSVM(nu=share, gamma=1 / points.shape[1]).fit(points, sample_weight=weights / weights.mean())
    return svm.support_, svm.dual_coef_[0]


def _beyond_boundary(data: Dataset, chosen: list[int], settings: Settings, context: Context) -> np.ndarray:
    scales = measured(mean_and_deviation, data, chosen, context)
    varying, scales = np.compress(scales[1] > 0, chosen).tolist(), scales[:, scales[1] > 0]
    share, unusual = settings["percent"] / 100, np.zeros(len(data), bool)
    count = int(round(share * len(data), 6))
    if not (varying and count and data.weights.any()):
        return unusual

    def points(rows: np.ndarray | slice) -> np.ndarray:
        return standard_scores(stacked(data, varying, rows), *scales).T

    sample = np.sort(np.random.default_rng(context.seed).permutation(np.flatnonzero(data.weights))[:_MOST_SVM_ROWS])
    support, weights = workers.call(context, support_vectors, points(sample), data.weights[sample], share)
    vectors = points(sample[support])

    def heights(start: int) -> np.ndarray:
        part = points(slice(start, start + _ROWS_AT_ONCE))
        closeness = 2 * part @ vectors.T - (part**2).sum(axis=1)[:, None] - (vectors**2).sum(axis=1)
        return np.exp(closeness / len(varying)) @ weights

    height = np.concatenate(context.map(heights, range(0, len(data), _ROWS_AT_ONCE)))
    # A lone point can hold itself up as far as the boundary, so each is judged by the others alone.
    height[sample[support]] -= weights
    unusual[np.argsort(height, kind="stable")[:count]] = True
    return unusual


def _remove_outliers(data: Dataset, settings: Settings, context: Context) -> Dataset:
    chosen = chosen_inputs(data, settings, NUMBERS)
    judge = _beyond_fences if settings["method"] == "iqr" else _beyond_boundary
    kept = np.ones(len(data), bool)
    for rows in rows_by_class(data) if settings["by_class"] else [np.arange(len(data))]:
        if chosen and len(rows) >= _LEAST_ROWS:
            kept[rows] = ~judge(data if len(rows) == len(data) else data.take(rows), chosen, settings, context)
    return data.take(np.flatnonzero(kept))


def _describe(settings: Settings) -> str:
    how = f"{settings['factor']:g} × the interquartile range"
    how = how if settings["method"] == "iqr" else f"one-class SVM, {settings['percent']:g}%"
    return f"Remove outliers in {named(settings, _ALL)} ({how}{', within each class' * settings['by_class']})"


FILTERS = (
    Filter(
        name="remove-outliers",
        title="Remove outliers",
        summary="Leaves rows with unusual numbers out of training. Test rows all stay.",
        parameters=(
            attributes_parameter("The attributes by which rows are judged.", NUMBERS, _ALL),
            Parameter(
                "method",
                "Method",
                "iqr",
                "Judge each attribute by its interquartile range, or all together by a one-class SVM.",
                choices=("iqr", "svm"),
            ),
            Parameter(
                "factor",
                "Ranges beyond the quartiles",
                3.0,
                "How far out a value may lie. A box plot's whiskers reach 1.5.",
                low=0.1,
                high=100,
                step=0.5,
                only_if=("method", ("iqr",)),
            ),
            Parameter(
                "percent",
                "Rows to remove (%)",
                5.0,
                "This share of the rows is left out.",
                low=0.1,
                high=50,
                only_if=("method", ("svm",)),
            ),
            Parameter(
                "by_class",
                "Judge within each class",
                True,
                "Otherwise a rare class that differs from the rest can be removed altogether.",
            ),
        ),
        timing=Timing.TRAINING_ONLY,
        group=Group.TRAINING_ONLY,
        describe=_describe,
        change_rows=_remove_outliers,
    ),
)
