"""How much each attribute does in a tree."""

import numpy as np

from workbench.engine.trees.tree import Tree


def count_entropy(counts: np.ndarray) -> np.ndarray:
    """The entropy in bits of each line of class counts, times its total."""

    def x_log_x(x: np.ndarray) -> np.ndarray:
        return x * np.log2(np.where(x > 0, x, 1))

    return x_log_x(counts.sum(axis=-1)) - x_log_x(counts).sum(axis=-1)


def importances(tree: Tree) -> np.ndarray:
    """For each of `tree.attributes`: its tests' share of the entropy, or squared error, that the tree removes."""
    impurity = tree.errors if tree.is_regression else count_entropy(tree.nodes.counts)
    removed = np.maximum(impurity - np.bincount(tree.parents[1:], impurity[1:], minlength=len(tree)), 0)
    sums = np.bincount(tree.nodes.attribute[~tree.is_leaf], removed[~tree.is_leaf], minlength=len(tree.attributes))
    return sums / sums.sum() if sums.sum() > 0 else sums.astype(float)
