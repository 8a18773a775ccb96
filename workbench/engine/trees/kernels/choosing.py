"""Gathering the attributes' offers at a node, and the choice among them."""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import EPSILON, ROW_MASK, count_classes, is_word, row_of, total_of
from workbench.engine.trees.kernels.buds import Bench, Bud, opened, take_tally
from workbench.engine.trees.kernels.coding import NO_COLUMN, is_counted, places_of
from workbench.engine.trees.kernels.cuts import least_branch
from workbench.engine.trees.kernels.impurity import add_up_node, best_single_value, best_subset, best_threshold
from workbench.engine.trees.kernels.offering import (
    note_cut,
    offer_counted_numeric,
    offer_listed_numeric,
    offer_nominal,
    ratio_of,
)
from workbench.engine.trees.kernels.partitioning import can_split, list_of, mark_rows
from workbench.engine.trees.kernels.screening import is_hopeless
from workbench.engine.trees.kernels.tallying import add_up_known, tally_one
from workbench.engine.trees.kernels.training import (
    ATTRIBUTE,
    GAIN_RATIO,
    IMPURITY,
    Branch,
    Growth,
    Offers,
    Scratch,
    Training,
)

AVERAGE_SLACK = 1e-3


@inner_kernel
def note_classes(counts: np.ndarray, scratch: Scratch) -> int:
    """Fill `scratch.counts` and `present` for a node. Returns how many classes it has."""
    classes = 0
    for c in range(len(counts)):
        scratch.counts[c], scratch.present[classes] = counts[c], c
        classes += counts[c] > 0
    return classes


@inner_kernel
def _scrambled(bits: np.uint64) -> np.uint64:
    """One step of the SplitMix64 generator."""
    bits += np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inner_kernel
def _first_draw(growth: Growth, branch: Branch) -> np.uint64:
    """The draws depend on the node alone, not on which thread grows it or when."""
    earliest = branch.rows.entries[0]
    if not branch.whole:
        for entry in branch.rows.entries:
            earliest = entry if entry & ROW_MASK < earliest & ROW_MASK else earliest
    return _scrambled(_scrambled(np.uint64(growth.seed)) + np.uint64(earliest + (branch.depth << 40)))


@inner_kernel
def _is_ruled_out(
    training: Training, growth: Growth, attribute: int, slot: int, present: np.ndarray, scratch: Scratch, offers: Offers
) -> bool:
    if training.codes.column_of[attribute] == NO_COLUMN:
        return False
    first, end = places_of(training.codes, attribute)
    known = add_up_known(first, end, present, scratch)
    offers.spent[slot] = 2 * growth.min_leaf - known > 10 * EPSILON
    if offers.spent[slot] or training.value_counts[attribute] > 0:
        return offers.spent[slot]
    return is_hopeless(first, end, present, known, least_branch(growth, known, training.class_count), scratch)


@inner_kernel
def _offer_by_impurity(
    training: Training,
    growth: Growth,
    branch: Branch,
    slot: int,
    entries: np.ndarray,
    node_count: float,
    scratch: Scratch,
    offers: Offers,
) -> None:
    attribute, least = branch.slots[slot, ATTRIBUTE], growth.min_leaf
    if training.value_counts[attribute] > 0 and growth.binary_splits:
        offers.cut[slot], fall = best_single_value(training, branch, entries, least, scratch)
    elif training.value_counts[attribute] > 0:
        offers.cut[slot], fall = 0, best_subset(training, branch, entries, least, scratch, scratch.value_sides[:0])
    else:
        at, fall = best_threshold(training, branch, attribute, entries, least, node_count, scratch)
        note_cut(entries, at, slot, offers)
    offers.offered[slot], offers.gain[slot] = fall > 0, fall / node_count


@inner_kernel
def offer_tests(
    training: Training, growth: Growth, bud: Bud, classes: int, screened: bool, thorough: bool, bench: Bench
) -> None:
    """Fill in the offers, after `note_classes`. With `thorough`, numeric attributes not offered get figures too."""
    branch, scratch, offers = opened(bud, bench.room), bench.scratch, bench.offers
    present = scratch.present[:classes]
    if growth.attributes_tried == 0:
        take_tally(training, bud, branch.rows, present, screened, scratch)
    node_count, rows, slots, order = total_of(scratch.counts), branch.rows, len(branch.slots), offers.order
    for slot in range(slots):
        offers.offered[slot], offers.spent[slot], offers.cut[slot], order[slot] = False, False, -1, slot
    draw = _first_draw(growth, branch) if growth.attributes_tried > 0 else np.uint64(0)
    tried, any_offered, has_read_a_list = 0, False, False
    for place in range(slots):
        if growth.attributes_tried > 0:
            if tried >= growth.attributes_tried and any_offered:
                break
            draw = _scrambled(draw)
            drawn = place + np.int64(draw % np.uint64(slots - place))
            order[place], order[drawn] = order[drawn], order[place]
        slot = order[place]
        attribute, entries = branch.slots[slot, ATTRIBUTE], branch.entries[:0]
        counted = is_counted(training.codes, attribute)
        if not counted:
            if screened and _is_ruled_out(training, growth, attribute, slot, present, scratch, offers):
                continue
            if not has_read_a_list:
                has_read_a_list = True
                for i in range(0 if branch.whole else len(rows.entries)):
                    scratch.weight_of[row_of(rows.entries[i])] = rows.weights[i]
                if branch.lender_rows > 0:
                    mark_rows(rows, True, scratch.is_own)
                if growth.criterion == IMPURITY and len(training.cells.word_rows) > 0:
                    add_up_node(training, branch, scratch)
            entries = list_of(training, branch, slot, scratch)
            if not can_split(is_word(training.cells, attribute), entries):
                offers.spent[slot] = True
                continue
        elif growth.attributes_tried > 0 and not tally_one(training.codes, attribute, rows, present, scratch.tally):
            continue
        if growth.criterion == IMPURITY:
            _offer_by_impurity(training, growth, branch, slot, entries, node_count, scratch, offers)
        elif training.value_counts[attribute] > 0:
            offer_nominal(training, growth, branch, slot, entries, present, node_count, scratch, offers)
        elif counted:
            offer_counted_numeric(training, growth, branch, slot, present, node_count, scratch, offers)
        else:
            offer_listed_numeric(
                training, growth, branch, slot, entries, present, node_count, scratch, offers, thorough
            )
        tried += 1
        any_offered |= offers.offered[slot]
    if has_read_a_list and branch.lender_rows > 0:
        mark_rows(rows, False, scratch.is_own)


@inner_kernel
def choose_test(training: Training, growth: Growth, slots: np.ndarray, offers: Offers) -> tuple[int, float]:
    """The slot of the best offer, or -1, and the least gain that a winner needed."""
    if growth.criterion != GAIN_RATIO:
        winner, best = -1, 0.0
        for slot in offers.order[: len(slots)]:
            if offers.offered[slot] and offers.gain[slot] - best > 1e-12:
                winner, best = slot, offers.gain[slot]
        return winner, 0.0
    gains, averaged = 0.0, 0
    for slot in range(len(slots)):
        if offers.offered[slot] and training.averaged[slots[slot, ATTRIBUTE]]:
            gains += offers.gain[slot]
            averaged += 1
    if averaged == 0:
        return -1, math.nan
    needed, winner, best = gains / averaged - AVERAGE_SLACK, -1, 0.0
    for slot in range(len(slots)):
        if offers.offered[slot] and offers.gain[slot] >= needed:
            ratio = ratio_of(offers.gain[slot], offers.split_information[slot])
            if ratio - best > EPSILON:
                winner, best = slot, ratio
    return winner, needed


@kernel
def choose_test_thoroughly(training: Training, growth: Growth, bud: Bud, bench: Bench) -> tuple[int, float]:
    counts = np.zeros(training.class_count)
    count_classes(bud.grouped, counts)
    offer_tests(training, growth, bud, note_classes(counts, bench.scratch), bool(0), bool(1), bench)
    return choose_test(training, growth, bud.slots, bench.offers)
