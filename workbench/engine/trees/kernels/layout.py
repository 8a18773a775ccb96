"""A tidy layout in the manner of Reingold and Tilford, for nodes of any breadth and length, in linear time."""

import numpy as np
from numpy.typing import ArrayLike

from workbench.engine.compiling import kernel

_END = -1


@kernel
def _packed(
    first_child: np.ndarray, child_count: np.ndarray, breadths: np.ndarray, ends: np.ndarray, direction: int
) -> np.ndarray:
    """Each node's centre, with every subtree pushed against its earlier (direction 1) or later (-1) siblings."""
    size = len(breadths)
    offsets = np.zeros(size)
    # A subtree's near and far outlines are chains of nodes, each with the step to the next.
    next_near, next_far = np.full(size, _END), np.full(size, _END)
    near_step, far_step = np.zeros(size), np.zeros(size)
    # The last node of each chain, and where it is from the subtree's root.
    last_near, last_far = np.arange(size), np.arange(size)
    last_near_at, last_far_at = np.zeros(size), np.zeros(size)
    for node in range(size - 1, -1, -1):
        if child_count[node] == 0:
            continue
        first = first_child[node] if direction > 0 else first_child[node] + child_count[node] - 1
        last = first + direction * (child_count[node] - 1)
        near_tip, near_tip_at = last_near[first], last_near_at[first]
        far_tip, far_tip_at = last_far[first], last_far_at[first]
        for child in range(first + direction, last + direction, direction):
            placed, placed_at, new, new_at, shift = child - direction, offsets[child - direction], child, 0.0, 0.0
            while placed != _END and new != _END:
                shift = max(shift, placed_at - new_at + (breadths[placed] + breadths[new]) / 2)
                placed_end, new_end = ends[placed], ends[new]
                if placed_end <= new_end:
                    placed_at, placed = placed_at + far_step[placed], next_far[placed]
                if new_end <= placed_end:
                    new_at, new = new_at + near_step[new], next_near[new]
            offsets[child] = shift
            if new != _END:
                next_near[near_tip], near_step[near_tip] = new, shift + new_at - near_tip_at
                near_tip, near_tip_at = last_near[child], shift + last_near_at[child]
            if placed != _END:
                next_far[last_far[child]], far_step[last_far[child]] = placed, placed_at - shift - last_far_at[child]
            else:
                far_tip, far_tip_at = last_far[child], shift + last_far_at[child]
        middle = offsets[last] / 2
        for child in range(first, last + direction, direction):
            offsets[child] -= middle
        next_near[node], near_step[node], next_far[node], far_step[node] = first, -middle, last, middle
        last_near[node], last_near_at[node] = near_tip, near_tip_at - middle
        last_far[node], last_far_at[node] = far_tip, far_tip_at - middle
    for node in range(size):
        for child in range(first_child[node], first_child[node] + child_count[node]):
            offsets[child] += offsets[node]
    return offsets


def tidy_centres(first_child: np.ndarray, child_count: np.ndarray, breadths: np.ndarray, ends: ArrayLike) -> np.ndarray:
    """Each node's centre across the tree, the root's at 0. Nodes must be numbered level by level.

    Along the tree, a node takes up the room from its parent's end to its own. The mean of the two packings spreads
    small subtrees evenly between large ones, and keeps the gaps of both.
    """
    ends = np.ascontiguousarray(ends, float)
    forwards, backwards = (_packed(first_child, child_count, breadths, ends, direction) for direction in (1, -1))
    return (forwards - backwards) / 2
