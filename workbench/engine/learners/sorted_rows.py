"""Training rows on top of one sort of the whole table, which all folds share."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.kernels.lists import NOMINAL, NUMBER, WORD, Lists, write_entries
from workbench.engine.learners.sharing import each_of


@dataclass(frozen=True, eq=False)
class SortedRows:
    lists: Lists
    # For each row of the sorted table. The weight is 0 unless it is a training row with a class.
    labels: np.ndarray
    weights: np.ndarray
    class_counts: np.ndarray


def sorted_rows(data: Dataset, context: Context) -> SortedRows:
    source, positions = data.origin()
    weights = data.weights if positions is None else np.bincount(positions, data.weights, len(source))
    labels, weights = np.maximum(source.labels, 0, dtype=np.int32), np.where(source.labelled, weights, 0.0)
    lists = context.shared(source, _sort)
    return SortedRows(lists, labels, weights, np.bincount(labels, weights, len(data.target.values)))


def _sort(data: Dataset, context: Context) -> Lists:
    kinds = [NOMINAL if data.attributes[index].is_nominal else NUMBER for index in data.inputs]
    sizes = [len(data) - int(np.count_nonzero(data.missing(index))) for index in data.inputs]
    if data.words:
        words = data.words.counts.tocsc()
        words.eliminate_zeros()
        kinds += [WORD] * words.shape[1]
        sizes += np.diff(words.indptr).tolist()
    starts = np.cumsum([0, *sizes], dtype=np.int64)
    entries = np.empty(starts[-1], np.int64)

    def sort_attribute(index: int) -> np.ndarray:
        if kinds[index] == WORD:
            word = slice(*words.indptr[index - len(data.inputs) :][:2])
            rows, values = words.indices[word].astype(np.int64), words.data[word].astype(float)
        else:
            rows = np.flatnonzero(~data.missing(data.inputs[index]))
            values = data.columns[data.inputs[index]][rows].astype(float, copy=False)
        return write_entries(values, rows, _rising_order(values), entries[starts[index] :])

    levels = each_of(sort_attribute, range(len(kinds)), len(entries) // max(len(kinds), 1) + 1000, context)
    level_starts = np.cumsum([0, *map(len, levels)], dtype=np.int64)
    return Lists(np.array(kinds, np.int8), entries, starts, np.concatenate([*levels, []]), level_starts)


def _rising_order(values: np.ndarray) -> np.ndarray:
    """Codes, counts and pixels fit in a byte, which numpy sorts without comparing."""
    small = values.clip(0, 255).astype(np.uint8)
    return np.argsort(small, kind="stable") if (small == values).all() else np.argsort(values)
