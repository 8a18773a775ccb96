"""A tree in Weka's text form."""

import math

from workbench.engine.data.attribute import Kind
from workbench.engine.trees.kernels.basics import EACH_VALUE, EPSILON, THRESHOLD
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import date_text


def threshold_text(tree: Tree, attribute: int, threshold: float) -> str:
    if tree.attributes[attribute].kind is Kind.DATE:
        return date_text(threshold)
    if tree.in_tiny_units[attribute]:
        return f"{threshold:z.6g}"
    return f"{threshold:z.6f}".rstrip("0").rstrip(".")


def branch_test(tree: Tree, node: int) -> tuple[str, str]:
    """The operator and the value on the edge that leads to a node."""
    nodes, parent = tree.nodes, tree.parents[node]
    branch = node - nodes.first_child[parent]
    if nodes.test[parent] == THRESHOLD:
        return ("<=", ">")[branch], threshold_text(tree, nodes.attribute[parent], nodes.threshold[parent])
    if nodes.test[parent] == EACH_VALUE:
        return "=", tree.tested(parent).values[branch]
    return ("=", "!=")[branch], tree.tested(parent).values[int(nodes.threshold[parent])]


def _leaf_text(tree: Tree, node: int) -> str:
    def rounded(count: float) -> float:
        return math.floor(100 * count + 0.5) / 100

    errors = f"/{rounded(tree.errors[node])}" if tree.errors[node] > EPSILON else ""
    return f": {tree.target.values[tree.majorities[node]]} ({rounded(tree.totals[node])}{errors})"


def tree_text(tree: Tree) -> str:
    if tree.is_leaf[0]:
        return _leaf_text(tree, 0)
    lines, waiting = [], [(child, 0) for child in reversed(tree.children(0))]
    while waiting:
        node, depth = waiting.pop()
        operator, value = branch_test(tree, node)
        ending = _leaf_text(tree, node) if tree.is_leaf[node] else ""
        lines.append(f"{'|   ' * depth}{tree.tested(tree.parents[node]).name} {operator} {value}{ending}")
        waiting += [(child, depth + 1) for child in reversed(tree.children(node))]
    return "\n".join(lines)
