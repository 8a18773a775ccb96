"""Giving a branch sorted lists of its own rows: from the table's, from its parent's, or from borrowed ones."""

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel, view_kernel
from workbench.engine.trees.kernels.basics import NO_BRANCH, Rows, rank_of, row_of, signed
from workbench.engine.trees.kernels.coding import is_counted
from workbench.engine.trees.kernels.ranking import is_ranked, sort_rows
from workbench.engine.trees.kernels.training import ATTRIBUTE, END, START, Branch, Scratch, Training


@inner_kernel
def can_split(counts_a_word: bool, entries: np.ndarray) -> bool:
    if len(entries) == 0:
        return False
    return counts_a_word or rank_of(entries[0]) != rank_of(entries[-1])


@inner_kernel
def _is_listed(training: Training, attribute: int) -> bool:
    return not is_counted(training.codes, attribute) and not is_ranked(training.ranks, attribute)


@inner_kernel
def listed_size(slots: np.ndarray) -> int:
    size = 0
    for slot in range(len(slots)):
        size += slots[slot, END] - slots[slot, START]
    return size


@inner_kernel
def _select_list(source: np.ndarray, copies: np.ndarray, most_copies: int, entries: np.ndarray) -> int:
    size = np.uint64(0)
    for entry in source:
        count = copies[row_of(entry)]
        entries[size] = entry
        for extra in range(1, count if most_copies > 1 else 0):
            entries[size + np.uint64(extra)] = entry
        size += np.uint64(count)
    return signed(size)


@kernel
def _count_copies(training: Training, rows: Rows, copies: np.ndarray) -> tuple[bool, int, int]:
    """Returns whether all weights are 1, the most copies of a row, and the most entries that the lists can have."""
    starts, whole, most_copies, listed, entries = training.lists.starts, True, 0, 0, 0
    for i in range(len(rows.entries)):
        copies[row_of(rows.entries[i])] += 1
        whole, most_copies = whole & (rows.weights[i] == 1), max(most_copies, copies[row_of(rows.entries[i])])
    for attribute in range(len(starts) - 1):
        if _is_listed(training, attribute):
            listed, entries = listed + 1, entries + starts[attribute + 1] - starts[attribute]
    return whole, most_copies, min(len(rows.entries) * listed, most_copies * entries)


@kernel
def _select_lists(training: Training, copies: np.ndarray, most_copies: int, entries: np.ndarray) -> np.ndarray:
    lists, slots, size = training.lists, np.empty((len(training.lists.reach), 3), np.int64), 0
    for attribute in range(len(slots)):
        slots[attribute, ATTRIBUTE], slots[attribute, START] = attribute, size
        if _is_listed(training, attribute):
            source = lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]
            size += _select_list(source, copies, most_copies, entries[size:])
        slots[attribute, END] = size
    return slots


def branch_of_rows(training: Training, rows: Rows) -> Branch:
    """Some of the table's rows, which may repeat, with sorted lists of their own."""
    copies = np.zeros(len(training.in_training), np.uint32)
    whole, most_copies, size = _count_copies(training, rows, copies)
    # Not made in a kernel, since numpy asks for huge pages, which are far quicker to fill and to free.
    entries = np.empty(size + 1, np.int64)
    return Branch(0, whole, rows, _select_lists(training, copies, most_copies, entries), entries, 0)


@inner_kernel
def mark_rows(rows: Rows, mark: bool, is_own: np.ndarray) -> None:
    for entry in rows.entries:
        is_own[row_of(entry)] = mark


@inner_kernel
def sift(entries: np.ndarray, is_own: np.ndarray, kept: np.ndarray) -> int:
    """Write the marked rows' entries, and return how many. Needs one spare entry."""
    size = np.uint64(0)
    for entry in entries:
        kept[size] = entry
        size += np.uint64(is_own[row_of(entry)])
    return signed(size)


@view_kernel
def list_of(training: Training, branch: Branch, slot: int, scratch: Scratch) -> np.ndarray:
    """It may lie in `scratch`, until the next call. If the lists are borrowed, the branch's rows must be marked."""
    attribute, entries = branch.slots[slot, ATTRIBUTE], scratch.own_list
    kept = branch.entries[branch.slots[slot, START] : branch.slots[slot, END]]
    if is_ranked(training.ranks, attribute):
        size = sort_rows(
            training.ranks[attribute], branch.rows.entries, entries, scratch.spare_list, scratch.digit_places
        )
    elif branch.lender_rows > 0:
        size = sift(kept, scratch.is_own, entries)
    else:
        entries, size = kept, len(kept)
    return entries[:size]


@inner_kernel
def _divide_in_two(
    entries: np.ndarray, sides: np.ndarray, others: np.ndarray, parent: np.ndarray, slots: np.ndarray
) -> None:
    """The first child's lists overwrite the parent's. Both are written each time, so nothing jumps."""
    kept, moved, first, second = np.uint64(parent[0, START]), np.uint64(0), slots, slots[len(parent) :]
    for slot in range(len(parent)):
        first[slot, ATTRIBUTE] = second[slot, ATTRIBUTE] = parent[slot, ATTRIBUTE]
        first[slot, START], second[slot, START] = kept, moved
        for entry in entries[parent[slot, START] : parent[slot, END]]:
            side = np.uint64(sides[row_of(entry)])
            entries[kept], others[moved] = entry, entry
            kept += side & np.uint64(1)
            moved += side >> np.uint64(1)
        first[slot, END], second[slot, END] = kept, moved


@inner_kernel
def _divide_in_many(
    entries: np.ndarray,
    child_of: np.ndarray,
    shares: np.ndarray,
    cursors: np.ndarray,
    divided: np.ndarray,
    parent: np.ndarray,
    slots: np.ndarray,
) -> None:
    children = len(shares)
    for slot in range(len(parent)):
        own_slots = slots[slot :: len(parent)]
        for child in range(children):
            own_slots[child, ATTRIBUTE], own_slots[child, START] = parent[slot, ATTRIBUTE], cursors[child]
        for entry in entries[parent[slot, START] : parent[slot, END]]:
            own = child_of[row_of(entry)]
            if own != NO_BRANCH:
                # The rows of leaves all land on one spare place after the last child.
                divided[np.uint64(cursors[np.uint32(own)])] = entry
                cursors[np.uint32(own)] += own < children
                continue
            for child in range(children):
                divided[cursors[child]] = entry
                cursors[child] += shares[child] > 0
        for child in range(children):
            own_slots[child, END] = cursors[child]


@inner_kernel
def _mark_children(
    grouped: np.ndarray, growing: np.ndarray, starts: np.ndarray, unknown: int, leaf: int, step: int, marks: np.ndarray
) -> None:
    """Mark the rows without a branch, those of leaves, and those of each growing child, counting from `step`."""
    for i in range(len(grouped)):
        marks[row_of(grouped[i])] = unknown if i < starts[0] else leaf
    for child in range(len(growing)):
        for entry in grouped[starts[growing[child]] : starts[growing[child] + 1]]:
            marks[row_of(entry)] = child + step


@inner_kernel
def _room_for(child: int, starts: np.ndarray, parent: np.ndarray, size: int) -> int:
    return min((starts[0] + starts[child + 1] - starts[child]) * len(parent), size) + 1


@kernel
def divide_lists(
    entries: np.ndarray,
    parent: np.ndarray,
    grouped: np.ndarray,
    growing: np.ndarray,
    starts: np.ndarray,
    shares: np.ndarray,
    sides: np.ndarray,
    child_of: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Divide the lists in the `parent` slots among the `growing` branches, the first of which is the largest.

    Returns one branch's slots after another's, the first one's entries, and the others'. The parent's lists are lost.
    `starts` and `shares` are those of the routes. The last two arguments are working space for each row of the table.
    """
    children, size = len(growing), listed_size(parent)
    slots = np.empty((max(children, 2) * len(parent), 3), np.int64)
    if children <= 2:
        unknown = (shares[growing[0]] > 0) + 2 * (children == 2 and shares[growing[1]] > 0)
        _mark_children(grouped, growing, starts, unknown, 0, 1, sides)
        others = np.empty(_room_for(growing[1], starts, parent, size) if children == 2 else 1, np.int64)
        _divide_in_two(entries, sides, others, parent, slots)
        return slots, entries, others

    cursors, own_shares = np.zeros(children + 1, np.int64), np.empty(children)
    for child in range(children):
        cursors[child + 1] = cursors[child] + _room_for(growing[child], starts, parent, size)
        own_shares[child] = shares[growing[child]]
    _mark_children(grouped, growing, starts, NO_BRANCH, children, 0, child_of)
    divided = np.empty(cursors[-1] + 1, np.int64)
    _divide_in_many(entries, child_of, own_shares, cursors, divided, parent, slots)
    return slots, divided, divided
