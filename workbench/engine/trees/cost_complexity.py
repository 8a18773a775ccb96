"""CART's pruning: errors are traded against leaves."""

from collections.abc import Callable

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.trees.kernels.basics import LEAF
from workbench.engine.trees.kernels.pruning import cut_back
from workbench.engine.trees.tree import Tree

_INNER_FOLDS = 5
# What a leaf may cost, as shares of the root's errors; the highest first, so that a tie goes to the smaller tree.
_COMPLEXITIES = (*np.geomspace(0.5, 1e-6, 40).tolist(), 0.0)


def cut_back_tree(tree: Tree, complexity: float) -> Tree:
    """Keep only the tests that save more than this share of the root's errors for each leaf that they add."""
    is_leaf, _ = cut_back(tree.nodes, tree.errors, complexity * tree.errors[0], tree.errors)
    test, child_count = np.where(is_leaf, LEAF, tree.nodes.test), np.where(is_leaf, 0, tree.nodes.child_count)
    return tree.with_nodes(tree.nodes._replace(test=test.astype(np.int8), child_count=child_count))


def best_complexity(data: Dataset, grow: Callable[[Dataset, Context], Tree], context: Context) -> float:
    """The complexity with the fewest errors in a cross-validation within these training rows."""
    # Copies of a row, which resampling makes, share its number and so its fold.
    _, originals, copy_of = np.unique(data.row_numbers, return_index=True, return_inverse=True)
    order = np.random.default_rng(context.seed).permutation(len(originals))
    order = order[np.argsort(data.labels[originals[order]], kind="stable")]
    folds = (np.argsort(order) % _INNER_FOLDS)[copy_of]

    def errors_of_fold(fold: int) -> list[float]:
        tree = grow(data.take(np.flatnonzero(folds != fold)), context.with_threads(1))
        errors = tree.errors_on(data.take(np.flatnonzero(folds == fold)))
        return [cut_back(tree.nodes, tree.errors, share * tree.errors[0], errors)[1] for share in _COMPLEXITIES]

    return _COMPLEXITIES[np.sum(context.map(errors_of_fold, range(_INNER_FOLDS)), axis=0).argmin()]
