"""Growing a tree on several threads."""

from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.presence import asks_for_presence
from workbench.engine.trees.kernels import growing
from workbench.engine.trees.kernels.basics import EPSILON, SUBSETS, Nodes
from workbench.engine.trees.kernels.training import Branch, Growth
from workbench.engine.trees.table import TrainingTable, threads_for, training_table
from workbench.engine.trees.tree import Tree
from workbench.engine.turns import out_of_turn

_LEAST_ROWS_FOR_THREADS = 4000
# Its nodes' lines, its subsets' sides, and the branches that it left ungrown.
_Piece = tuple[np.ndarray, np.ndarray, list[Branch]]


def grow_tree(data: Dataset, context: Context, growth: Growth) -> Tree:
    table = context.shared(data, training_table)
    lines, sides = _grow_lines(table, growth, threads_for(len(data), _LEAST_ROWS_FOR_THREADS, context))
    context.check()
    nodes = Nodes(
        test=lines[:, growing.TEST].astype(np.int8),
        attribute=lines[:, growing.ATTRIBUTE].astype(np.int64),
        threshold=lines[:, growing.THRESHOLD_AT],
        first_child=lines[:, growing.FIRST_CHILD].astype(np.int64),
        child_count=lines[:, growing.CHILD_COUNT].astype(np.int64),
        counts=lines[:, growing.COUNTS :],
    )
    nodes.threshold[asks_for_presence(data, nodes.attribute, nodes.threshold)] = 0
    numbers = np.arange(len(lines))
    tree = Tree(data.input_attributes, data.target, nodes, sides, table.in_tiny_units, numbers).with_nodes(nodes)
    tree.origins[:] = numbers[: len(tree)]
    return tree if data.target.is_nominal else _with_means(tree, data)


def _with_means(tree: Tree, data: Dataset) -> Tree:
    # Sums of squares about zero would lose the digits that matter where the numbers are large and close.
    centre = float(data.labels[data.labelled].mean()) if data.labelled.any() else 0.0
    counts, sums, squares = tree.moments(data, centre).T
    offsets = sums / np.maximum(counts, EPSILON)
    return replace(tree, means=centre + offsets, squared_errors=np.maximum(squares - sums * offsets, 0))


def _grow_lines(table: TrainingTable, growth: Growth, context: Context) -> tuple[np.ndarray, np.ndarray]:
    """Grow pieces of the tree wherever a thread is free, and join them."""
    stop = np.frombuffer(context.stop_flag, np.uint8)
    # By count and not by rows, which multiply where values are missing: all waiting pieces are in memory at once.
    hand_over_count = table.piece_count(context)

    def grow_piece(branch: Branch) -> _Piece:
        with out_of_turn():
            lines, sides, handed_over = growing.grow(table.training, growth, branch, hand_over_count, stop)
        return lines.reshape(-1, growing.COUNTS + table.training.class_count), sides, handed_over

    root = grow_piece(table.branch(table.rows, table.weights))
    if not root[2]:
        return root[:2]
    pieces, places, tops, size, all_sides = [], [], [], 0, np.zeros(0, np.int8)
    with context.pool() as pool:
        place_of: dict[Future[_Piece], int] = {}
        finished = [(0, root)]
        while finished:
            for place, (lines, sides, handed_over) in finished:
                place_of |= {pool.submit(grow_piece, branch): size + branch.node for branch in handed_over}
                # So that a piece's lists are freed as soon as it has grown.
                handed_over.clear()
                lines[:, growing.FIRST_CHILD] += size
                lines[lines[:, growing.TEST] == SUBSETS, growing.THRESHOLD_AT] += len(all_sides)
                all_sides = np.append(all_sides, sides)
                pieces.append(lines)
                places.append(place)
                tops.append(size)
                size += len(lines)
            done = wait(place_of, return_when=FIRST_COMPLETED).done
            finished = [(place_of.pop(future), future.result()) for future in done]
    joined = np.concatenate(pieces)
    joined[places] = joined[tops]
    return joined, all_sides
