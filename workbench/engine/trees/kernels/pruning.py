"""The pruning that needs only counts: collapsing, pessimistic estimates, and cost-complexity."""

import math
from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import (
    EPSILON,
    LEAF,
    Nodes,
    majority_count,
    total_of,
)
from workbench.engine.trees.kernels.walking import level_order

_COLLAPSE_SLACK = 1e-3
_PRUNING_SLACK = 0.1


class Pruning(NamedTuple):
    confidence: float
    # The normal quantile of 1 - confidence.
    z: float
    subtree_raising: bool
    # No training row lacks a tested value, so rows are never divided.
    complete: bool


@inner_kernel
def _make_leaf(nodes: Nodes, node: int) -> None:
    nodes.test[node], nodes.child_count[node] = LEAF, 0


@kernel
def collapse(nodes: Nodes) -> None:
    """Make a leaf of each node whose subtree gets no more training rows right than it would."""
    errors_below = np.empty(len(nodes.test))
    for node in range(len(nodes.test) - 1, -1, -1):
        errors = total_of(nodes.counts[node]) - majority_count(nodes.counts[node])
        first, count = nodes.first_child[node], nodes.child_count[node]
        errors_below[node] = total_of(errors_below[first : first + count]) if count else errors
        if errors_below[node] >= errors - _COLLAPSE_SLACK:
            _make_leaf(nodes, node)


@inner_kernel
def _added_errors(pruning: Pruning, count: float, errors: float) -> float:
    """For at least one error: how many more the upper Wilson limit of the error rate expects."""
    if errors + 0.5 >= count:
        return max(count - errors, 0.0)
    rate, z = (errors + 0.5) / count, pruning.z
    spread = z * math.sqrt(rate * (1 - rate) / count + z * z / (4 * count * count))
    return count * (rate + z * z / (2 * count) + spread) / (1 + z * z / count) - errors


@inner_kernel
def leaf_estimate(pruning: Pruning, counts: np.ndarray) -> float:
    count = total_of(counts)
    if count < EPSILON:
        return 0.0
    errors = count - majority_count(counts)
    if errors >= 1:
        return errors + _added_errors(pruning, count, errors)
    without_errors = count * (1 - pruning.confidence ** (1 / count))
    return errors + without_errors + errors * (_added_errors(pruning, count, 1.0) - without_errors)


@inner_kernel
def largest_child(nodes: Nodes, node: int) -> int:
    largest, most = nodes.first_child[node], 0.0
    for child in range(nodes.first_child[node], nodes.first_child[node] + nodes.child_count[node]):
        count = total_of(nodes.counts[child])
        if most - count < EPSILON:
            largest, most = child, count
    return largest


@inner_kernel
def may_raise(nodes: Nodes, pruning: Pruning, node: int) -> bool:
    return pruning.subtree_raising and nodes.test[largest_child(nodes, node)] != LEAF


@inner_kernel
def settle(nodes: Nodes, estimates: np.ndarray, pruning: Pruning, node: int, as_branch: float) -> bool:
    """Keep a node whose children are pruned, or make it a leaf. Returns False if its largest branch does better."""
    first, as_leaf = nodes.first_child[node], leaf_estimate(pruning, nodes.counts[node])
    as_tree = total_of(estimates[first : first + nodes.child_count[node]])
    if as_leaf - (min(as_tree, as_branch) + _PRUNING_SLACK) < EPSILON:
        _make_leaf(nodes, node)
        estimates[node] = as_leaf
        return True
    estimates[node] = as_tree
    return as_branch - (as_tree + _PRUNING_SLACK) >= EPSILON


@kernel
def prune_by_counts(nodes: Nodes, pruning: Pruning) -> np.ndarray:
    """Prune the subtrees in which nothing can be raised, as that takes no rows.

    Returns their nodes' expected errors, and NaN for the nodes above them.
    """
    estimates = np.zeros(len(nodes.test))
    for node in level_order(nodes.first_child, nodes.child_count)[::-1]:
        first, child_count = nodes.first_child[node], nodes.child_count[node]
        if child_count == 0:
            estimates[node] = leaf_estimate(pruning, nodes.counts[node])
        elif not math.isnan(total_of(estimates[first : first + child_count])) and not may_raise(nodes, pruning, node):
            settle(nodes, estimates, pruning, node, math.inf)
        else:
            estimates[node] = math.nan
    return estimates


@kernel
def cut_back(nodes: Nodes, errors: np.ndarray, leaf_cost: float, other_errors: np.ndarray) -> tuple[np.ndarray, float]:
    """Cost-complexity pruning: the smallest subtree with the least of `errors` plus a cost for each leaf.

    Returns which nodes would be leaves, and the subtree's sum of `other_errors`. The nodes are not changed.
    """
    is_leaf, costs, others = np.empty(len(errors), np.bool_), np.empty(len(errors)), np.empty(len(errors))
    for node in range(len(errors) - 1, -1, -1):
        first, count = nodes.first_child[node], nodes.child_count[node]
        below = total_of(costs[first : first + count])
        is_leaf[node] = count == 0 or errors[node] + leaf_cost <= below + 1e-9 * errors[0]
        costs[node] = errors[node] + leaf_cost if is_leaf[node] else below
        others[node] = other_errors[node] if is_leaf[node] else total_of(others[first : first + count])
    return is_leaf, others[0]
