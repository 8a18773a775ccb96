"""Growing a tree on several threads."""

from concurrent.futures import FIRST_COMPLETED, wait

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.trees.kernels import growing
from workbench.engine.trees.kernels.basics import Nodes
from workbench.engine.trees.kernels.training import Branch, Growth
from workbench.engine.trees.table import TrainingTable, threads_for
from workbench.engine.trees.tree import Tree

_PIECES_A_THREAD = 12


def grow_tree(data: Dataset, table: TrainingTable, growth: Growth, context: Context) -> Tree:
    lines = _grow_lines(table, growth, threads_for(len(data), context))
    context.check()
    nodes = Nodes(
        test=lines[:, growing.TEST].astype(np.int8),
        attribute=lines[:, growing.ATTRIBUTE].astype(np.int64),
        threshold=lines[:, growing.THRESHOLD_AT],
        first_child=lines[:, growing.FIRST_CHILD].astype(np.int64),
        child_count=lines[:, growing.CHILD_COUNT].astype(np.int64),
        counts=lines[:, growing.COUNTS :],
    )
    numbers = np.arange(len(lines))
    tree = Tree(data.input_attributes, data.target, nodes, table.in_tiny_units, numbers).with_nodes(nodes, numbers)
    tree.origins[:] = numbers[: len(tree)]
    return tree


def _grow_lines(table: TrainingTable, growth: Growth, context: Context) -> np.ndarray:
    """Grow pieces of the tree wherever a thread is free, and join them."""
    stop = np.frombuffer(context.stop_flag, np.uint8)
    hand_over_rows = len(table.rows) // (_PIECES_A_THREAD * context.threads) if context.threads > 1 else 1 << 62

    def grow_piece(branch: Branch) -> tuple[np.ndarray, list[Branch]]:
        lines, handed_over = growing.grow(table.training, growth, branch, hand_over_rows, stop)
        return lines.reshape(-1, growing.COUNTS + table.training.class_count), handed_over

    if context.threads == 1:
        return grow_piece(table.branch(table.rows, table.weights))[0]
    pieces, places, tops, size = [], [], [], 0
    with context.pool() as pool:
        place_of = {pool.submit(grow_piece, table.branch(table.rows, table.weights)): 0}
        while place_of:
            for finished in wait(place_of, return_when=FIRST_COMPLETED).done:
                lines, handed_over = finished.result()
                place_of |= {pool.submit(grow_piece, branch): size + branch.node for branch in handed_over}
                lines[:, growing.FIRST_CHILD] += size
                pieces.append(lines)
                places.append(place_of.pop(finished))
                tops.append(size)
                size += len(lines)
    joined = np.concatenate(pieces)
    joined[places] = joined[tops]
    return joined
