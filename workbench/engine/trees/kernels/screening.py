"""Ruling out a numeric attribute in one quick pass, at nodes whose rows are mostly small fractions.

Where many cells are missing, such nodes are most of the work, and hardly any cut there can outweigh its penalty.
"""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel
from workbench.engine.trees.kernels.basics import class_of, rank_of, row_of
from workbench.engine.trees.kernels.cuts import least_bound, least_branch
from workbench.engine.trees.kernels.training import Growth, Scratch, Training

# Neighbouring entries add to different sums, so that no addition waits for the last.
_BANKS = 4
_SLACK = 1e-4


@inner_kernel
def block_size(classes: int) -> int:
    return _BANKS * max(classes, 16)


@inner_kernel
def _add_up_blocks(entries: np.ndarray, classes: int, weight_of: np.ndarray, sums: np.ndarray) -> None:
    """Write each block's class counts, one block after another."""
    size = block_size(classes)
    for block in range((len(entries) + size - 1) // size):
        own, part = sums[block * classes :], entries[block * size : (block + 1) * size]
        for place in range(_BANKS * classes):
            own[place] = 0.0
        for i in range(len(part)):
            own[np.uint64(class_of(part[i]) * _BANKS + i % _BANKS)] += weight_of[row_of(part[i])]
        for c in range(classes):
            first = np.uint64(c * _BANKS)
            own[c] = (own[first] + own[first + np.uint64(1)]) + (own[first + np.uint64(2)] + own[first + np.uint64(3)])


@inner_kernel
def is_hopeless(
    training: Training, growth: Growth, attribute: int, entries: np.ndarray, present: np.ndarray, scratch: Scratch
) -> bool:
    """Whether no cut can gain more than the penalty for trying. The node needs at least two blocks of rows.

    A cut's χ² measures how far the class counts before it are from their expected values. Inside a block, they stay
    within half the block's own counts of its middle.
    """
    classes, sums, known, left = training.class_count, scratch.bounds, scratch.known, scratch.left
    size, inverse = block_size(classes), scratch.terms
    blocks = (len(entries) + size - 1) // size
    _add_up_blocks(entries, classes, scratch.weight_of, sums)
    total = 0.0
    for c in present:
        known[c], left[c] = 0.0, 0.0
        for block in range(blocks):
            known[c] += sums[block * classes + c]
        inverse[c] = 1 / known[c] if known[c] > 1e-300 else 0.0
        total += known[c]
    least = least_branch(growth, total, classes)
    if total < 2 * least - _SLACK:
        return True

    largest, fewest_cuts, after = 0.0, 0, 0.0
    for block in range(blocks):
        before, squares, own_squares = after, 0.0, 0.0
        for c in present:
            half = sums[block * classes + c] / 2
            squares += (left[c] + half) ** 2 * inverse[c]
            own_squares += half * half * inverse[c]
            left[c] += 2 * half
            after += 2 * half
        low, high = max(before, least - _SLACK), min(after, total - least + _SLACK)
        if low <= high:
            distance = math.sqrt(max(squares - (before + after) ** 2 / 4 / total, 0.0)) + math.sqrt(own_squares)
            largest = max(largest, distance * distance * total / min(low * (total - low), high * (total - high)))
        if least + _SLACK < before and after < total - least - _SLACK:
            last = min((block + 1) * size, len(entries)) - 1
            fewest_cuts += rank_of(entries[block * size]) != rank_of(entries[last])
    # With values very close together, a rise in rank need not be a cut.
    has_cuts = fewest_cuts > 0 and training.lists.reach[attribute] == 1
    return has_cuts and largest < least_bound(math.log2(fewest_cuts), total, len(present))
