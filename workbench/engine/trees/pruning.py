"""C4.5's simplification of a grown tree."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.trees.kernels import pruning
from workbench.engine.trees.kernels.basics import Nodes
from workbench.engine.trees.table import training_table
from workbench.engine.trees.tree import Tree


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
    pruning.prune(training.cells, nodes, origins, estimates, ranges, options, 0, table.rows, table.weights, stop)
    context.check()
    return replace(tree, origins=origins).with_nodes(nodes)
