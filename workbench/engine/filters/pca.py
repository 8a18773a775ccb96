"""Principal components."""

from dataclasses import dataclass

import numpy as np

from workbench.engine import workers
from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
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
from workbench.engine.filters.measures import known_cells, mean_and_deviation, standard_scores

_ALL = "all numeric inputs"
_MOST_DIMENSIONS = 10_000
# More multiplications than this would keep Stop waiting, so they go to a worker.
_QUICK_WORK = 2e9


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
        components = self.loadings @ _scores(data, places, self.centres, self.spreads)
        attributes = (Attribute(name, Kind.NUMERIC, declared=True) for name in self.new_names)
        return spliced(data, dict.fromkeys(places, ()) | {places[0]: tuple(zip(attributes, components, strict=True))})

    def needs(self, outputs: frozenset[str]) -> frozenset[str]:
        used = self.loadings[[name in outputs for name in self.new_names]].any(axis=0)
        return outputs.difference(self.new_names).union(self.names[place] for place in np.flatnonzero(used))


def _scores(data: Dataset, places: list[int], centres: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    scores = np.empty((len(places), len(data)))
    for line, index, centre, spread in zip(scores, places, centres, spreads, strict=True):
        line[:] = standard_scores(data.columns[index], centre, spread)
    return scores


def principal_axes(scores: np.ndarray, share: float, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The loadings and variance shares of the first components, by way of the smaller of the two square products."""
    is_wide = scores.shape[0] > scores.shape[1]
    variances, vectors = np.linalg.eigh(scores.T @ scores if is_wide else scores @ scores.T)
    shares = variances[::-1] / variances.sum()
    count = min(int(np.searchsorted(np.cumsum(shares), share - 1e-12)) + 1, int((shares > 1e-12).sum()), most)
    axes = np.ascontiguousarray(vectors.T[::-1][:count])
    if is_wide:
        axes = axes @ scores.T
        axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    # Either direction would do, so the largest loading is made positive: the first of them, if rounding alone differs.
    signs = np.sign(axes[np.arange(count), np.abs(axes).round(10).argmax(axis=1)])
    return axes * signs[:, None], shares[:count]


def _fit(data: Dataset, settings: Settings, context: Context) -> Transform:
    chosen = chosen_inputs(data, settings, NUMBERS)
    smaller = min(len(chosen), len(data))
    if smaller > _MOST_DIMENSIONS:
        raise InputError(f"PCA takes up to {_MOST_DIMENSIONS:,} attributes of a table this long. Choose fewer.")
    measured = context.map(lambda index: mean_and_deviation(*known_cells(data, index)), chosen)
    centres, deviations = np.reshape(measured, (-1, 2)).T
    if not deviations.any():
        raise InputError("PCA needs a numeric input whose values differ. The one-hot step makes numbers of labels.")
    spreads = np.where(deviations > 0, deviations, 1.0) if settings["standardize"] else np.ones(len(chosen))
    scores = _scores(data, chosen, centres, spreads)
    # A common factor changes no axis, and keeps the squares of huge numbers finite.
    scores *= np.sqrt(data.weights) / (deviations / spreads).max()
    job = (scores, settings["variance"] / 100, settings["most"] or smaller)
    is_quick = scores.size * smaller < _QUICK_WORK and smaller < 500
    loadings, shares = principal_axes(*job) if is_quick else workers.call(context, principal_axes, *job)
    loadings[:, deviations == 0] = 0
    new_names = free_names((f"PC{number + 1}" for number in range(len(shares))), all_names(data))
    return Projection(names_at(data, chosen), centres, spreads, new_names, loadings, shares)


def _describe(settings: Settings) -> str:
    limit = f", at most {settings['most']}" if settings["most"] else ""
    return f"Replace {named(settings, _ALL)} by principal components ({settings['variance']:g}% of the variance{limit})"


FILTERS = (
    Filter(
        name="pca",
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
