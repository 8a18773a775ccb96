"""Principal components."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from workbench.engine import workers
from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.blocks import blocks, stacked
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.choosing import (
    NUMBERS,
    all_names,
    attributes_parameter,
    chosen_inputs,
    free_names,
    named,
    names_at,
)
from workbench.engine.filters.columns import spliced
from workbench.engine.filters.filter import Filter, Group, Timing, Transform
from workbench.engine.filters.measures import mean_and_deviation, measured, standard_scores

_ALL = "all numeric inputs"
_MOST_DIMENSIONS = 10_000
# More multiplications or dimensions than this would keep Stop waiting, so they go to a worker.
_QUICK_WORK, _MANY_DIMENSIONS = 2e9, 500
# Fewer rows at a time would make the products slow.
_LEAST_ROWS_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class Projection(Transform):
    names: tuple[str, ...]
    centres: np.ndarray
    spreads: np.ndarray
    new_names: tuple[str, ...]
    # A line for each component, and the share of the variance that it holds.
    loadings: np.ndarray
    variance_shares: np.ndarray

    def apply(self, data: Dataset) -> Dataset:
        places = [data.index(name) for name in self.names]
        components = np.empty((len(self.new_names), len(data)))
        for rows, scores in _scores(data, places, self.centres, self.spreads):
            np.matmul(self.loadings, scores, out=components[:, rows])
        attributes = (Attribute(name, Kind.NUMERIC, declared=True) for name in self.new_names)
        return spliced(data, dict.fromkeys(places, ()) | {places[0]: tuple(zip(attributes, components, strict=True))})

    def needs(self, outputs: frozenset[str]) -> frozenset[str]:
        used = self.loadings[[name in outputs for name in self.new_names]].any(axis=0)
        return outputs.difference(self.new_names).union(self.names[place] for place in np.flatnonzero(used))


def _scores(
    data: Dataset, places: list[int], centres: np.ndarray, spreads: np.ndarray
) -> Iterator[tuple[slice, np.ndarray]]:
    """Stretches of rows and their standard scores, a line for each attribute."""
    for rows in blocks(len(data), len(places), least=_LEAST_ROWS_AT_ONCE):
        yield rows, standard_scores(stacked(data, places, rows), centres, spreads)


def principal_axes(products: np.ndarray, /, share: float, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The loadings and variance shares of the first components, from the products of every two attributes."""
    size = len(products)
    if size >= _MANY_DIMENSIONS and 5 * most <= size:
        from scipy.linalg import eigh

        variances, vectors = eigh(products, subset_by_index=(size - most, size - 1))
    else:
        variances, vectors = np.linalg.eigh(products)
    shares = variances[::-1] / np.trace(products)
    count = min(int(np.searchsorted(np.cumsum(shares), share - 1e-12)) + 1, int((shares > 1e-12).sum()), most)
    return np.ascontiguousarray(vectors.T[::-1][:count]), shares[:count]


def principal_axes_of_few_rows(scores: np.ndarray, /, share: float, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The same by way of the products of every two rows, which are fewer."""
    mixtures, shares = principal_axes(scores.T @ scores, share, most)
    axes = mixtures @ scores.T
    axes /= np.sqrt(np.einsum("ij,ij->i", axes, axes))[:, None]
    return axes, shares


def _point_one_way(axes: np.ndarray) -> None:
    """Either direction would do, so the largest loading is made positive: the first, if rounding alone differs."""
    for block in blocks(*axes.shape):
        largest = np.abs(axes[block]).round(10).argmax(axis=1, keepdims=True)
        axes[block] *= np.sign(np.take_along_axis(axes[block], largest, 1))


def _fit(data: Dataset, settings: Settings, context: Context) -> Transform:
    chosen = chosen_inputs(data, settings, NUMBERS)
    smaller = min(len(chosen), len(data))
    if smaller > _MOST_DIMENSIONS:
        raise InputError(f"PCA takes up to {_MOST_DIMENSIONS:,} attributes of a table this long. Choose fewer.")
    centres, deviations = measured(mean_and_deviation, data, chosen, context)
    if not deviations.any():
        raise InputError("PCA needs a numeric input whose values differ. The one-hot step makes numbers of labels.")
    spreads = np.where(deviations > 0, deviations, 1.0) if settings["standardize"] else np.ones(len(chosen))
    # A common factor changes no axis, and keeps the squares of huge numbers finite.
    factors = np.sqrt(data.weights) / (deviations / spreads).max()

    def weighted() -> Iterator[np.ndarray]:
        for rows, scores in _scores(data, chosen, centres, spreads):
            context.check()
            yield np.multiply(scores, factors[rows], out=scores)

    if len(chosen) > len(data):
        find, matrix = principal_axes_of_few_rows, np.hstack(list(weighted()))
    else:
        find, matrix = principal_axes, reduce(iadd, (scores @ scores.T for scores in weighted()))
    job = (matrix, settings["variance"] / 100, settings["most"] or smaller)
    is_quick = matrix.size * smaller < _QUICK_WORK and smaller < _MANY_DIMENSIONS
    loadings, shares = find(*job) if is_quick else workers.call(context, find, *job)
    _point_one_way(loadings)
    loadings[:, deviations == 0] = 0
    new_names = free_names((f"PC{number + 1}" for number in range(len(shares))), all_names(data))
    return Projection(names_at(data, chosen), centres, spreads, new_names, loadings, shares)


def _describe(settings: Settings) -> str:
    limit = f", at most {settings['most']}" if settings["most"] else ""
    return f"Replace {named(settings, _ALL)} by principal components ({settings['variance']:g}% of the variance{limit})"


FILTERS = (
    Filter(
        name="pca",
        aliases=("PrincipalComponents",),
        title="Principal components (PCA)",
        summary="Replaces numeric attributes by a few unrelated mixtures that hold most of their variance.",
        parameters=(
            attributes_parameter("The attributes to mix. A missing value counts as the mean.", NUMBERS, _ALL),
            Parameter(
                "variance",
                "Variance kept (%)",
                95.0,
                "Components are added until they hold this much.",
                low=1,
                high=100,
            ),
            Parameter(
                "most",
                "Most components",
                0,
                "Stop at this many components.",
                low=0,
                high=_MOST_DIMENSIONS,
                lowest_means="no limit",
            ),
            Parameter(
                "standardize", "Standardise first", True, "Gives each attribute the same say, whatever its units."
            ),
        ),
        timing=Timing.LEARNED,
        group=Group.LEARNED,
        describe=_describe,
        fit=_fit,
    ),
)
