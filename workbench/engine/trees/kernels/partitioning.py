"""Dividing a node's sorted lists among its children, which keeps them sorted."""

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import NO_BRANCH, row_of
from workbench.engine.trees.kernels.choosing import can_split
from workbench.engine.trees.kernels.routing import Routes
from workbench.engine.trees.kernels.training import Branch


@inner_kernel
def _goes_to(routes: Routes, own: int, child: int) -> bool:
    return (own == child) | ((own == NO_BRANCH) & (routes.shares[child] > 0))


@inner_kernel
def _divide_in_two(
    parent: Branch, slots: np.ndarray, sides: np.ndarray, other_entries: np.ndarray, starts: np.ndarray
) -> None:
    """The first child's lists overwrite the parent's. Both are written each time, so nothing jumps."""
    entries, kept, moved = parent.entries, np.uint64(0), np.uint64(0)
    for place in range(len(slots)):
        for entry in entries[parent.starts[slots[place]] : parent.starts[slots[place] + 1]]:
            side = np.uint64(sides[row_of(entry)])
            entries[kept], other_entries[moved] = entry, entry
            kept += side & np.uint64(1)
            moved += side >> np.uint64(1)
        starts[0, place + 1], starts[1, place + 1] = kept, moved


@inner_kernel
def _divide_in_many(
    parent: Branch,
    slots: np.ndarray,
    child_of: np.ndarray,
    shares: np.ndarray,
    bounds: np.ndarray,
    cursors: np.ndarray,
    entries: np.ndarray,
    starts: np.ndarray,
) -> None:
    children = len(shares)
    for place in range(len(slots)):
        for entry in parent.entries[parent.starts[slots[place]] : parent.starts[slots[place] + 1]]:
            own = child_of[row_of(entry)]
            if own != NO_BRANCH:
                # The rows of leaves all land on one spare place after the last child.
                entries[np.uint64(cursors[np.uint32(own)])] = entry
                cursors[np.uint32(own)] += own < children
                continue
            for child in range(children):
                entries[cursors[child]] = entry
                cursors[child] += shares[child] > 0
        for child in range(children):
            starts[child, place + 1] = cursors[child] - bounds[child]


@kernel
def _divide_by_sifting(
    parent: Branch,
    slots: np.ndarray,
    first_word: int,
    least_known: float,
    shares: np.ndarray,
    child_of: np.ndarray,
    weight_of: np.ndarray,
    bounds: np.ndarray,
    entries: np.ndarray,
    starts: np.ndarray,
) -> None:
    """Where many rows go to every child, a pass for each child is quickest.

    A child gets no list of an attribute whose known count there is below `least_known`, as no test could use it.
    """
    children = len(shares)
    # Owner 0 is the rows without a branch. The children follow, and then the leaves as one.
    counts, owners = np.empty(children + 2), np.empty(len(parent.rows), np.uint32)
    for i in range(len(parent.rows)):
        weight_of[row_of(parent.rows[i])] = parent.weights[i]
    for place in range(len(slots)):
        own_list = parent.entries[parent.starts[slots[place]] : parent.starts[slots[place] + 1]]
        counts[:] = 0.0
        for i in range(len(own_list)):
            own, weight = child_of[row_of(own_list[i])], weight_of[row_of(own_list[i])]
            owners[i] = own + 1
            counts[np.uint32(own + 1)] += weight
        for child in range(children):
            first = kept = np.uint64(bounds[child] + starts[child, place])
            known = counts[child + 1] + shares[child] * counts[0]
            if known >= least_known or parent.attributes[slots[place]] >= first_word:
                for i in range(len(own_list)):
                    entries[kept] = own_list[i]
                    kept += np.uint64((owners[i] == child + 1) | (owners[i] == 0))
            starts[child, place + 1] = starts[child, place] + np.int64(kept - first)


@kernel
def divide_lists(
    parent: Branch,
    first_word: int,
    used_up: int,
    unknown: int,
    least_known: float,
    growing: np.ndarray,
    routes: Routes,
    sides: np.ndarray,
    child_of: np.ndarray,
    weight_of: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """Give lists to the `growing` branches, the first of which is the largest. The parent's lists are lost.

    `unknown` rows have no branch of their own. Returns the attributes that remain, and each branch's list starts and
    entries. The last three arguments are working space with a place for each row of the table.
    """
    slots, attributes = np.empty(len(parent.attributes), np.int64), np.empty(len(parent.attributes), np.int64)
    remaining = 0
    for slot in range(len(parent.attributes)):
        slots[remaining], attributes[remaining] = slot, parent.attributes[slot]
        entries = parent.entries[parent.starts[slot] : parent.starts[slot + 1]]
        remaining += parent.attributes[slot] != used_up and can_split(parent.attributes[slot] >= first_word, entries)
    slots, children = slots[:remaining], len(growing)
    starts = np.zeros((max(children, 2), remaining + 1), np.int64)
    bounds = np.zeros(children + 1, np.int64)
    for child in range(children):
        rows = routes.starts[growing[child] + 1] - routes.starts[growing[child]]
        bounds[child + 1] = bounds[child] + min(rows * remaining, parent.starts[-1]) + 1

    if children <= 2:
        for i in range(len(parent.rows)):
            second = (children == 2) & _goes_to(routes, routes.branches[i], growing[-1])
            sides[row_of(parent.rows[i])] = _goes_to(routes, routes.branches[i], growing[0]) + 2 * second
        other_entries = np.empty(bounds[-1] - bounds[1] + 1, np.int64)
        _divide_in_two(parent, slots, sides, other_entries, starts)
        return attributes[:remaining], starts, [parent.entries, other_entries]

    child_of_branch, shares = routes.cursors, np.empty(children)
    for own in routes.branches[: len(parent.rows)]:
        child_of_branch[own] = children
    child_of_branch[NO_BRANCH] = NO_BRANCH
    is_sifted = 4 * unknown > len(parent.rows)
    for child in range(children):
        child_of_branch[growing[child]], shares[child] = child, routes.shares[growing[child]]
        is_sifted &= shares[child] > 0
    for i in range(len(parent.rows)):
        child_of[row_of(parent.rows[i])] = child_of_branch[routes.branches[i]]
    entries = np.empty(bounds[-1] + 1, np.int64)
    if is_sifted:
        _divide_by_sifting(parent, slots, first_word, least_known, shares, child_of, weight_of, bounds, entries, starts)
    else:
        _divide_in_many(parent, slots, child_of, shares, bounds, bounds.copy(), entries, starts)
    return attributes[:remaining], starts, [entries[bounds[child] : bounds[child + 1]] for child in range(children)]
