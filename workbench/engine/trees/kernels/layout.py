"""A tidy layout in the manner of Reingold and Tilford, for nodes of any breadth, in linear time."""

import numpy as np

from workbench.engine.compiling import kernel

_END = -1


@kernel
def _packed(
    first_child: np.ndarray, child_count: np.ndarray, breadths: np.ndarray, gap: float, direction: int
) -> np.ndarray:
    """Each node's centre, with every subtree pushed against its earlier (direction 1) or later (-1) siblings."""
    size = len(breadths)
    offsets = np.zeros(size)
    # A subtree's near and far outlines are chains of nodes, one a level, each with the step to the next.
    next_near, next_far = np.full(size, _END), np.full(size, _END)
    near_step, far_step = np.zeros(size), np.zeros(size)
    for node in range(size - 1, -1, -1):
        if child_count[node] == 0:
            continue
        first = first_child[node] if direction > 0 else first_child[node] + child_count[node] - 1
        last = first + direction * (child_count[node] - 1)
        for child in range(first + direction, last + direction, direction):
            placed_near, placed_far, new_near, new_far = first, child - direction, child, child
            placed_near_at, placed_far_at, new_near_at, new_far_at = 0.0, offsets[placed_far], 0.0, 0.0
            shift = 0.0
            while True:
                shift = max(shift, placed_far_at - new_near_at + (breadths[placed_far] + breadths[new_near]) / 2 + gap)
                if next_far[placed_far] == _END or next_near[new_near] == _END:
                    break
                placed_near_at, placed_near = placed_near_at + near_step[placed_near], next_near[placed_near]
                placed_far_at, placed_far = placed_far_at + far_step[placed_far], next_far[placed_far]
                new_near_at, new_near = new_near_at + near_step[new_near], next_near[new_near]
                new_far_at, new_far = new_far_at + far_step[new_far], next_far[new_far]
            offsets[child] = shift
            if next_near[new_near] != _END:
                next_near[placed_near] = next_near[new_near]
                near_step[placed_near] = shift + new_near_at + near_step[new_near] - placed_near_at
            elif next_far[placed_far] != _END:
                next_far[new_far] = next_far[placed_far]
                far_step[new_far] = placed_far_at + far_step[placed_far] - shift - new_far_at
        middle = offsets[last] / 2
        for child in range(first, last + direction, direction):
            offsets[child] -= middle
        next_near[node], near_step[node], next_far[node], far_step[node] = first, -middle, last, middle
    for node in range(size):
        for child in range(first_child[node], first_child[node] + child_count[node]):
            offsets[child] += offsets[node]
    return offsets


def tidy_centres(first_child: np.ndarray, child_count: np.ndarray, breadths: np.ndarray, gap: float) -> np.ndarray:
    """Each node's centre along its level, the root's at 0. Nodes must be numbered level by level.

    The mean of the two packings spreads small subtrees evenly between large ones, and keeps the gaps of both.
    """
    forwards, backwards = (_packed(first_child, child_count, breadths, gap, direction) for direction in (1, -1))
    return (forwards - backwards) / 2
