"""Hall's correlation-based selection: attributes that each follow the class, and not one another."""

import heapq
from collections.abc import Callable
from functools import cache

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.blocks import stacked
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.filters.measures import mean_and_deviation, measured, standard_scores
from workbench.engine.selection.bins import Bins
from workbench.engine.selection.kernels.tables import UNCERTAINTY

# How closely every input follows the class, and a way to find how closely they all follow one input.
Relations = tuple[np.ndarray, Callable[[int], np.ndarray]]

# The search ends after this many sets in a row have led to none that is better by this much.
_PATIENCE, _LEAST_IMPROVEMENT = 5, 1e-5
# Two attributes' table grows as the product of their values, so the rarest count as one.
_MOST_VALUES = 500


def cfs(data: Dataset, locally_predictive: bool, context: Context) -> list[int]:
    """The places of the chosen inputs. Every row must have a class and some weight."""
    relevance, relate = (_uncertainties if data.target.is_nominal else _correlations)(data, context)
    relate = cache(relate)
    chosen = list(_best_first(relevance, relate, context))
    if locally_predictive and chosen:
        overlap = np.max([relate(place) for place in chosen], axis=0)
        for place in np.argsort(-relevance, kind="stable").tolist():
            if relevance[place] > overlap[place] and place not in chosen:
                chosen.append(place)
                overlap = np.maximum(overlap, relate(place))
    return chosen


def _best_first(relevance: np.ndarray, relate: Callable[[int], np.ndarray], context: Context) -> tuple[int, ...]:
    """A set's merit is the sum of its relevances, over the root of the sum of the relations among its members."""
    waiting: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    seen: set[frozenset[int]] = set()
    overlaps = {waiting[0][1]: np.zeros(len(relevance))}
    best, best_merit, fruitless = waiting[0][1], 0.0, 0
    while waiting and fruitless < _PATIENCE:
        context.check()
        members = heapq.heappop(waiting)[1]
        places = list(members)
        if members:
            overlaps[members] = overlaps[members[:-1]] + relate(members[-1])
        overlap = overlaps[members]
        merits = (relevance[places].sum() + relevance) / np.sqrt(overlap[places].sum() + 2 * overlap + 1)
        merits[places] = 0
        fruitless += 1
        # No more of these could have a turn before patience runs out, unless a better set is found from one of them.
        for place in np.argsort(-merits, kind="stable")[: 2 * _PATIENCE].tolist():
            larger = (*members, place)
            if merits[place] > 0 and frozenset(larger) not in seen:
                seen.add(frozenset(larger))
                heapq.heappush(waiting, (-merits[place], larger))
                if merits[place] > best_merit + _LEAST_IMPROVEMENT:
                    best, best_merit, fruitless = larger, merits[place], 0
    return best


def _uncertainties(data: Dataset, context: Context) -> Relations:
    """Symmetrical uncertainty: the information that two attributes share, as a part of what they hold."""
    bins = Bins.of(data, context)
    for place in np.flatnonzero(bins.tops >= _MOST_VALUES):
        bins.lines[place], bins.tops[place] = _pooled(bins.lines[place]), _MOST_VALUES - 1

    def relate(place: int) -> np.ndarray:
        related = bins.relate(bins.codes(place), UNCERTAINTY, context)
        related[place] = 1
        return related

    return bins.relate(data.labels, UNCERTAINTY, context), relate


def _pooled(codes: np.ndarray) -> np.ndarray:
    if codes.max() < _MOST_VALUES:
        return codes
    ranks = np.argsort(np.argsort(-np.bincount(codes + 1)[1:], kind="stable"))
    return np.where(codes == MISSING_CODE, codes, np.minimum(ranks, _MOST_VALUES - 1)[codes])


def _correlations(data: Dataset, context: Context) -> Relations:
    """Pearson's, without its sign. A nominal attribute has the mean of its values', each by its share of the rows."""
    from scipy import sparse

    weights, numeric = data.weights / data.weights.sum(), [i for i in data.inputs if data.attributes[i].is_ordered]
    places = {index: place for place, index in enumerate(data.inputs)}

    def standardised(indexes: list[int]) -> np.ndarray:
        means, deviations = measured(mean_and_deviation, data, indexes, context)
        lines = stacked(data, indexes).reshape(len(indexes), len(data))
        return standard_scores(lines, means, np.where(deviations > 0, deviations, 1))

    # An attribute is one part, or one for each of its values. Each part has an owner, and a say in its relations.
    dense = standardised(numeric)
    parts, owned, says = [sparse.csr_array((0, len(data)))], [places[i] for i in numeric], [np.ones(len(numeric))]
    for index in sorted(set(data.inputs) - set(numeric)):
        codes = _pooled(data.columns[index])
        rows = np.flatnonzero(codes != MISSING_CODE)
        parts.append(sparse.csr_array((np.ones(len(rows)), (codes[rows], rows)), (codes.max() + 1, len(data))))
        owned += [places[index]] * parts[-1].shape[0]
        says.append(parts[-1] @ weights)
    if data.words:
        parts.append(data.words.counts.T.astype(float))
        owned += range(len(data.inputs), len(data.input_attributes))
        says.append(np.ones(len(data.words.attributes)))
    rest, owners, say = sparse.vstack(parts, format="csr"), np.array(owned, int), np.concatenate(says)
    squares = np.append(np.einsum("ij,ij,j->i", dense, dense, weights), rest.power(2) @ weights)
    variances = squares - np.append(dense @ weights, rest @ weights) ** 2
    deviations = np.sqrt(np.where(variances > 1e-12 * squares, variances, np.inf))

    def against(values: np.ndarray) -> np.ndarray:
        context.check()
        centred = weights * (values - weights @ values)
        correlations = np.abs(np.append(dense @ centred, rest @ centred)) / deviations
        return np.bincount(owners, say * correlations, len(data.input_attributes))

    def relate(place: int) -> np.ndarray:
        related = np.zeros(len(data.input_attributes))
        for part in np.flatnonzero(owners == place):
            values = dense[part] if part < len(dense) else rest[[part - len(dense)]].toarray()[0]
            related += say[part] / deviations[part] * against(values)
        related[place] = 1
        return related

    (target,) = standardised([data.index(data.target.name)])
    return against(target / np.sqrt(weights @ target**2)), relate
