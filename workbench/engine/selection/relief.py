"""ReliefF, and RReliefF for a numeric class: does an attribute tell near rows apart just when their classes differ?"""

from typing import Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.blocks import blocks
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.measures import extremes
from workbench.engine.selection.kernels.relief import add_distances, add_word_distances, nearest, summed_differences

# The distances from this many rows stay in the processor's cache while the attributes go by.
_TARGETS = 16
_PAIRS_AT_A_TIME = 20_000


def relief(data: Dataset, neighbours: int, context: Context) -> np.ndarray:
    """From −1 to 1 for each input. Every row must have a class and some weight."""
    attributes, lines = data.input_attributes[: len(data.inputs)], data.input_matrix()
    gaps = np.array([1 - 1 / max(len(a.values), 1) if a.is_nominal else np.nan for a in attributes])
    numeric = np.flatnonzero(np.isnan(gaps))
    for block in blocks(len(numeric), len(data)):
        lines[numeric[block]] = _scaled(lines[numeric[block]])
    words = _scaled_words(data.words.counts) if data.words else None
    pairs, sizes = _neighbours(data, lines, gaps, words, neighbours, context)
    weights = data.weights[pairs[:, 0]] / data.weights.sum() / sizes
    weights = (_by_classes if data.target.is_nominal else _by_numbers)(data, pairs, weights)
    parts = context.map(
        lambda block: summed_differences(lines[block], gaps[block], pairs, weights), blocks(len(lines), len(pairs))
    )
    if words is not None:

        def of_words(start: int) -> np.ndarray:
            some = slice(start, start + _PAIRS_AT_A_TIME)
            return weights[some] @ abs(words[pairs[some, 0]] - words[pairs[some, 1]])

        parts.append(np.sum(context.map(of_words, range(0, len(pairs), _PAIRS_AT_A_TIME)), axis=0))
    return np.concatenate(parts)


def _scaled(numbers: np.ndarray) -> np.ndarray:
    # Halves cannot overflow.
    halves = numbers / 2
    low, high = (end[..., None] for end in extremes(halves))
    return np.divide(halves - low, high - low, out=np.zeros(numbers.shape), where=high > low)


def _scaled_words(counts: Any) -> Any:
    low, high = counts.min(axis=0).toarray(), counts.max(axis=0).toarray()
    scaled = counts.astype(float)
    scaled.data /= np.where(high > low, high - low, 1)[scaled.indices]
    return scaled


def _neighbours(
    data: Dataset, lines: np.ndarray, gaps: np.ndarray, words: Any, most: int, context: Context
) -> tuple[np.ndarray, np.ndarray]:
    groups = data.labels.astype(np.int32) if data.target.is_nominal else np.zeros(len(data), np.int32)
    if words is not None:
        by_word, lengths = words.tocsc(), words.sum(axis=1)

    def search(first: int) -> tuple[np.ndarray, np.ndarray]:
        distances = np.zeros((min(_TARGETS, len(data) - first), len(data)))
        add_distances(lines, gaps, first, distances)
        if words is not None:
            # The target's own length is the same for all its distances, and so changes no order.
            distances += lengths
            own = words[first : first + _TARGETS].toarray()
            add_word_distances(own, by_word.indptr, by_word.indices, by_word.data, distances)
        return nearest(distances, first, groups, most)

    pairs, sizes = zip(*context.map(search, range(0, len(data), _TARGETS)), strict=True)
    return np.concatenate(pairs), np.concatenate(sizes)


def _by_classes(data: Dataset, pairs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A difference within a class counts against. One from another class counts for, by that class's share."""
    counts, (own, other) = data.class_counts(), data.labels[pairs].T
    return weights * np.where(own == other, -1, counts[other] / (counts.sum() - counts[own]))


def _by_numbers(data: Dataset, pairs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each pair counts for by as much as its classes differ, and against by as much as they agree."""
    own, other = _scaled(data.labels)[pairs].T
    apart = weights * np.abs(own - other)
    alike = weights - apart
    return apart / (apart.sum() or 1) - alike / (alike.sum() or 1)
