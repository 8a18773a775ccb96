"""Training rows on top of one sort of the whole table, which all folds share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.kernels.lists import NOMINAL, NUMBER, WORD, Lists, write_entries

_LEAST_CELLS_FOR_THREADS = 1_000_000


def share_out(work: Callable[[int, int], object], items: int, cells_each: int, context: Context) -> None:
    """Call `work(first, end)` on stretches of the items: worth a thread each, yet short enough for Stop."""
    step = max(1, _LEAST_CELLS_FOR_THREADS // max(cells_each, 1))
    context.with_threads(context.threads if items > step else 1).map(
        lambda first: work(first, min(first + step, items)), range(0, items, step)
    )


@dataclass(frozen=True, eq=False)
class SortedRows:
    lists: Lists
    # For each row of the sorted table. The weight is 0 unless it is a training row with a class.
    labels: np.ndarray
    weights: np.ndarray
    class_counts: np.ndarray


def sorted_rows(data: Dataset, context: Context, with_words: bool = True) -> SortedRows:
    source, positions = data.origin()
    weights = data.weights if positions is None else np.bincount(positions, data.weights, len(source))
    labels, weights = np.maximum(source.labels, 0, dtype=np.int32), np.where(source.labelled, weights, 0.0)
    lists = context.shared(source, _sort, with_words and data.words is not None)
    return SortedRows(lists, labels, weights, np.bincount(labels, weights, len(data.target.values)))


def _sort(data: Dataset, context: Context, with_words: bool) -> Lists:
    kinds = [NOMINAL if data.attributes[index].is_nominal else NUMBER for index in data.inputs]
    sizes = [len(data) - int(np.count_nonzero(data.missing(index))) for index in data.inputs]
    if data.words and with_words:
        words = data.words.counts.tocsc()
        words.eliminate_zeros()
        kinds += [WORD] * words.shape[1]
        sizes += np.diff(words.indptr).tolist()
    starts = np.cumsum([0, *sizes], dtype=np.int64)
    entries, levels = np.empty(starts[-1], np.int64), [np.zeros(0)] * len(kinds)

    def sort_attributes(first: int, end: int) -> None:
        for index in range(first, end):
            if kinds[index] == WORD:
                word = slice(*words.indptr[index - len(data.inputs) :][:2])
                rows, values = words.indices[word].astype(np.int64), words.data[word].astype(float)
            else:
                rows = np.flatnonzero(~data.missing(data.inputs[index]))
                values = data.columns[data.inputs[index]][rows].astype(float, copy=False)
            levels[index] = write_entries(values, rows, _rising_order(values), entries[starts[index] :])

    share_out(sort_attributes, len(kinds), len(entries) // max(len(kinds), 1) + 1000, context)
    level_starts = np.cumsum([0, *map(len, levels)], dtype=np.int64)
    return Lists(np.array(kinds, np.int8), entries, starts, np.concatenate([*levels, []]), level_starts)


def _rising_order(values: np.ndarray) -> np.ndarray:
    """Codes, counts and pixels fit in a byte, which numpy sorts without comparing."""
    small = values.clip(0, 255).astype(np.uint8)
    return np.argsort(small, kind="stable") if (small == values).all() else np.argsort(values)
