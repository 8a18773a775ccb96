"""Growing a tree on several threads."""

import threading
from dataclasses import replace

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.presence import asks_for_presence
from workbench.engine.trees.kernels import growing
from workbench.engine.trees.kernels.basics import EPSILON, SUBSETS
from workbench.engine.trees.kernels.buds import Bud, first_bud
from workbench.engine.trees.kernels.partitioning import branch_of_rows
from workbench.engine.trees.kernels.training import GAIN_RATIO, IMPURITY, Growth
from workbench.engine.trees.sorted_table import Reading
from workbench.engine.trees.table import TrainingTable, training_table
from workbench.engine.trees.tree import Tree
from workbench.engine.turns import out_of_turn

_LEAST_WORK_FOR_THREADS = 60_000
# Sorting a list afresh takes about this many times as long as dividing one.
_LEAST_INPUTS_FOR_EACH_TRIED = 5
# A bud, and the line that its parent gave it.
_Job = tuple[Bud, int]


def grow_tree(data: Dataset, context: Context, growth: Growth) -> Tree:
    table = context.shared(data, training_table, _reading(data, growth))
    threads = context.threads if table.work >= _LEAST_WORK_FOR_THREADS else 1
    lines, sides = _grow_lines(table, growth, context, threads)
    context.check()
    nodes = growing.nodes_of(lines)
    if data.words:
        nodes.threshold[asks_for_presence(data, nodes.attribute, nodes.threshold)] = 0
    tree = Tree(data.input_attributes, data.target, nodes, sides, table.in_tiny_units, np.arange(len(nodes.test)))
    return tree if data.target.is_nominal else _with_means(tree, data)


def _reading(data: Dataset, growth: Growth) -> Reading:
    is_wide = len(data.inputs) >= _LEAST_INPUTS_FOR_EACH_TRIED * growth.attributes_tried > 0
    return Reading(counted=growth.criterion != IMPURITY, binned=growth.criterion == GAIN_RATIO, ranked=is_wide)


def _with_means(tree: Tree, data: Dataset) -> Tree:
    # Sums of squares about zero would lose the digits that matter where the numbers are large and close.
    centre = float(data.labels[data.labelled].mean()) if data.labelled.any() else 0.0
    counts, sums, squares = tree.moments(data, centre).T
    offsets = sums / np.maximum(counts, EPSILON)
    return replace(tree, means=centre + offsets, squared_errors=np.maximum(squares - sums * offsets, 0))


def _grow_lines(table: TrainingTable, growth: Growth, context: Context, threads: int) -> tuple[np.ndarray, np.ndarray]:
    """Grow pieces of the tree wherever a thread is free, and join them."""
    stop = np.frombuffer(context.stop_flag, np.uint8)
    # By count and not by rows, which multiply where values are missing: all waiting pieces are in memory at once.
    hand_over_count = table.piece_count(threads)
    pieces: list[np.ndarray] = []
    places, tops, size, all_sides, joining = [], [], 0, np.zeros(0, np.int8), threading.Lock()

    def grow_piece(job: _Job) -> list[_Job]:
        nonlocal size, all_sides
        with out_of_turn():
            lines, sides, handed_over = growing.grow(table.training, growth, job[0], hand_over_count, stop)
        lines = lines.reshape(-1, growing.COUNTS + table.training.class_count)
        with joining:
            top, size = size, size + len(lines)
            lines[:, growing.FIRST_CHILD] += top
            if len(sides):
                lines[lines[:, growing.TEST] == SUBSETS, growing.THRESHOLD_AT] += len(all_sides)
                all_sides = np.append(all_sides, sides)
            pieces.append(lines)
            places.append(job[1])
            tops.append(top)
        return [(bud, top + bud.node) for bud in handed_over]

    # Most small trees are one piece, for which no thread need wake.
    if jobs := grow_piece((first_bud(branch_of_rows(table.training, table.rows)), 0)):
        context.share_out(grow_piece, jobs, are_short=True)
    if len(pieces) == 1:
        return pieces[0], all_sides
    joined = np.concatenate(pieces)
    joined[places] = joined[tops]
    return joined, all_sides
