"""Walks over a finished tree."""

from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import LEAF, NO_BRANCH, Cells, Nodes, branch_of, cell


class Walk(NamedTuple):
    """A tree as rows walk it, and room for the nodes that one row is on its way to and has reached."""

    nodes: Nodes
    sides: np.ndarray
    shares: np.ndarray
    waiting_nodes: np.ndarray
    waiting_weights: np.ndarray
    leaves: np.ndarray
    leaf_weights: np.ndarray


@kernel
def level_order(first_child: np.ndarray, child_count: np.ndarray) -> np.ndarray:
    """The nodes that the root still reaches, level by level."""
    order, size, done = np.zeros(len(first_child), np.int64), 1, 0
    while done < size:
        for child in range(child_count[order[done]]):
            order[size] = first_child[order[done]] + child
            size += 1
        done += 1
    return order[:size]


@inner_kernel
def _reach_leaves(cells: Cells, walk: Walk, row: int) -> int:
    """Write the leaves that a row reaches, and return how many. A missing value takes every branch that has rows."""
    nodes = walk.nodes
    walk.waiting_nodes[0], walk.waiting_weights[0], waiting, reached = 0, 1.0, 1, 0
    while waiting > 0:
        waiting -= 1
        node, weight, branch = walk.waiting_nodes[waiting], walk.waiting_weights[waiting], 0
        while nodes.test[node] != LEAF:
            value = cell(cells, nodes.attribute[node], row)
            branch = branch_of(nodes.test[node], nodes.threshold[node], walk.sides, value)
            if branch == NO_BRANCH:
                break
            node = nodes.first_child[node] + branch
        if branch != NO_BRANCH:
            walk.leaves[reached], walk.leaf_weights[reached] = node, weight
            reached += 1
            continue
        for child in range(nodes.first_child[node], nodes.first_child[node] + nodes.child_count[node]):
            if walk.shares[child] > 0:
                walk.waiting_nodes[waiting], walk.waiting_weights[waiting] = child, weight * walk.shares[child]
                waiting += 1
    return reached


@kernel
def predict(cells: Cells, walk: Walk, answers: np.ndarray, predictions: np.ndarray) -> None:
    """Add to each row's prediction the answers of the leaves that it reaches."""
    for row in range(len(predictions)):
        for i in range(_reach_leaves(cells, walk, row)):
            for c in range(answers.shape[1]):
                predictions[row, c] += walk.leaf_weights[i] * answers[walk.leaves[i], c]


@kernel
def main_leaves(cells: Cells, walk: Walk, leaves: np.ndarray, divided: np.ndarray) -> None:
    """Write the leaf that gets most of each row, and whether others get any."""
    for row in range(len(leaves)):
        reached, main = _reach_leaves(cells, walk, row), 0
        for i in range(reached):
            main = i if walk.leaf_weights[i] > walk.leaf_weights[main] else main
        leaves[row], divided[row] = walk.leaves[main], reached > 1


@kernel
def add_up(cells: Cells, walk: Walk, columns: np.ndarray, amounts: np.ndarray, sums: np.ndarray) -> None:
    """Add each row's amounts to every node that it reaches, starting at the row's column. -1 skips a row."""
    for row in range(len(columns)):
        for i in range(_reach_leaves(cells, walk, row) if columns[row] >= 0 else 0):
            for j in range(amounts.shape[1]):
                sums[walk.leaves[i], columns[row] + j] += walk.leaf_weights[i] * amounts[row, j]
    nodes = walk.nodes
    for node in range(len(sums) - 1, -1, -1):
        for child in range(nodes.first_child[node], nodes.first_child[node] + nodes.child_count[node]):
            for j in range(sums.shape[1]):
                sums[node, j] += sums[child, j]
