"""Which of a tree's nodes are drawn as one, and which are tucked away. The tree itself never changes."""

from functools import cached_property

import numpy as np

from workbench.engine.trees.kernels.basics import EACH_VALUE, EPSILON
from workbench.engine.trees.kernels.walking import level_order
from workbench.engine.trees.tree import Tree

SHADES = 16


class Outline:
    """Sibling leaves of one class are drawn as the one with most rows, their stand-in. So are empty siblings."""

    def __init__(self, tree: Tree, test_counts: np.ndarray | None = None, every_node: bool = False) -> None:
        self.tree, self.every_node, self._given_counts = tree, every_node, test_counts
        mergeable = tree.is_leaf & (tree.nodes.test[tree.parents] == EACH_VALUE) & (not every_node)
        self.stand_ins = _stand_ins(tree, np.flatnonzero(mergeable & (tree.is_empty | (not tree.is_regression))))
        self.stands_in = self.stand_ins == np.arange(len(tree))
        self.counts = self._merged(tree.nodes.counts)
        self.totals, self.errors = self._merged(tree.totals), self._merged(tree.errors)
        self.test_counts = None if test_counts is None else self._merged(test_counts)
        self.tucked = mergeable & tree.is_empty
        if self.test_counts is not None:
            self.tucked &= self.test_counts.sum(axis=1) < EPSILON

    def _merged(self, amounts: np.ndarray) -> np.ndarray:
        sums, others = np.array(amounts, float), np.flatnonzero(~self.stands_in)
        np.add.at(sums, self.stand_ins[others], amounts[others])
        return sums

    def shows(self, test_counts: np.ndarray | None, every_node: bool) -> bool:
        return test_counts is self._given_counts and every_node == self.every_node

    def members(self, node: int) -> list[int]:
        """All the nodes that are drawn as one with this."""
        if node == 0 or not self.tree.is_leaf[node]:
            return [node]
        siblings = self.tree.children(self.tree.parents[node])
        alike = self.stand_ins[siblings.start : siblings.stop] == self.stand_ins[node]
        return (siblings.start + np.flatnonzero(alike)).tolist()

    def shown(self, root: int, unfolded: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        """The nodes to draw, level by level. A tucked one is drawn only if it is among the wanted nodes."""
        nodes = reached(self.tree, root, unfolded)
        kept = self.stands_in[nodes] & ~self.tucked[nodes]
        if self.tucked[wanted].any():
            kept |= np.isin(nodes, self.stand_ins[wanted])
        return nodes[kept]

    @cached_property
    def leaf_counts(self) -> np.ndarray:
        return sums_below(self.tree, self.tree.is_leaf)

    @cached_property
    def mean_range(self) -> tuple[float, float]:
        assert self.tree.means is not None
        return float(np.nanmin(self.tree.means)), float(np.nanmax(self.tree.means))

    @cached_property
    def hues(self) -> np.ndarray:
        """Each node's class, or which of the `SHADES` from low to high its mean has."""
        if self.tree.means is None:
            return self.tree.majorities
        low, high = self.mean_range
        return np.rint(np.nan_to_num(self.tree.means - low) / (high - low or 1) * (SHADES - 1)).astype(np.int64)


def _stand_ins(tree: Tree, leaves: np.ndarray) -> np.ndarray:
    leaves = leaves[np.argsort(-tree.totals[leaves], kind="stable")]
    kinds = np.where(tree.is_empty[leaves], 0, 1 + tree.majorities[leaves])
    groups = tree.parents[leaves] * (1 + tree.nodes.counts.shape[1]) + kinds
    _, firsts, group_of = np.unique(groups, return_index=True, return_inverse=True)
    stand_ins = np.arange(len(tree))
    stand_ins[leaves] = leaves[firsts][group_of]
    return stand_ins


def reached(tree: Tree, root: int, unfolded: np.ndarray) -> np.ndarray:
    """A node and what lies below it by way of unfolded nodes, in the order of their numbers."""
    first_child, child_count = tree.nodes.first_child.copy(), tree.nodes.child_count * unfolded
    first_child[0], child_count[0] = first_child[root], child_count[root]
    nodes = level_order(first_child, child_count)
    nodes[0] = root
    return nodes


def sums_below(tree: Tree, amounts: np.ndarray) -> np.ndarray:
    """For each node, the sum of its own amount and of all those below it."""
    sums = amounts.astype(np.int64)
    level_starts = np.searchsorted(tree.depths, np.arange(tree.depths[-1] + 2)).tolist()
    for start, stop in zip(level_starts[-2:0:-1], level_starts[:1:-1], strict=True):
        np.add.at(sums, tree.parents[start:stop], sums[start:stop].copy())
    return sums


def above(tree: Tree, nodes: np.ndarray) -> np.ndarray:
    """Marks the nodes that must be unfolded for these to be seen."""
    marked = np.zeros(len(tree), bool)
    for node in nodes.tolist():
        while node and not marked[node := tree.parents[node]]:
            marked[node] = True
    return marked
