"""Putting similar rows together in blocks. Any order gives the same neighbours, but a good one finds them sooner."""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.learners.neighbours.kernels.search import BLOCK

_PAIRS_SAMPLED = 24
# About the square of what a missing cell adds to a distance.
_COST_OF_MISSING = 0.5


@inner_kernel
def _widest(lines: np.ndarray, rows: np.ndarray) -> tuple[int, bool]:
    """The attribute in which the rows differ most, and whether that is by being missing or not."""
    half, best, widest, by_missing = len(rows) // 2, -1.0, 0, False
    for attribute in range(len(lines)):
        spread, gaps = 0.0, 0.0
        for place in range(0, half, half // _PAIRS_SAMPLED):
            one, other = lines[attribute, rows[place]], lines[attribute, rows[half + place]]
            gaps += _COST_OF_MISSING * (math.isnan(one) != math.isnan(other))
            spread += 0.0 if math.isnan(one - other) else min((one - other) ** 2, 1.0)
        if max(spread, gaps) > best:
            best, widest, by_missing = max(spread, gaps), attribute, gaps > spread
    return widest, by_missing


@inner_kernel
def _put_lowest_first(keys: np.ndarray, rows: np.ndarray, count: int) -> None:
    """Hoare's selection, which moves the rows with their keys."""
    first, last = 0, len(keys) - 1
    while first < last:
        # From a place that no order of the rows favours.
        pivot, up, down = keys[first + (first + last) * 2654435761 % (last - first + 1)], first, last
        while up <= down:
            while keys[up] < pivot:
                up += 1
            while keys[down] > pivot:
                down -= 1
            if up <= down:
                keys[up], keys[down], rows[up], rows[down] = keys[down], keys[up], rows[down], rows[up]
                up, down = up + 1, down - 1
        first, last = up if down < count else first, down if count < up else last


@kernel
def similar_together(lines: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """An order of the rows, from dividing them again and again by the attribute in which they differ most."""
    order, keys = np.arange(lines.shape[1]), np.empty(lines.shape[1])
    parts = [(0, len(order))]
    while parts and len(lines) and not stop[0]:
        first, end = parts.pop()
        if end - first > BLOCK:
            rows, known = order[first:end], 0
            attribute, by_missing = _widest(lines, rows)
            for place in range(len(rows)):
                cell = lines[attribute, rows[place]]
                keys[place] = math.inf if math.isnan(cell) else cell
                known += not math.isnan(cell)
            # Rounded up, so that the second part has no known cell, and rules out more by it.
            middle = -(-known // BLOCK) * BLOCK
            if not (by_missing and 0 < middle < len(rows)):
                middle = (len(rows) + 2 * BLOCK - 1) // (2 * BLOCK) * BLOCK
            _put_lowest_first(keys[: len(rows)], rows, middle)
            parts += [(first, first + middle), (first + middle, end)]
    return order


@kernel
def fill_blocks(line: np.ndarray, order: np.ndarray, attribute: int, cells: np.ndarray, ranges: np.ndarray) -> None:
    """Copy one attribute into the blocks, and note its lows and highs. The last row fills up the last block."""
    for block in range(len(cells)):
        low, high = math.nan, math.nan
        for row in range(BLOCK):
            cell = cells[block, attribute, row] = line[order[min(block * BLOCK + row, len(order) - 1)]]
            low, high = np.fmin(low, cell), np.fmax(high, cell)
        ranges[0, attribute, block], ranges[1, attribute, block] = low, high
