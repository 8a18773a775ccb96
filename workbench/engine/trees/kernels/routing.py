"""Sending training rows down one test, with fractions of those whose value is missing."""

from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel, view_kernel
from workbench.engine.trees.kernels.basics import (
    EPSILON,
    NO_BRANCH,
    THRESHOLD,
    Rows,
    branch_of,
    cell,
    class_of,
    copy_into,
    is_word,
    row_of,
    total_of,
)
from workbench.engine.trees.kernels.coding import is_counted
from workbench.engine.trees.kernels.training import Training


class Routes(NamedTuple):
    """Where `route` leaves its findings."""

    # For each row.
    branches: np.ndarray
    # For each branch: its share of the known count, and where its own rows start when grouped. The rows that have no
    # branch come before all these.
    shares: np.ndarray
    starts: np.ndarray
    # For the rows without a branch, and then for each branch.
    cursors: np.ndarray
    counts: np.ndarray
    # For each code of one attribute.
    by_code: np.ndarray


@kernel
def new_routes(training: Training, most_rows: int) -> Routes:
    places = training.most_branches + 1
    return Routes(
        np.empty(most_rows, np.int32),
        np.empty(places),
        np.empty(places, np.int64),
        np.empty(places, np.int64),
        np.empty((places, training.class_count)),
        np.empty(256, np.int32),
    )


@view_kernel
def branch_counts(routes: Routes, branch: int) -> np.ndarray:
    """Its class counts, with its share of the rows that have no branch."""
    return routes.counts[branch - NO_BRANCH]


@inner_kernel
def own_row_count(routes: Routes, branch: int) -> int:
    return routes.starts[branch + 1] - routes.starts[branch]


@inner_kernel
def _find_branches(
    training: Training, test: int, attribute: int, threshold: float, sides: np.ndarray, rows: Rows, routes: Routes
) -> None:
    """The commonest tests have loops of their own, with no jump to mispredict."""
    cells, codes, entries, found = training.cells, training.codes, rows.entries, routes.branches
    if is_counted(codes, attribute):
        column = np.uint64(codes.column_of[attribute])
        values = codes.values[codes.starts[column] : codes.starts[column + np.uint64(1)]]
        for code in range(len(values)):
            routes.by_code[code] = branch_of(test, threshold, sides, values[code])
        for i in range(len(entries)):
            found[i] = routes.by_code[codes.of_rows[row_of(entries[i]), column]]
    elif test == THRESHOLD and not is_word(cells, attribute):
        for i in range(len(entries)):
            value = cells.dense[np.uint64(attribute), row_of(entries[i])]
            found[i] = (value <= threshold) + 2 * (value > threshold) - 1
    else:
        for i in range(len(entries)):
            found[i] = branch_of(test, threshold, sides, cell(cells, attribute, row_of(entries[i])))


@inner_kernel
def _share_out_unknown(branch_count: int, routes: Routes) -> None:
    known = 0.0
    for branch in range(branch_count):
        routes.shares[branch] = total_of(branch_counts(routes, branch))
        known += routes.shares[branch]
    for branch in range(branch_count):
        share = routes.shares[branch] / known if known >= EPSILON else 1 / branch_count
        counts = branch_counts(routes, branch)
        routes.shares[branch] = share if share > EPSILON else 0.0
        for c in range(len(counts)):
            counts[c] += routes.shares[branch] * routes.counts[0, c]


@inner_kernel
def route(
    training: Training,
    test: int,
    attribute: int,
    threshold: float,
    sides: np.ndarray,
    branch_count: int,
    rows: Rows,
    routes: Routes,
) -> None:
    """Find each row's branch, and each branch's counts and place. Shares are 0 if every row has a branch."""
    for place in range(branch_count + 1):
        routes.cursors[place], routes.shares[place] = 0, 0.0
        for c in range(routes.counts.shape[1]):
            routes.counts[place, c] = 0.0
    _find_branches(training, test, attribute, threshold, sides, rows, routes)
    for i in range(len(rows.entries)):
        own = np.uint32(routes.branches[i] - NO_BRANCH)
        routes.cursors[own] += 1
        routes.counts[own, class_of(rows.entries[i])] += rows.weights[i]
    routes.starts[0] = routes.cursors[0]
    for branch in range(branch_count):
        routes.starts[branch + 1] = routes.starts[branch] + routes.cursors[branch + 1]
    if routes.starts[0] > 0:
        _share_out_unknown(branch_count, routes)


@inner_kernel
def group(branch_count: int, rows: Rows, routes: Routes, grouped: Rows) -> None:
    """Write the routed rows branch by branch, in their order."""
    if branch_count == 2:
        unknown, first, second = 0, routes.starts[0], routes.starts[1]
        for i in range(len(rows.entries)):
            branch = routes.branches[i]
            at = np.uint64(unknown if branch == NO_BRANCH else first if branch == 0 else second)
            unknown, first, second = unknown + (branch == NO_BRANCH), first + (branch == 0), second + (branch == 1)
            grouped.entries[at], grouped.weights[at] = rows.entries[i], rows.weights[i]
        return
    cursors = routes.cursors
    cursors[0] = 0
    for branch in range(branch_count):
        cursors[branch + 1] = routes.starts[branch]
    for i in range(len(rows.entries)):
        own = np.uint32(routes.branches[i] - NO_BRANCH)
        place = np.uint64(cursors[own])
        cursors[own] = place + np.uint64(1)
        grouped.entries[place], grouped.weights[place] = rows.entries[i], rows.weights[i]


@inner_kernel
def copy_rows(rows: Rows, share: float, room: Rows, at: int) -> None:
    copy_into(room.entries[at:], rows.entries)
    weights = room.weights[at:]
    for i in range(len(rows.weights)):
        weights[i] = share * rows.weights[i]


@inner_kernel
def join(unknown: Rows, share: float, own: Rows, room: Rows) -> None:
    """Write all the rows of a branch: its share of those without a branch, and then its own."""
    copy_rows(unknown, share, room, 0)
    copy_rows(own, 1.0, room, len(unknown.entries))
