"""Each attribute's offer of a test at a node, and the choice among them."""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import EPSILON, class_of, is_word, rank_of, row_of, tally, total_of, x_log_x
from workbench.engine.trees.kernels.cuts import (
    best_cut_between_runs,
    best_weighted_cut,
    best_whole_cut,
    has_long_runs,
    least_branch,
)
from workbench.engine.trees.kernels.impurity import add_up_node, best_single_value, best_subset, best_threshold
from workbench.engine.trees.kernels.screening import block_size, is_hopeless
from workbench.engine.trees.kernels.training import GAIN_RATIO, IMPURITY, Branch, Growth, Offers, Scratch, Training

AVERAGE_SLACK = 1e-3


@inner_kernel
def can_split(counts_a_word: bool, entries: np.ndarray) -> bool:
    if len(entries) == 0:
        return False
    return counts_a_word or rank_of(entries[0]) != rank_of(entries[-1])


@inner_kernel
def ratio_of(gain: float, split_information: float) -> float:
    return gain / split_information if split_information > 0 else 0.0


@inner_kernel
def _term(training: Training, whole: bool, count: float) -> float:
    """Even beside divided rows, most counts of a nominal value are whole."""
    in_table = whole or (0 <= count < len(training.x_log_x) and count == np.int64(count))
    return training.x_log_x[np.uint64(count)] if in_table else x_log_x(count)


@inner_kernel
def _per_row(information: float, node_count: float) -> float:
    return information / node_count if abs(information) >= EPSILON else 0.0


@inner_kernel
def _count_known(
    training: Training, branch: Branch, attribute: int, entries: np.ndarray, present: np.ndarray, scratch: Scratch
) -> float:
    """Fill `scratch.known`, `left` and, unless they are whole, `weights`. Returns the known count."""
    known, left, word = scratch.known, scratch.left, is_word(training.cells, attribute)
    complete = branch.whole and len(entries) == len(branch.rows)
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
def _offer_numeric(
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
    attribute, penalised = branch.attributes[slot], growth.criterion == GAIN_RATIO
    word = is_word(training.cells, attribute)
    is_thin = len(branch.rows) > max(2 * node_count, 2 * block_size(training.class_count))
    is_screened = is_thin and penalised and not (thorough or word)
    if is_screened and is_hopeless(training, growth, attribute, entries, present, scratch):
        return
    known = _count_known(training, branch, attribute, entries, present, scratch)
    least = least_branch(growth, known, training.class_count)
    known_rows = len(branch.rows) if word else len(entries)
    if 2 * least - known_rows > EPSILON:
        return
    if branch.whole and has_long_runs(entries, len(present)):
        cut = best_cut_between_runs(training, attribute, entries, present, least, node_count, scratch)
    elif branch.whole:
        cut = best_whole_cut(training, attribute, entries, present, least, node_count, scratch)
    else:
        cut = best_weighted_cut(
            training, attribute, entries, present, least, node_count, scratch, thorough or not penalised
        )
    candidates, cut_at, before, information = cut
    if cut_at < 0:
        return
    split = _term(training, branch.whole, node_count) - _term(training, branch.whole, node_count - known)
    split -= _term(training, branch.whole, before) + _term(training, branch.whole, known - before)
    offers.penalty[slot] = training.x_log_x[candidates] / candidates / node_count if penalised else 0.0
    offers.gain[slot] = information / node_count - offers.penalty[slot]
    offers.split_information[slot] = _per_row(split, node_count)
    offers.cut[slot] = cut_at
    offers.offered[slot] = offers.gain[slot] >= EPSILON


@inner_kernel
def _offer_nominal(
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
    whole, run = branch.whole, scratch.left
    known = _count_known(training, branch, branch.attributes[slot], entries, present, scratch)
    entropy = _term(training, whole, known)
    for c in present:
        entropy -= _term(training, whole, scratch.known[c])
    undivided = _term(training, whole, node_count) - _term(training, whole, node_count - known)
    information, split, big_branches, best_ratio = entropy, undivided, 0, -1.0
    # Unsigned, so that no index is checked for counting from the end.
    i, end = np.uint64(0), np.uint64(len(entries))
    while i < end:
        value = rank_of(entries[i])
        while i < end and rank_of(entries[i]) == value:
            run[class_of(entries[i])] += 1.0 if whole else scratch.weights[i]
            i += np.uint64(1)
        size, terms, other_terms = 0.0, 0.0, 0.0
        for c in present:
            size += run[c]
            terms += _term(training, whole, run[c])
            if growth.binary_splits:
                other_terms += _term(training, whole, scratch.known[c] - run[c])
            run[c] = 0.0
        size_term = _term(training, whole, size)
        information -= size_term - terms
        split -= size_term
        big_branches += growth.min_leaf - size < EPSILON
        if growth.binary_splits and growth.min_leaf - min(size, known - size) < EPSILON:
            sizes_term = size_term + _term(training, whole, known - size)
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


@inner_kernel
def _scrambled(bits: np.uint64) -> np.uint64:
    """One step of the SplitMix64 generator."""
    bits += np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inner_kernel
def _offer_tests(
    training: Training, growth: Growth, branch: Branch, scratch: Scratch, offers: Offers, thorough: bool
) -> None:
    for c in range(training.class_count):
        scratch.counts[c] = 0.0
    tally(branch.rows, branch.weights, scratch.counts)
    node_count, classes = total_of(scratch.counts), 0
    for c in range(training.class_count):
        scratch.present[classes] = c
        classes += scratch.counts[c] > 0
    present = scratch.present[:classes]
    if not branch.whole:
        for i in range(len(branch.rows)):
            scratch.weight_of[row_of(branch.rows[i])] = branch.weights[i]
    if growth.criterion == IMPURITY and len(training.cells.word_rows) > 0:
        add_up_node(training, branch, scratch)
    slots, order = len(branch.attributes), offers.order
    for slot in range(slots):
        offers.offered[slot], offers.cut[slot], order[slot] = False, -1, slot
    # The draws depend on the node alone, not on which thread grows it or when.
    draw = _scrambled(_scrambled(np.uint64(growth.seed)) + np.uint64(branch.rows[0] + (branch.depth << 40)))
    tried, any_offered = 0, False
    for place in range(slots):
        if growth.attributes_tried > 0:
            if tried >= growth.attributes_tried and any_offered:
                break
            draw = _scrambled(draw)
            drawn = place + np.int64(draw % np.uint64(slots - place))
            order[place], order[drawn] = order[drawn], order[place]
        slot = order[place]
        entries = branch.entries[branch.starts[slot] : branch.starts[slot + 1]]
        if not can_split(is_word(training.cells, branch.attributes[slot]), entries):
            continue
        attribute = branch.attributes[slot]
        if growth.criterion == IMPURITY:
            if training.value_counts[attribute] > 0 and growth.binary_splits:
                cut, fall = best_single_value(training, branch, entries, growth.min_leaf, scratch)
            elif training.value_counts[attribute] > 0:
                cut, fall = 0, best_subset(training, branch, entries, growth.min_leaf, scratch, scratch.value_sides[:0])
            else:
                cut, fall = best_threshold(training, branch, attribute, entries, growth.min_leaf, node_count, scratch)
            offers.offered[slot], offers.cut[slot], offers.gain[slot] = fall > 0, cut, fall / node_count
        elif training.value_counts[attribute] > 0:
            _offer_nominal(training, growth, branch, slot, entries, present, node_count, scratch, offers)
        else:
            _offer_numeric(training, growth, branch, slot, entries, present, node_count, scratch, offers, thorough)
        tried += 1
        any_offered |= offers.offered[slot]


@inner_kernel
def choose_test(
    training: Training, growth: Growth, branch: Branch, scratch: Scratch, offers: Offers, thorough: bool
) -> tuple[int, float]:
    """Fill in the offers. Returns the winner's slot, or -1, and the least gain that a winner needed.

    With `thorough`, numeric attributes that are not offered also get their figures.
    """
    _offer_tests(training, growth, branch, scratch, offers, thorough)
    if growth.criterion != GAIN_RATIO:
        winner, best = -1, 0.0
        for slot in offers.order[: len(branch.attributes)]:
            if offers.offered[slot] and offers.gain[slot] - best > 1e-12:
                winner, best = slot, offers.gain[slot]
        return winner, 0.0
    gains, averaged = 0.0, 0
    for slot in range(len(branch.attributes)):
        if offers.offered[slot] and training.averaged[branch.attributes[slot]]:
            gains += offers.gain[slot]
            averaged += 1
    if averaged == 0:
        return -1, math.nan
    needed, winner, best = gains / averaged - AVERAGE_SLACK, -1, 0.0
    for slot in range(len(branch.attributes)):
        if offers.offered[slot] and offers.gain[slot] >= needed:
            ratio = ratio_of(offers.gain[slot], offers.split_information[slot])
            if ratio - best > EPSILON:
                winner, best = slot, ratio
    return winner, needed


@kernel
def choose_test_thoroughly(
    training: Training, growth: Growth, branch: Branch, scratch: Scratch, offers: Offers
) -> tuple[int, float]:
    return choose_test(training, growth, branch, scratch, offers, bool(1))
