"""A tree's paths as rules, and the rows that take them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Condition, Rule
from workbench.engine.trees.kernels.basics import THRESHOLD
from workbench.engine.trees.tree import Tree


def branch_condition(tree: Tree, node: int) -> Condition:
    """What the edge that leads to a node asks."""
    parent = tree.parents[node]
    index, attribute = int(tree.nodes.attribute[parent]), tree.tested(parent)
    if tree.nodes.test[parent] != THRESHOLD:
        return Condition(index, attribute, frozenset(tree.branch_codes(node)))
    threshold, is_lower = float(tree.nodes.threshold[parent]), node == tree.nodes.first_child[parent]
    return Condition(index, attribute, high=threshold) if is_lower else Condition(index, attribute, low=threshold)


def node_rule(tree: Tree, node: int) -> Rule:
    """The way to any node, with the conditions on one attribute merged."""
    merged: dict[int, Condition] = {}
    for step in tree.path(node)[1:]:
        condition = branch_condition(tree, step)
        merged[condition.index] = merged.get(condition.index, condition).narrowed(condition)
    covered = float(tree.totals[node])
    class_index = None if tree.is_regression else int(tree.majorities[node])
    correct = math.nan if tree.is_regression else covered - float(tree.errors[node])
    return Rule(tuple(merged.values()), tree.outcome(node), class_index, covered, correct, node)


class TreeRules(Sequence[Rule]):
    """A rule for each leaf, in the order of the tree's text. Each is worked out when it is asked for."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.leaves = tree.reading_order[tree.is_leaf[tree.reading_order]]

    def __len__(self) -> int:
        return len(self.leaves)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [node_rule(self.tree, leaf) for leaf in self.leaves[place].tolist()]
        return node_rule(self.tree, int(self.leaves[place]))


def rows_at(tree: Tree, data: Dataset, node: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the rows that reach a node, and how much of each does: less than 1 after a missing value."""
    rows, shares = np.arange(len(data)), np.ones(len(data))
    for step in tree.path(node)[1:]:
        condition = branch_condition(tree, step)
        values = data.input_values(condition.index)[rows]
        shares = shares * np.where(np.isnan(values), tree.shares[step], condition.holds(values))
        rows, shares = rows[shares > 0], shares[shares > 0]
    return rows, shares
