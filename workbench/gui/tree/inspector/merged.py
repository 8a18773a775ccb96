"""The rule and the rows of a box in the drawing, which may be several sibling leaves of one class."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.trees.rules import branch_condition, node_rule, rows_at
from workbench.engine.trees.tree import Tree


def _shared_edge(tree: Tree, nodes: Sequence[int]) -> Condition:
    codes = frozenset(code for node in nodes for code in tree.branch_codes(node))
    return replace(branch_condition(tree, nodes[0]), codes=codes)


def box_conditions(tree: Tree, nodes: Sequence[int]) -> tuple[Condition, ...]:
    if len(nodes) == 1:
        return node_rule(tree, nodes[0]).conditions
    edge = _shared_edge(tree, nodes)
    above = {condition.index: condition for condition in node_rule(tree, tree.parents[nodes[0]]).conditions}
    return tuple((above | {edge.index: above.get(edge.index, edge).narrowed(edge)}).values())


def box_rows(tree: Tree, data: Dataset, nodes: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    """Like `rows_at`."""
    if len(nodes) == 1:
        return rows_at(tree, data, nodes[0])
    edge, (rows, shares) = _shared_edge(tree, nodes), rows_at(tree, data, tree.parents[nodes[0]])
    values = data.input_values(edge.index)[rows]
    shares = shares * np.where(np.isnan(values), tree.shares[list(nodes)].sum(), edge.holds(values))
    return rows[shares > 0], shares[shares > 0]
