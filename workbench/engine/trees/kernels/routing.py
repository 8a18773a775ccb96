"""Sending training rows down one test, with fractions of those whose value is missing."""

from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import (
    EPSILON,
    NO_BRANCH,
    THRESHOLD,
    Cells,
    branch_of,
    cell,
    is_word,
    row_of,
)


class Routes(NamedTuple):
    """Working space for `route` and `deal`."""

    # For each row.
    branches: np.ndarray
    # For each branch: its share of the known count, and where its rows start when dealt.
    shares: np.ndarray
    starts: np.ndarray
    cursors: np.ndarray


@kernel
def new_routes(most_rows: int, most_branches: int) -> Routes:
    places = most_branches + 1
    return Routes(
        np.empty(most_rows, np.int32), np.empty(places), np.empty(places, np.int64), np.empty(places, np.int64)
    )


@inner_kernel
def _route_by_threshold(
    values: np.ndarray, threshold: float, rows: np.ndarray, weights: np.ndarray, routes: Routes
) -> int:
    # The commonest test keeps its sums in registers and has no jump to mispredict.
    low_rows, high_rows, low_count, high_count = 0, 0, 0.0, 0.0
    for i in range(len(rows)):
        value = values[row_of(rows[i])]
        low, high = value <= threshold, value > threshold
        routes.branches[i] = low + 2 * high - 1
        low_rows += low
        high_rows += high
        low_count += low * weights[i]
        high_count += high * weights[i]
    routes.cursors[0], routes.cursors[1] = low_rows, high_rows
    routes.shares[0], routes.shares[1] = low_count, high_count
    return len(rows) - low_rows - high_rows


@inner_kernel
def route(
    cells: Cells,
    test: int,
    attribute: int,
    threshold: float,
    sides: np.ndarray,
    branch_count: int,
    rows: np.ndarray,
    weights: np.ndarray,
    routes: Routes,
) -> int:
    """Find each row's branch and each branch's share and place. Returns how many rows have no branch of their own."""
    shares, sizes = routes.shares, routes.cursors
    if test == THRESHOLD and not is_word(cells, attribute):
        unknown = _route_by_threshold(cells.dense[attribute], threshold, rows, weights, routes)
    else:
        unknown = 0
        for branch in range(branch_count):
            shares[branch], sizes[branch] = 0.0, 0
        for i in range(len(rows)):
            branch = branch_of(test, threshold, sides, cell(cells, attribute, row_of(rows[i])))
            routes.branches[i] = branch
            if branch == NO_BRANCH:
                unknown += 1
            else:
                shares[branch] += weights[i]
                sizes[branch] += 1
    known = 0.0
    for branch in range(branch_count):
        known += shares[branch]
    routes.starts[0] = 0
    for branch in range(branch_count):
        share = shares[branch] / known if known >= EPSILON else 1 / branch_count
        shares[branch] = share if share > EPSILON else 0.0
        routes.starts[branch + 1] = routes.starts[branch] + sizes[branch] + (unknown if share > EPSILON else 0)
    return unknown


@inner_kernel
def deal(
    branch_count: int,
    rows: np.ndarray,
    weights: np.ndarray,
    routes: Routes,
    dealt_rows: np.ndarray,
    dealt_weights: np.ndarray,
) -> None:
    """Write the routed rows branch by branch, in their order."""
    cursors = routes.cursors
    for branch in range(branch_count):
        cursors[branch] = routes.starts[branch]
    for i in range(len(rows)):
        if routes.branches[i] != NO_BRANCH:
            own = np.uint32(routes.branches[i])
            place = np.uint64(cursors[own])
            dealt_rows[place], dealt_weights[place] = rows[i], weights[i]
            cursors[own] += 1
            continue
        for branch in range(branch_count):
            if routes.shares[branch] > 0:
                place = np.uint64(cursors[branch])
                dealt_rows[place], dealt_weights[place] = rows[i], weights[i] * routes.shares[branch]
                cursors[branch] += 1
