"""Every input as a few bins, and the measures that come from counting rows in them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.kernels.bins import bin_counts, bin_numbers
from workbench.engine.filters.mdl import x_log_x_table
from workbench.engine.selection.kernels.tables import relate_lines, relate_words

_BLOCK_CELLS = 250_000


def blocks(lines: int, rows: int) -> list[slice]:
    """Stretches of lines, each worth a call and over soon enough for Stop."""
    size = max(1, _BLOCK_CELLS // rows)
    return [slice(start, start + size) for start in range(0, lines, size)]


@dataclass(frozen=True, eq=False)
class Bins:
    # A line of codes for each input, and a CSC array of them for the words.
    lines: np.ndarray
    words: Any
    weights: np.ndarray

    @classmethod
    def of(cls, data: Dataset, context: Context) -> "Bins":
        """Numbers are cut by MDL. Every row must have a class and some weight."""
        labels, weights, classes = data.labels.astype(np.int32), data.weights.astype(float), len(data.target.values)
        table = x_log_x_table(len(data)) if (weights == 1).all() else np.empty(0)
        lines, numeric = np.empty((len(data.inputs), len(data)), np.int32), []
        for place, index in enumerate(data.inputs):
            if data.attributes[index].is_nominal:
                lines[place] = data.columns[index]
            else:
                numeric.append(place)

        def cut(block: slice) -> None:
            numbers = np.array([data.columns[data.inputs[place]] for place in numeric[block]], float)
            # numpy sorts several times faster without NaN.
            orders = np.argsort(np.where(np.isnan(numbers), np.inf, numbers), axis=1)
            lines[numeric[block]] = bin_numbers(numbers, orders, labels, weights, classes, table)

        context.map(cut, blocks(len(numeric), len(data)))
        words = data.words.counts.tocsc() if data.words else None
        if words is not None:
            counts = words.data.astype(float)
            words.data = bin_counts(words.indptr, words.indices, counts, labels, weights, data.class_counts(), table)
        return cls(lines, words, weights)

    def codes(self, place: int) -> np.ndarray:
        """Of one of the `input_attributes`."""
        if place < len(self.lines):
            return self.lines[place]
        return self.words[:, [place - len(self.lines)]].toarray()[:, 0]

    def relate(self, other: np.ndarray, measure: int, context: Context) -> np.ndarray:
        """One of the measures in `kernels.tables`, of every input against some codes."""
        other, words = other.astype(np.int32), self.words
        parts = context.map(
            lambda block: relate_lines(self.lines[block], other, self.weights), blocks(*self.lines.shape)
        )
        if words is not None:
            parts.append(relate_words(words.indptr, words.indices, words.data, other, self.weights))
        return np.concatenate(parts)[:, measure]
