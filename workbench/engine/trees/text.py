"""A tree in Weka's text form."""

import math

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.trees.kernels.basics import EPSILON, ONE_VALUE, THRESHOLD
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
    if nodes.test[parent] == ONE_VALUE:
        return ("=", "!=")[branch], tree.tested(parent).values[int(nodes.threshold[parent])]
    codes = tree.branch_codes(node)
    return "=" if len(codes) == 1 else "in", values_text(tree.tested(parent), codes)


def values_text(attribute: Attribute, codes: list[int]) -> str:
    return attribute.values[codes[0]] if len(codes) == 1 else f"{{{', '.join(attribute.values[c] for c in codes)}}}"


def _leaf_text(tree: Tree, node: int) -> str:
    def rounded(count: float) -> float:
        return math.floor(100 * count + 0.5) / 100

    errors = f"/{rounded(tree.errors[node])}" if tree.errors[node] > EPSILON and not tree.is_regression else ""
    return f": {tree.outcome(node)} ({rounded(tree.totals[node])}{errors})"


def tree_text(tree: Tree) -> str:
    if tree.is_leaf[0]:
        return _leaf_text(tree, 0)
    lines = []
    for node in tree.reading_order[1:].tolist():
        indent, (operator, value) = "|   " * (tree.depths[node] - 1), branch_test(tree, node)
        ending = _leaf_text(tree, node) if tree.is_leaf[node] else ""
        lines.append(f"{indent}{tree.tested(tree.parents[node]).name} {operator} {value}{ending}")
    return "\n".join(lines)
