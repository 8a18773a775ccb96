"""Pessimistic pruning where a subtree may be raised, which takes the training rows."""

import math
from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import (
    LEAF,
    Nodes,
    Rows,
    copy_into,
    new_rows,
    part_of,
    signed,
)
from workbench.engine.trees.kernels.pruning import Pruning, largest_child, leaf_estimate, may_raise, settle
from workbench.engine.trees.kernels.routing import Routes, branch_counts, copy_rows, group, join, new_routes, route
from workbench.engine.trees.kernels.training import Training


class _Visit(NamedTuple):
    """A node and where its rows are, on a stack that holds those of the nodes above it too."""

    node: int
    low: int
    high: int
    # It also has this share of some rows that lack its parent's value.
    share: float
    unknown_low: int
    unknown_high: int
    # Where the stack is free from.
    free: int


_VISIT_FIELDS = len(_Visit._fields)


@inner_kernel
def _visit_of(node: int, low: int, high: int, free: int) -> _Visit:
    return _Visit(node, low, high, 0.0, low, low, free)


@inner_kernel
def _child_visit(nodes: Nodes, parent: _Visit, routes: Routes, branch: int) -> _Visit:
    low, share = parent.low, routes.shares[branch]
    own_low, own_high = low + routes.starts[branch], low + routes.starts[branch + 1]
    unknown = routes.starts[0] if share > 0 else 0
    return _Visit(nodes.first_child[parent.node] + branch, own_low, own_high, share, low, low + unknown, parent.free)


@inner_kernel
def _row_count(visit: _Visit) -> int:
    return visit.high - visit.low + visit.unknown_high - visit.unknown_low


@inner_kernel
def _room_needed(visit: _Visit) -> int:
    return visit.free + 2 * _row_count(visit)


@kernel
def _enlarged(stack: Rows, used: int, size: int) -> Rows:
    larger = new_rows(2 * size)
    copy_rows(part_of(stack, 0, used), 1.0, larger, 0)
    return larger


@inner_kernel
def _route_at(training: Training, nodes: Nodes, node: int, rows: Rows, routes: Routes) -> None:
    test, attribute, threshold = signed(nodes.test[node]), nodes.attribute[node], nodes.threshold[node]
    # C4.5 has no tests on subsets, so the kinds of test stand in for their sides.
    route(training, test, attribute, threshold, nodes.test, nodes.child_count[node], rows, routes)


@inner_kernel
def _routed(training: Training, nodes: Nodes, visit: _Visit, stack: Rows, routes: Routes) -> _Visit:
    """The visit with all its rows in one range, and routed."""
    if visit.unknown_high > visit.unknown_low:
        unknown, end = part_of(stack, visit.unknown_low, visit.unknown_high), visit.free + _row_count(visit)
        join(unknown, visit.share, part_of(stack, visit.low, visit.high), part_of(stack, visit.free, end))
        visit = _visit_of(visit.node, visit.free, end, end)
    _route_at(training, nodes, visit.node, part_of(stack, visit.low, visit.high), routes)
    return visit


@inner_kernel
def _group_in_place(nodes: Nodes, visit: _Visit, stack: Rows, routes: Routes) -> None:
    grouped = part_of(stack, visit.free, visit.free + _row_count(visit))
    group(nodes.child_count[visit.node], part_of(stack, visit.low, visit.high), routes, grouped)
    copy_rows(grouped, 1.0, stack, visit.low)


@inner_kernel
def _estimate_with(
    nodes: Nodes, estimates: np.ndarray, pruning: Pruning, leaf: int, routes: Routes, branch: int
) -> float:
    counts = branch_counts(routes, branch)
    if not pruning.complete:
        return leaf_estimate(pruning, counts)
    for c in range(len(counts)):
        counts[c] += nodes.counts[leaf, c]
    return leaf_estimate(pruning, counts) - estimates[leaf]


@inner_kernel
def _write_visit(visit: _Visit, line: np.ndarray) -> None:
    line[0], line[1], line[2], line[3], line[4], line[5], line[6] = visit


@inner_kernel
def _read_visit(line: np.ndarray) -> _Visit:
    return _Visit(int(line[0]), int(line[1]), int(line[2]), line[3], int(line[4]), int(line[5]), int(line[6]))


@inner_kernel
def _raised_estimate(
    training: Training,
    nodes: Nodes,
    estimates: np.ndarray,
    pruning: Pruning,
    top: _Visit,
    stack: Rows,
    routes: Routes,
    visits: np.ndarray,
) -> float:
    """The errors expected of a subtree if it had these rows, or NaN if the stack is too small to find out.

    In a complete table they come on top of its own, so only the leaves that they reach are judged again.
    """
    estimate, waiting = estimates[top.node] if pruning.complete else 0.0, 1
    _write_visit(top, visits[0])
    while waiting > 0:
        waiting -= 1
        visit, others = _read_visit(visits[waiting]), waiting
        if _room_needed(visit) > len(stack.entries):
            return math.nan
        visit = _routed(training, nodes, visit, stack, routes)
        for branch in range(nodes.child_count[visit.node]):
            child = _child_visit(nodes, visit, routes, branch)
            if _row_count(child) > 0 and nodes.test[child.node] == LEAF:
                estimate += _estimate_with(nodes, estimates, pruning, child.node, routes, branch)
            elif _row_count(child) > 0:
                _write_visit(child, visits[waiting])
                waiting += 1
        if waiting > others:
            _group_in_place(nodes, visit, stack, routes)
    return estimate


@kernel
def grouped_rows(training: Training, nodes: Nodes, node: int, rows: Rows) -> tuple[Rows, Routes]:
    size, child_count = len(rows.entries), nodes.child_count[node]
    routes, grouped = new_routes(training, size), new_rows(size)
    _route_at(training, nodes, node, rows, routes)
    group(child_count, rows, routes, grouped)
    return grouped, routes


@inner_kernel
def _renew_children(nodes: Nodes, estimates: np.ndarray, pruning: Pruning, node: int, routes: Routes) -> None:
    for branch in range(nodes.child_count[node]):
        child = nodes.first_child[node] + branch
        copy_into(nodes.counts[child], branch_counts(routes, branch))
        estimates[child] = leaf_estimate(pruning, nodes.counts[child]) if nodes.test[child] == LEAF else math.nan


@kernel
def prune(
    training: Training,
    nodes: Nodes,
    origins: np.ndarray,
    estimates: np.ndarray,
    ranges: np.ndarray,
    pruning: Pruning,
    top: int,
    rows: Rows,
    stop: np.ndarray,
) -> None:
    """Prune the subtree at `top`, which has these rows, and leave each node's expected errors in `estimates`.

    A node below it whose estimate is not NaN is pruned already. `origins` follows raised tests to their new nodes.
    """
    size = len(rows.entries)
    stack, routes = _enlarged(rows, size, 2 * size + 1), new_routes(training, size)
    raised_visits = np.empty((len(nodes.test), _VISIT_FIELDS))
    # With each visit: whether the node's children are pruned, and whether its rows are new to it.
    visits = [(_visit_of(top, 0, size, size), False, False)]
    while len(visits) > 0 and not stop[0]:
        visit, children_done, renewed = visits.pop()
        node, low, high, free = visit.node, visit.low, visit.high, visit.free
        if _room_needed(visit) > len(stack.entries):
            stack = _enlarged(stack, free, _room_needed(visit))
        if not children_done:
            visit = _routed(training, nodes, visit, stack, routes)
            _group_in_place(nodes, visit, stack, routes)
            visits.append((visit, True, renewed))
            if renewed:
                _renew_children(nodes, estimates, pruning, node, routes)
            for branch in range(nodes.child_count[node]):
                child = _child_visit(nodes, visit, routes, branch)
                ranges[child.node, 0], ranges[child.node, 1] = child.low, child.high
                if math.isnan(estimates[child.node]):
                    visits.append((child, False, renewed))
            continue

        largest, as_branch = largest_child(nodes, node), math.inf
        if may_raise(nodes, pruning, node):
            skip_low, skip_high = (ranges[largest, 0], ranges[largest, 1]) if pruning.complete else (high, high)
            copy_rows(part_of(stack, low, skip_low), 1.0, stack, free)
            copy_rows(part_of(stack, skip_high, high), 1.0, stack, free + skip_low - low)
            end = free + (high - low) - (skip_high - skip_low)
            sent = _visit_of(largest, free, end, end)
            as_branch = _raised_estimate(training, nodes, estimates, pruning, sent, stack, routes, raised_visits)
            if math.isnan(as_branch):
                stack = _enlarged(stack, free, len(stack.entries))
                visits.append((visit, True, renewed))
                continue
        if not settle(nodes, estimates, pruning, node, as_branch):
            nodes.test[node], nodes.attribute[node] = nodes.test[largest], nodes.attribute[largest]
            nodes.threshold[node], origins[node] = nodes.threshold[largest], origins[largest]
            nodes.first_child[node], nodes.child_count[node] = nodes.first_child[largest], nodes.child_count[largest]
            visits.append((visit, False, True))
