"""Ruling out a numeric attribute from its bins, at nodes whose rows are mostly small fractions.

Where many cells are missing, such nodes are most of the work, and hardly any cut there can outweigh its penalty.
"""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel
from workbench.engine.trees.kernels.cuts import least_bound
from workbench.engine.trees.kernels.training import GAIN_RATIO, Growth, Scratch, Training

_SLACK = 1e-4
# Beyond this count, a single bin holds enough rows for a good cut.
_MOST_SCREENED_COUNT = 1000


@inner_kernel
def is_worth_screening(training: Training, growth: Growth, rows: int, count: float) -> bool:
    codes = training.codes
    binned, places = codes.of_rows.shape[1] - codes.exact, codes.starts[-1] - codes.starts[codes.exact]
    is_thin = rows > 2 * count and rows * binned > places * training.class_count
    return is_thin and count < _MOST_SCREENED_COUNT and growth.criterion == GAIN_RATIO


@inner_kernel
def is_hopeless(first: int, end: int, present: np.ndarray, total: float, least: float, scratch: Scratch) -> bool:
    """Whether no cut can gain more than the penalty for trying. The attribute's bins lie at these places of the tally.

    A cut's χ² measures how far the class counts before it are from their expected values. Inside a bin, they stay
    within half the bin's own counts of its middle.
    """
    left, inverse = scratch.left, scratch.terms
    for c in present:
        inverse[c] = 1 / scratch.known[c] if scratch.known[c] > 1e-300 else 0.0
    largest, fewest_cuts, after = 0.0, 0, 0.0
    for place in range(first, end):
        before, squares, own_squares = after, 0.0, 0.0
        for c in present:
            half = scratch.tally[c, np.uint64(place)] / 2
            squares += (left[c] + half) ** 2 * inverse[c]
            own_squares += half * half * inverse[c]
            left[c] += 2 * half
            after += 2 * half
        low, high = max(before, least - _SLACK), min(after, total - least + _SLACK)
        if low <= high:
            distance = math.sqrt(max(squares - (before + after) ** 2 / 4 / total, 0.0)) + math.sqrt(own_squares)
            largest = max(largest, distance * distance * total / min(low * (total - low), high * (total - high)))
            fewest_cuts += (after > before) & (least + _SLACK < before) & (before < total - least - _SLACK)
        elif low > total - least:
            break
    return fewest_cuts > 0 and largest < least_bound(math.log2(fewest_cuts), total, len(present))
