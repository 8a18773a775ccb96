"""A training set in the form that the tree kernels read."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset, check_row_count
from workbench.engine.trees.kernels import sorting
from workbench.engine.trees.kernels.basics import EPSILON, Rows
from workbench.engine.trees.kernels.training import Training
from workbench.engine.trees.sorted_table import Reading, class_codes, codes_and_ranks, sort_table

_MANY_VALUES_SHARE = 0.3
_ROWS_A_PIECE, _FEWEST_PIECES, _MOST_PIECES = 15_000, 3, 12


@dataclass(frozen=True, eq=False)
class TrainingTable:
    """A training set on top of sorted lists that other folds share."""

    training: Training
    # Those that have a class.
    rows: Rows
    # For each attribute.
    in_tiny_units: np.ndarray
    # Where each row of the training set is in the sorted table.
    positions: np.ndarray
    # What a numeric class has been divided by.
    target_scale: float

    @property
    def work(self) -> int:
        """A rough measure of a tree's growing: cells, of which missing ones cost most."""
        dense, lists = self.training.cells.dense, self.training.lists
        missing = dense.size - int(lists.starts[len(dense)])
        return (len(lists.entries) + 10 * missing) * len(self.positions) // max(dense.shape[1], 1)

    def piece_count(self, threads: int) -> float:
        """The count of a subtree that is one thread's job at a time. More pieces share out better, but each costs."""
        pieces = threads * min(max(len(self.rows.entries) // _ROWS_A_PIECE, _FEWEST_PIECES), _MOST_PIECES)
        return float(self.rows.weights.sum()) / pieces if threads > 1 else np.inf


def training_table(data: Dataset, context: Context, reading: Reading) -> TrainingTable:
    source, positions = data.origin()
    check_row_count(max(len(source), len(data)))
    positions = np.arange(len(data)) if positions is None else np.array(positions, np.int64)
    in_training, rows, are_alike = sorting.training_rows(positions, np.array(data.weights), class_codes(source))
    if not are_alike:
        source, positions = data, np.arange(len(data))
        in_training, rows, _ = sorting.training_rows(positions, np.array(data.weights), class_codes(data))
    shared = context.shared(source, sort_table)
    cells, lists, value_counts = shared.cells, shared.lists, shared.value_counts
    ranges = sorting.training_ranges(cells, lists, in_training)
    tiny = ranges < sorting.TINY_RANGE
    averaged = (value_counts == 0) | (_MANY_VALUES_SHARE * len(data) - value_counts > EPSILON)
    x_log_x, x_log_x_steps = context.shared(source, _logarithms, max(len(source), len(data)))
    targets, target_scale = _standardised_targets(data, positions, len(source))
    training = Training(
        cells,
        lists,
        *context.shared(shared, codes_and_ranks, reading),
        in_training,
        targets,
        value_counts,
        gaps=sorting.GAP * np.where(tiny, ranges, 1),
        averaged=averaged if averaged.any() else ~averaged,
        x_log_x=x_log_x,
        x_log_x_steps=x_log_x_steps,
        class_count=shared.class_count,
        most_branches=int(value_counts.max(initial=2)),
    )
    return TrainingTable(training, rows, tiny, positions, target_scale)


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
