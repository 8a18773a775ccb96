"""C4.5's simplification of a grown tree."""

import itertools
from statistics import NormalDist

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.trees.kernels import pruning, raising
from workbench.engine.trees.kernels.basics import Nodes, Rows
from workbench.engine.trees.kernels.training import Training
from workbench.engine.trees.sorted_table import Reading
from workbench.engine.trees.table import training_table
from workbench.engine.trees.tree import Tree

_Subtree = tuple[int, Rows]
# The sum of the counts of the nodes that need their rows.
_LEAST_WORK_FOR_THREADS = 500_000
_MOST_DIVIDED_NODES = 100
_LEAST_SHARE_OF_A_PIECE = 0.05


def collapsed(tree: Tree) -> Tree:
    nodes = Nodes(*(field.copy() for field in tree.nodes))
    pruning.collapse(nodes)
    return tree.with_nodes(nodes)


def pruned(tree: Tree, data: Dataset, confidence: float, subtree_raising: bool, context: Context) -> Tree:
    """Collapse a grown tree, and then prune it."""
    table = context.shared(data, training_table, Reading(counted=True, binned=True))
    training, nodes, origins = table.training, Nodes(*(field.copy() for field in tree.nodes)), tree.origins.copy()
    confidence = float(np.float32(confidence))
    pruning.collapse(nodes)
    options = pruning.Pruning(
        confidence,
        NormalDist().inv_cdf(1 - confidence),
        subtree_raising,
        complete=_is_complete(training, nodes),
    )
    estimates, ranges = pruning.prune_by_counts(nodes, options), np.empty((len(tree), 2), np.int64)
    stop = np.frombuffer(context.stop_flag, np.uint8)

    def prune(subtree: _Subtree) -> None:
        raising.prune(training, nodes, origins, estimates, ranges, options, *subtree, stop)

    def prune_or_divide(subtree: _Subtree) -> list[_Subtree]:
        if nodes.counts[subtree[0]].sum() > most_count and next(divided) < _MOST_DIVIDED_NODES:
            return _pieces(training, nodes, estimates, *subtree, _LEAST_SHARE_OF_A_PIECE * most_count)
        prune(subtree)
        return []

    whole, undecided = (0, table.rows), np.isnan(estimates)
    if context.threads > 1 and nodes.counts[undecided].sum() >= _LEAST_WORK_FOR_THREADS:
        most_count, divided = table.piece_count(context.threads), itertools.count()
        context.share_out(prune_or_divide, [whole], are_short=True)
    if np.isnan(estimates[0]):
        prune(whole)
    context.check()
    return tree.with_nodes(nodes, origins)


def _is_complete(training: Training, nodes: Nodes) -> bool:
    dense, starts = training.cells.dense, training.lists.starts
    if starts[len(dense)] == dense.size:
        return True
    tested = nodes.attribute[nodes.child_count > 0]
    return bool((np.diff(starts)[tested[tested < len(dense)]] == dense.shape[1]).all())


def _pieces(
    training: Training, nodes: Nodes, estimates: np.ndarray, node: int, rows: Rows, least_count: float
) -> list[_Subtree]:
    """The node's subtrees that are still to prune. Tiny ones are left for the pass over the whole tree."""
    (entries, weights), routes = raising.grouped_rows(training, nodes, node, rows)
    shares, starts = routes.shares, routes.starts
    first, pieces = int(nodes.first_child[node]), []
    children = slice(first, first + nodes.child_count[node])
    is_worth_a_call = np.isnan(estimates[children]) & (nodes.counts[children].sum(axis=1) > least_count)
    for branch in np.flatnonzero(is_worth_a_call).tolist():
        own, unknown = slice(starts[branch], starts[branch + 1]), slice(starts[0] if shares[branch] else 0)
        own_weights = np.concatenate([shares[branch] * weights[unknown], weights[own]])
        pieces.append((first + branch, Rows(np.concatenate([entries[unknown], entries[own]]), own_weights)))
    return pieces
