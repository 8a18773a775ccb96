"""Every input as a few bins, and the measures that come from counting rows in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.blocks import blocks, by_kind, map_blocks, stacked
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.discretize import bin_codes
from workbench.engine.filters.kernels.bins import bin_counts
from workbench.engine.filters.mdl import MdlCutter
from workbench.engine.selection.kernels.tables import relate_lines, relate_words


@dataclass(frozen=True, eq=False)
class Bins:
    # A line of codes for each input, and a CSC array of them for the words.
    lines: np.ndarray
    # Each line's highest code.
    tops: np.ndarray
    words: Any
    weights: np.ndarray

    @classmethod
    def of(cls, data: Dataset, context: Context) -> "Bins":
        """Numbers are cut by MDL. Every row must have a class and some weight."""
        labels, weights, classes = data.labels.astype(np.int32), data.weights.astype(float), len(data.target.values)
        cutter, lines = MdlCutter(labels, weights, classes, True), np.empty((len(data.inputs), len(data)), np.int32)
        places, tops = {index: place for place, index in enumerate(data.inputs)}, np.empty(len(lines), np.int32)

        def fill(block: Sequence[int]) -> None:
            cells, own = stacked(data, block), [places[index] for index in block]
            codes = cells if data.attributes[block[0]].is_nominal else bin_codes(cells, cutter.cuts(cells))
            lines[own], tops[own] = codes, codes.max(axis=1)

        for indexes in by_kind(data, data.inputs):
            map_blocks(fill, indexes, len(data), context)
        words = data.words.counts.tocsc() if data.words else None
        if words is not None:
            counts, class_weights = words.data.astype(float), data.class_counts()
            words.data = bin_counts(words.indptr, words.indices, counts, labels, weights, class_weights, cutter.table)
            # Most words earn no cut, and so cost nothing from here on.
            words.eliminate_zeros()
        return cls(lines, tops, words, weights)

    def codes(self, place: int) -> np.ndarray:
        """Of one of the `input_attributes`."""
        if place < len(self.lines):
            return self.lines[place]
        cells, codes = slice(*self.words.indptr[place - len(self.lines) :][:2]), np.zeros(len(self.weights), np.int32)
        codes[self.words.indices[cells]] = self.words.data[cells]
        return codes

    def relate(self, other: np.ndarray, measure: int, context: Context) -> np.ndarray:
        """One of the measures in `kernels.tables`, of every input against some codes."""
        other, words = other.astype(np.int32, copy=False), self.words
        width = int(other.max()) + 2

        def of_lines(block: slice) -> np.ndarray:
            return relate_lines(self.lines[block], self.tops[block], other, width, self.weights)

        stretches = blocks(*self.lines.shape)
        parts = (context if len(stretches) > 1 else context.with_threads(1)).map(of_lines, stretches)
        if words is not None:
            parts.append(relate_words(words.indptr, words.indices, words.data, other, width, self.weights))
        return np.concatenate(parts)[:, measure]
