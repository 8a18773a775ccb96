"""Adding up the trees of gradient boosting."""

import math
from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import kernel


class Steps(NamedTuple):
    """The nodes of many two-way trees, one tree after another. A parent comes before its children."""

    roots: np.ndarray
    # For each node. A leaf's column is -1.
    column: np.ndarray
    threshold: np.ndarray
    left: np.ndarray
    right: np.ndarray
    missing_goes_left: np.ndarray
    # For a nominal test its line in `subsets`, and otherwise -1.
    subset: np.ndarray
    value: np.ndarray
    rows: np.ndarray
    # Eight 32-bit words a line, with a bit set for each group of values that goes left.
    subsets: np.ndarray


@kernel
def add_steps(steps: Steps, matrix: np.ndarray, scores: np.ndarray) -> None:
    """The trees take turns among the columns of `scores`."""
    for tree in range(len(steps.roots)):
        score = tree % scores.shape[1]
        for row in range(len(matrix)):
            node = steps.roots[tree]
            while steps.column[node] >= 0:
                cell = matrix[row, steps.column[node]]
                if math.isnan(cell):
                    goes_left = steps.missing_goes_left[node]
                elif steps.subset[node] >= 0:
                    goes_left = steps.subsets[steps.subset[node], int(cell) >> 5] >> (int(cell) & 31) & 1 == 1
                else:
                    goes_left = cell <= steps.threshold[node]
                node = steps.left[node] if goes_left else steps.right[node]
            scores[row, score] += steps.value[node]
