"""Collapsing, pessimistic pruning with subtree raising, and cost-complexity pruning."""

import math
from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import (
    EPSILON,
    LEAF,
    Cells,
    Nodes,
    copy_into,
    majority_count,
    tally,
    total_of,
)
from workbench.engine.trees.kernels.routing import Routes, deal, new_routes, route

_COLLAPSE_SLACK = 1e-3
_PRUNING_SLACK = 0.1


class Pruning(NamedTuple):
    confidence: float
    # The normal quantile of 1 - confidence.
    z: float
    subtree_raising: bool
    # No training row lacks a tested value, so rows are never divided.
    complete: bool
    most_branches: int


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
def _leaf_estimate(pruning: Pruning, counts: np.ndarray) -> float:
    count = total_of(counts)
    if count < EPSILON:
        return 0.0
    errors = count - majority_count(counts)
    if errors >= 1:
        return errors + _added_errors(pruning, count, errors)
    without_errors = count * (1 - pruning.confidence ** (1 / count))
    return errors + without_errors + errors * (_added_errors(pruning, count, 1.0) - without_errors)


class _Stack(NamedTuple):
    """The rows of the nodes that are being visited, one range after another."""

    rows: np.ndarray
    weights: np.ndarray


@kernel
def _enlarged(stack: _Stack, size: int) -> _Stack:
    larger = _Stack(np.empty(2 * size, np.int64), np.empty(2 * size))
    copy_into(larger.rows, stack.rows)
    copy_into(larger.weights, stack.weights)
    return larger


@inner_kernel
def _route_range(cells: Cells, nodes: Nodes, node: int, stack: _Stack, low: int, high: int, routes: Routes) -> int:
    test, attribute, threshold = nodes.test[node], nodes.attribute[node], nodes.threshold[node]
    rows, weights = stack.rows[low:high], stack.weights[low:high]
    # C4.5 has no tests on subsets, so the kinds of test stand in for their sides.
    route(cells, test, attribute, threshold, nodes.test, nodes.child_count[node], rows, weights, routes)
    return routes.starts[nodes.child_count[node]]


@inner_kernel
def _deal_range(branch_count: int, stack: _Stack, low: int, high: int, routes: Routes, to: int) -> None:
    deal(branch_count, stack.rows[low:high], stack.weights[low:high], routes, stack.rows[to:], stack.weights[to:])


@inner_kernel
def _move(stack: _Stack, low: int, high: int, to: int) -> None:
    copy_into(stack.rows[to:], stack.rows[low:high])
    copy_into(stack.weights[to:], stack.weights[low:high])


@kernel
def _raised_estimate(
    cells: Cells,
    nodes: Nodes,
    estimates: np.ndarray,
    pruning: Pruning,
    top: int,
    stack: _Stack,
    low: int,
    high: int,
    routes: Routes,
) -> tuple[float, _Stack]:
    """The errors expected of the subtree at `top` if it had the rows in the topmost range of the stack.

    In a complete table those rows come on top of its own, so only the leaves that they reach are judged again.
    """
    estimate = estimates[top] if pruning.complete else 0.0
    counts = np.empty(nodes.counts.shape[1])
    visits = [(top, low, high)]
    while len(visits) > 0:
        node, low, high = visits.pop()
        if nodes.test[node] == LEAF:
            for c in range(len(counts)):
                counts[c] = nodes.counts[node, c] if pruning.complete else 0.0
            tally(stack.rows[low:high], stack.weights[low:high], counts)
            estimate += _leaf_estimate(pruning, counts) - (estimates[node] if pruning.complete else 0.0)
            continue
        size = _route_range(cells, nodes, node, stack, low, high, routes)
        if high + size > len(stack.rows):
            stack = _enlarged(stack, high + size)
        _deal_range(nodes.child_count[node], stack, low, high, routes, high)
        _move(stack, high, high + size, low)
        for child in range(nodes.child_count[node]):
            if routes.starts[child + 1] > routes.starts[child]:
                child_low, child_high = low + routes.starts[child], low + routes.starts[child + 1]
                visits.append((nodes.first_child[node] + child, child_low, child_high))
    return estimate, stack


@inner_kernel
def _largest_child(nodes: Nodes, node: int) -> int:
    largest, most = nodes.first_child[node], 0.0
    for child in range(nodes.first_child[node], nodes.first_child[node] + nodes.child_count[node]):
        count = total_of(nodes.counts[child])
        if most - count < EPSILON:
            largest, most = child, count
    return largest


@kernel
def children_rows(
    cells: Cells, nodes: Nodes, node: int, rows: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where each child's rows start, and the rows and weights of all the children."""
    routes = new_routes(len(rows), nodes.child_count[node])
    size = _route_range(cells, nodes, node, _Stack(rows, weights), 0, len(rows), routes)
    dealt = _Stack(np.empty(size, np.int64), np.empty(size))
    deal(nodes.child_count[node], rows, weights, routes, dealt.rows, dealt.weights)
    return routes.starts, dealt.rows, dealt.weights


@kernel
def prune(
    cells: Cells,
    nodes: Nodes,
    origins: np.ndarray,
    estimates: np.ndarray,
    ranges: np.ndarray,
    pruning: Pruning,
    top: int,
    rows: np.ndarray,
    weights: np.ndarray,
    stop: np.ndarray,
) -> None:
    """Prune the subtree at `top`, which has these rows, and leave each node's expected errors in `estimates`.

    A node whose estimate is not NaN has been pruned already. `origins` follows raised tests to their new nodes.
    """
    stack = _enlarged(_Stack(rows, weights), len(rows) + 1)
    routes = new_routes(len(rows), pruning.most_branches)
    ranges[top, 0], ranges[top, 1] = 0, len(rows)
    # A node, where the stack is free from, whether its children are pruned, and whether its rows are new to it.
    visits = [(top, len(rows), False, False)]
    while len(visits) > 0 and not stop[0]:
        node, free, children_done, renewed = visits.pop()
        low, high = ranges[node, 0], ranges[node, 1]
        first, child_count = nodes.first_child[node], nodes.child_count[node]
        if not children_done:
            if renewed:
                nodes.counts[node] = 0.0
                tally(stack.rows[low:high], stack.weights[low:high], nodes.counts[node])
            elif not math.isnan(estimates[node]):
                continue
            if child_count == 0:
                estimates[node] = _leaf_estimate(pruning, nodes.counts[node])
                continue
            size = _route_range(cells, nodes, node, stack, low, high, routes)
            if free + size > len(stack.rows):
                stack = _enlarged(stack, free + size)
            _deal_range(child_count, stack, low, high, routes, free)
            visits.append((node, free, True, renewed))
            # Undivided rows only change places, so the children can have the node's own range.
            if pruning.complete:
                _move(stack, free, free + size, low)
            else:
                low, free = free, free + size
            for child in range(child_count):
                ranges[first + child, 0] = low + routes.starts[child]
                ranges[first + child, 1] = low + routes.starts[child + 1]
                visits.append((first + child, free, False, renewed))
            continue

        as_tree, as_leaf = total_of(estimates[first : first + child_count]), _leaf_estimate(pruning, nodes.counts[node])
        largest, as_branch = _largest_child(nodes, node), math.inf
        if pruning.subtree_raising and nodes.test[largest] != LEAF:
            skip_low, skip_high = (ranges[largest, 0], ranges[largest, 1]) if pruning.complete else (high, high)
            end = free + (high - low) - (skip_high - skip_low)
            if end > len(stack.rows):
                stack = _enlarged(stack, end)
            _move(stack, low, skip_low, free)
            _move(stack, skip_high, high, free + skip_low - low)
            as_branch, stack = _raised_estimate(cells, nodes, estimates, pruning, largest, stack, free, end, routes)
        if as_leaf - (min(as_tree, as_branch) + _PRUNING_SLACK) < EPSILON:
            _make_leaf(nodes, node)
            estimates[node] = as_leaf
        elif as_branch - (as_tree + _PRUNING_SLACK) < EPSILON:
            nodes.test[node], nodes.attribute[node] = nodes.test[largest], nodes.attribute[largest]
            nodes.threshold[node], origins[node] = nodes.threshold[largest], origins[largest]
            nodes.first_child[node], nodes.child_count[node] = nodes.first_child[largest], nodes.child_count[largest]
            visits.append((node, free, False, True))
        else:
            estimates[node] = as_tree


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
