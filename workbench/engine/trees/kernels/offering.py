"""One attribute's best test at a node, by information gain."""

import numpy as np

from workbench.engine.compiling import inner_kernel
from workbench.engine.trees.kernels.basics import EPSILON, class_of, is_word, rank_of, row_of, signed
from workbench.engine.trees.kernels.coding import is_counted, places_of
from workbench.engine.trees.kernels.cuts import (
    Cut,
    best_counted_cut,
    best_cut_between_runs,
    best_weighted_cut,
    best_whole_cut,
    has_long_runs,
    least_branch,
    term,
)
from workbench.engine.trees.kernels.tallying import add_up_known, count_at
from workbench.engine.trees.kernels.training import ATTRIBUTE, GAIN_RATIO, Branch, Growth, Offers, Scratch, Training


@inner_kernel
def ratio_of(gain: float, split_information: float) -> float:
    return gain / split_information if split_information > 0 else 0.0


@inner_kernel
def _per_row(information: float, node_count: float) -> float:
    return information / node_count if abs(information) >= EPSILON else 0.0


@inner_kernel
def _count_known(
    training: Training, branch: Branch, attribute: int, entries: np.ndarray, present: np.ndarray, scratch: Scratch
) -> float:
    """Fill `scratch.known`, `left` and, unless they are whole, `weights`. Returns the known count."""
    known, left, word = scratch.known, scratch.left, is_word(training.cells, attribute)
    complete = branch.whole and len(entries) == len(branch.rows.entries)
    for c in present:
        known[c], left[c] = scratch.counts[c] if complete else 0.0, 0.0
    if not branch.whole:
        for i in range(len(entries)):
            scratch.weights[i] = scratch.weight_of[row_of(entries[i])]
            known[class_of(entries[i])] += scratch.weights[i]
    elif not complete:
        for entry in entries:
            known[class_of(entry)] += 1
    total = 0.0
    for c in present:
        if word:
            left[c], known[c] = max(scratch.counts[c] - known[c], 0.0), scratch.counts[c]
        total += known[c]
    return total


@inner_kernel
def _offer_cut(
    training: Training, growth: Growth, whole: bool, slot: int, cut: Cut, known: float, count: float, offers: Offers
) -> None:
    candidates, _, before, information = cut
    split = term(training, whole, count) - term(training, whole, count - known)
    split -= term(training, whole, before) + term(training, whole, known - before)
    penalised = growth.criterion == GAIN_RATIO
    offers.penalty[slot] = training.x_log_x[candidates] / candidates / count if penalised else 0.0
    offers.gain[slot] = information / count - offers.penalty[slot]
    offers.split_information[slot] = _per_row(split, count)
    offers.offered[slot] = offers.gain[slot] >= EPSILON


@inner_kernel
def note_cut(entries: np.ndarray, at: int, slot: int, offers: Offers) -> None:
    if at >= 0:
        offers.cut[slot], offers.below[slot] = row_of(entries[at]), row_of(entries[at - 1]) if at > 0 else -1
        offers.has_values_between[slot] = at == 0 or rank_of(entries[at]) > rank_of(entries[at - 1]) + 1


@inner_kernel
def offer_listed_numeric(
    training: Training,
    growth: Growth,
    branch: Branch,
    slot: int,
    entries: np.ndarray,
    present: np.ndarray,
    node_count: float,
    scratch: Scratch,
    offers: Offers,
    thorough: bool,
) -> None:
    attribute = branch.slots[slot, ATTRIBUTE]
    known = _count_known(training, branch, attribute, entries, present, scratch)
    least = least_branch(growth, known, training.class_count)
    known_rows = len(branch.rows.entries) if is_word(training.cells, attribute) else len(entries)
    if 2 * least - min(known_rows, known + 10 * EPSILON) > EPSILON:
        offers.spent[slot] = least == growth.min_leaf
        return
    if branch.whole and has_long_runs(entries, len(present)):
        cut = best_cut_between_runs(training, attribute, entries, present, least, node_count, scratch)
    elif branch.whole:
        cut = best_whole_cut(training, attribute, entries, present, least, node_count, scratch)
    else:
        every_cut = thorough or growth.criterion != GAIN_RATIO
        cut = best_weighted_cut(training, attribute, entries, present, least, node_count, scratch, every_cut)
    if cut[1] >= 0:
        note_cut(entries, cut[1], slot, offers)
        _offer_cut(training, growth, branch.whole, slot, cut, known, node_count, offers)


@inner_kernel
def _has_known_rows(training: Training, branch: Branch, attribute: int, needed: float) -> bool:
    """Rows that weigh more than 1 can be too few for a test, though their count is enough."""
    column = training.codes.column_of[attribute]
    for entry in branch.rows.entries:
        needed -= training.codes.of_rows[row_of(entry), column] > 0
        if needed <= EPSILON:
            return True
    return False


@inner_kernel
def offer_counted_numeric(
    training: Training,
    growth: Growth,
    branch: Branch,
    slot: int,
    present: np.ndarray,
    node_count: float,
    scratch: Scratch,
    offers: Offers,
) -> None:
    attribute = branch.slots[slot, ATTRIBUTE]
    first, end = places_of(training.codes, attribute)
    known = add_up_known(first, end, present, scratch)
    least = least_branch(growth, known, training.class_count)
    cut = best_counted_cut(training, branch.whole, first, end, present, known, least, node_count, scratch)
    offers.spent[slot] = cut[0] == 0 and least == growth.min_leaf
    if cut[1] >= 0 and (branch.whole or _has_known_rows(training, branch, attribute, 2 * least)):
        below = cut[1] - 1
        while count_at(below, present, scratch.tally) == 0:
            below -= 1
        offers.cut[slot], offers.below[slot] = cut[1], below
        offers.has_values_between[slot] = cut[1] > below + 1
        _offer_cut(training, growth, branch.whole, slot, cut, known, node_count, offers)


@inner_kernel
def offer_nominal(
    training: Training,
    growth: Growth,
    branch: Branch,
    slot: int,
    entries: np.ndarray,
    present: np.ndarray,
    node_count: float,
    scratch: Scratch,
    offers: Offers,
) -> None:
    """Each value's class counts come from the node's tally if the attribute is counted, and otherwise from its list."""
    attribute, whole, run = branch.slots[slot, ATTRIBUTE], branch.whole, scratch.left
    counted = is_counted(training.codes, attribute)
    first, last = places_of(training.codes, attribute) if counted else (0, len(entries))
    if counted:
        known = add_up_known(first, last, present, scratch)
    else:
        known = _count_known(training, branch, attribute, entries, present, scratch)
    if 2 * growth.min_leaf - known > 10 * EPSILON:
        offers.spent[slot] = True
        return
    entropy = term(training, whole, known)
    for c in present:
        entropy -= term(training, whole, scratch.known[c])
    undivided = term(training, whole, node_count) - term(training, whole, node_count - known)
    information, split, big_branches, best_ratio = entropy, undivided, 0, -1.0
    i, end = np.uint64(first), np.uint64(last)
    while i < end:
        if counted:
            value = signed(i) - first
            for c in present:
                run[c] = scratch.tally[c, i]
            i += np.uint64(1)
        else:
            value = rank_of(entries[i])
            while i < end and rank_of(entries[i]) == value:
                run[class_of(entries[i])] += 1.0 if whole else scratch.weights[i]
                i += np.uint64(1)
        size, terms, other_terms = 0.0, 0.0, 0.0
        for c in present:
            size += run[c]
            terms += term(training, whole, run[c])
            if growth.binary_splits:
                other_terms += term(training, whole, scratch.known[c] - run[c])
            run[c] = 0.0
        size_term = term(training, whole, size)
        information -= size_term - terms
        split -= size_term
        big_branches += growth.min_leaf - size < EPSILON
        if growth.binary_splits and growth.min_leaf - min(size, known - size) < EPSILON:
            sizes_term = size_term + term(training, whole, known - size)
            gain = _per_row(entropy - sizes_term + terms + other_terms, node_count)
            split_information = _per_row(undivided - sizes_term, node_count)
            if ratio_of(gain, split_information) - best_ratio > EPSILON:
                best_ratio = ratio_of(gain, split_information)
                offers.offered[slot], offers.cut[slot] = True, value
                offers.gain[slot], offers.split_information[slot] = gain, split_information
    if not growth.binary_splits:
        offers.offered[slot], offers.cut[slot] = big_branches >= 2, 0
        offers.gain[slot] = _per_row(information, node_count)
        offers.split_information[slot] = _per_row(split, node_count)
    offers.spent[slot] = not offers.offered[slot]
