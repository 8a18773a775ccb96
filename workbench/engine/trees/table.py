"""Datasets in the forms that the tree kernels read."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset, check_row_count
from workbench.engine.trees.kernels import sorting
from workbench.engine.trees.kernels.basics import EPSILON, ROW_BITS, ROW_MASK, Cells
from workbench.engine.trees.kernels.sorting import SortedLists
from workbench.engine.trees.kernels.training import Branch, Training

_MANY_VALUES_SHARE = 0.3
_LEAST_LIST_FOR_THREADS = 17_000
_ROWS_A_PIECE, _FEWEST_PIECES, _MOST_PIECES = 15_000, 4, 12


def cells_of(data: Dataset) -> Cells:
    if data.words is None:
        return Cells(data.input_matrix(), np.zeros(1, np.int64), np.zeros(0, np.int32), np.zeros(0))
    words = data.words.counts.tocsc()
    words.eliminate_zeros()
    words.sort_indices()
    return Cells(
        data.input_matrix(), words.indptr.astype(np.int64), words.indices.astype(np.int32), words.data.astype(float)
    )


def _class_codes(data: Dataset) -> np.ndarray:
    """A numeric class counts as one class."""
    return np.array(data.labels) if data.target.is_nominal else np.zeros(len(data), np.int32)


def _sort(data: Dataset, context: Context) -> tuple[Cells, SortedLists]:
    cells, labels, all_rows = cells_of(data), _class_codes(data), np.arange(len(data), dtype=np.int32)
    dense_sizes = [len(data) - np.count_nonzero(np.isnan(line)) for line in cells.dense]
    starts = np.concatenate([[0], dense_sizes, np.diff(cells.word_starts)]).astype(np.int64).cumsum()
    entries = np.empty(starts[-1], np.int64)

    def sort_attribute(index: int) -> int:
        if index < len(cells.dense):
            values, rows = cells.dense[index], all_rows
        else:
            word = slice(*cells.word_starts[index - len(cells.dense) :][:2])
            values, rows = cells.word_values[word], cells.word_rows[word]
        keys = entries[starts[index] : starts[index + 1]]
        is_nominal = data.input_attributes[index].is_nominal
        if sorting.count_into_entries(values, rows, labels, is_nominal, keys):
            return 1
        ordered = np.empty(len(keys))
        sorting.write_keys(values, keys)
        keys.sort()
        if not sorting.gather_if_sorted(values, keys, ordered):
            keys[:] = np.argsort(values, kind="stable")[: len(keys)]
            ordered = values[keys]
        return sorting.pack_entries(keys, ordered, rows, labels, is_nominal)

    sorters = threads_for(len(entries) // len(starts), _LEAST_LIST_FOR_THREADS, context)
    reach = sorters.map(sort_attribute, range(len(starts) - 1))
    return cells, SortedLists(entries, starts, np.array(reach, np.int64))


def threads_for(size: int, least: int, context: Context) -> Context:
    """A small job is done before a thread could start."""
    return context if size >= least else context.with_threads(1)


@dataclass(frozen=True, eq=False)
class TrainingTable:
    """A training set on top of sorted lists that other folds share."""

    training: Training
    # The entries and weights of the rows that have a class.
    rows: np.ndarray
    weights: np.ndarray
    # For each attribute.
    in_tiny_units: np.ndarray
    # Where each row of the training set is in the sorted table.
    positions: np.ndarray
    # What a numeric class has been divided by.
    target_scale: float

    def piece_count(self, context: Context) -> float:
        """The count of a subtree that is one thread's job at a time. More pieces share out better, but each costs."""
        pieces = context.threads * min(max(len(self.rows) // _ROWS_A_PIECE, _FEWEST_PIECES), _MOST_PIECES)
        return float(self.weights.sum()) / pieces if context.threads > 1 else np.inf

    def branch(self, rows: np.ndarray, weights: np.ndarray) -> Branch:
        """Some of the rows, with sorted lists of their own."""
        lists = self.training.lists
        copies = np.bincount(rows & ROW_MASK, minlength=len(self.training.in_training))
        most_copies = int(copies.max(initial=0))
        attributes = np.arange(len(lists.reach), dtype=np.int64)
        entries = np.empty(min(len(rows) * len(attributes), most_copies * len(lists.entries)) + 1, np.int64)
        starts = np.empty_like(lists.starts)
        sorting.select_entries(lists, copies.astype(np.uint8 if most_copies < 256 else np.int64), entries, starts)
        return Branch(0, 0, bool((weights == 1).all()), rows, weights, attributes, starts, entries)


def training_table(data: Dataset, context: Context) -> TrainingTable:
    source, positions = data.origin()
    if positions is None or not _one_weight_a_row(len(source), positions, data.weights):
        source, positions = data, np.arange(len(data))
    check_row_count(max(len(source), len(data)))
    cells, lists = context.shared(source, _sort)
    in_training = np.zeros(len(source), bool)
    in_training[positions] = True
    ranges = sorting.training_ranges(cells, lists, in_training)
    tiny = ranges < sorting.TINY_RANGE
    value_counts, classes = context.shared(source, _codes)
    averaged = (value_counts == 0) | (_MANY_VALUES_SHARE * len(data) - value_counts > EPSILON)
    x_log_x, x_log_x_steps = context.shared(source, _logarithms, max(len(source), len(data)))
    targets, target_scale = _standardised_targets(data, positions, len(source))
    training = Training(
        cells,
        lists,
        in_training,
        targets,
        value_counts,
        gaps=sorting.GAP * np.where(tiny, ranges, 1),
        averaged=averaged if averaged.any() else ~averaged,
        x_log_x=x_log_x,
        x_log_x_steps=x_log_x_steps,
        class_count=len(data.target.values) or 1,
        most_branches=int(value_counts.max(initial=2)),
    )
    # In the table's order, so that the kernels read each column forwards.
    rows, weights = np.sort(positions), np.zeros(len(source))
    weights[positions] = data.weights
    rows = rows[source.labelled[rows] & (weights[rows] > 0)]
    entries = classes[rows] | rows
    return TrainingTable(training, entries, weights[rows], tiny, positions, target_scale)


def _codes(source: Dataset, context: Context) -> tuple[np.ndarray, np.ndarray]:
    """Each attribute's number of values, and each row's class in its place in an entry."""
    value_counts = np.array([len(attribute.values) for attribute in source.input_attributes], np.int64)
    return value_counts, _class_codes(source).astype(np.int64) << ROW_BITS


def _logarithms(source: Dataset, context: Context, most: int) -> tuple[np.ndarray, np.ndarray]:
    whole_numbers = np.arange(most + 2.0)
    x_log_x = whole_numbers * np.log2(np.maximum(whole_numbers, 1))
    return x_log_x, np.diff(x_log_x)


def _standardised_targets(data: Dataset, positions: np.ndarray, table_rows: int) -> tuple[np.ndarray, float]:
    """So that the kernels' tolerances mean the same in any units."""
    if data.target.is_nominal:
        return np.zeros(0), 1.0
    known, targets = data.labels[data.labelled], np.zeros(table_rows)
    mean, scale = (known.mean(), float(known.std()) or 1.0) if len(known) else (0.0, 1.0)
    targets[positions] = (data.labels - mean) / scale
    return targets, scale


def _one_weight_a_row(table_rows: int, positions: np.ndarray, weights: np.ndarray) -> bool:
    weight_of = np.empty(table_rows)
    weight_of[positions] = weights
    return np.array_equal(weight_of[positions], weights)
