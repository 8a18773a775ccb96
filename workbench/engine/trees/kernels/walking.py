"""Walks over a finished tree."""

import numpy as np

from workbench.engine.compiling import kernel
from workbench.engine.trees.kernels.basics import LEAF, NO_BRANCH, Cells, Nodes, branch_of, cell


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


@kernel
def predict(cells: Cells, nodes: Nodes, shares: np.ndarray, answers: np.ndarray, predictions: np.ndarray) -> None:
    """Add to each row's prediction the answers of the leaves it reaches. A missing value takes every branch."""
    waiting_nodes, waiting_weights = np.empty(len(shares), np.int64), np.empty(len(shares))
    for row in range(len(predictions)):
        waiting_nodes[0], waiting_weights[0], waiting = 0, 1.0, 1
        while waiting > 0:
            waiting -= 1
            node, weight, branch = waiting_nodes[waiting], waiting_weights[waiting], 0
            while nodes.test[node] != LEAF:
                branch = branch_of(nodes.test[node], nodes.threshold[node], cell(cells, nodes.attribute[node], row))
                if branch == NO_BRANCH:
                    break
                node = nodes.first_child[node] + branch
            if branch != NO_BRANCH:
                for c in range(answers.shape[1]):
                    predictions[row, c] += weight * answers[node, c]
                continue
            for child in range(nodes.first_child[node], nodes.first_child[node] + nodes.child_count[node]):
                if shares[child] > 0:
                    waiting_nodes[waiting], waiting_weights[waiting] = child, weight * shares[child]
                    waiting += 1
