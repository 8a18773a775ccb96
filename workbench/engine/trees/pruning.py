"""C4.5's simplification of a grown tree."""

from collections.abc import Iterator
from statistics import NormalDist

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.trees.kernels import pruning
from workbench.engine.trees.kernels.basics import Cells, Nodes
from workbench.engine.trees.table import threads_for, training_table
from workbench.engine.trees.tree import Tree

# A node, its rows and their weights.
_Subtree = tuple[int, np.ndarray, np.ndarray]
_LEAST_ROWS_FOR_THREADS = 30_000
_MOST_DIVIDED_NODES = 100
_LEAST_SHARE_OF_A_PIECE = 0.05


def collapsed(tree: Tree) -> Tree:
    nodes = Nodes(*(field.copy() for field in tree.nodes))
    pruning.collapse(nodes)
    return tree.with_nodes(nodes)


def pruned(tree: Tree, data: Dataset, confidence: float, subtree_raising: bool, context: Context) -> Tree:
    """Collapse a grown tree, and then prune it."""
    table = context.shared(data, training_table)
    training, nodes, origins = table.training, Nodes(*(field.copy() for field in tree.nodes)), tree.origins.copy()
    confidence = float(np.float32(confidence))
    pruning.collapse(nodes)
    tested = nodes.attribute[nodes.child_count > 0]
    known_cells = np.diff(training.lists.starts)[tested[tested < len(training.cells.dense)]]
    options = pruning.Pruning(
        confidence,
        NormalDist().inv_cdf(1 - confidence),
        subtree_raising,
        complete=bool((known_cells == len(training.in_training)).all()),
        most_branches=training.most_branches,
    )
    estimates, ranges = np.full(len(tree), np.nan), np.empty((len(tree), 2), np.int64)
    stop = np.frombuffer(context.stop_flag, np.uint8)

    def prune(subtree: _Subtree) -> None:
        pruning.prune(training.cells, nodes, origins, estimates, ranges, options, *subtree, stop)

    whole, context = (0, table.rows, table.weights), threads_for(len(data), _LEAST_ROWS_FOR_THREADS, context)
    if context.threads > 1:
        context.map(prune, _pieces(training.cells, nodes, whole, table.piece_count(context)))
    prune(whole)
    context.check()
    return tree.with_nodes(nodes, origins)


def _pieces(cells: Cells, nodes: Nodes, whole: _Subtree, most_count: float) -> Iterator[_Subtree]:
    """Subtrees that can be pruned apart from each other. Tiny ones are left for the pass over the whole tree."""
    waiting, divided = [whole], 0
    while waiting:
        node, rows, weights = waiting.pop()
        if nodes.counts[node].sum() <= most_count or divided == _MOST_DIVIDED_NODES:
            yield node, rows, weights
            continue
        starts, rows, weights = pruning.children_rows(cells, nodes, node, rows, weights)
        first, divided = int(nodes.first_child[node]), divided + 1
        children = slice(first, first + nodes.child_count[node])
        is_worth_a_call = nodes.counts[children].sum(axis=1) > _LEAST_SHARE_OF_A_PIECE * most_count
        for branch in np.flatnonzero(is_worth_a_call & (nodes.child_count[children] > 0)).tolist():
            own = slice(starts[branch], starts[branch + 1])
            waiting.append((first + branch, rows[own], weights[own]))
