"""The steps of growing one node. None makes an array: counting references would cost more than a small node does."""

from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import (
    EACH_VALUE,
    EPSILON,
    LEAF,
    ONE_VALUE,
    SUBSETS,
    THRESHOLD,
    Rows,
    cell,
    is_word,
    majority_count,
    part_of,
    total_of,
)
from workbench.engine.trees.kernels.buds import Bench, Bud, gather_rows, opened, row_count
from workbench.engine.trees.kernels.choosing import choose_test, note_classes
from workbench.engine.trees.kernels.coding import has_two_values, is_counted
from workbench.engine.trees.kernels.impurity import best_subset
from workbench.engine.trees.kernels.partitioning import can_split, list_of
from workbench.engine.trees.kernels.ranking import NO_RANK, is_ranked, varies
from workbench.engine.trees.kernels.routing import branch_counts, group, own_row_count, route
from workbench.engine.trees.kernels.screening import is_worth_screening
from workbench.engine.trees.kernels.sorting import training_value_below
from workbench.engine.trees.kernels.tallying import add_to_tally, start_tally, tally_width
from workbench.engine.trees.kernels.training import (
    ATTRIBUTE,
    END,
    GAIN_RATIO,
    IMPURITY,
    START,
    Branch,
    Growth,
    Offers,
    Scratch,
    Training,
)

# A branch of a smaller count reads few of its lists, and so do those below it.
_LEAST_COUNT_FOR_OWN_LISTS = 64
# What it costs to hand a tally down, in additions to one.
_COST_OF_A_TALLY, _COST_OF_A_PLACE = 200, 0.25


class Split(NamedTuple):
    test: int
    slot: int
    attribute: int
    threshold: float
    child_count: int
    growers: int
    # Many rows go to every child, so each sifts the node's lists when it needs them.
    lends: bool
    # Of the tally that the children get, or 0 if they do better to count for themselves.
    tally_width: int


@inner_kernel
def may_grow(training: Training, growth: Growth, counts: np.ndarray, depth: int) -> bool:
    count = total_of(counts)
    too_small = 2 * growth.min_leaf - count > EPSILON
    pure = len(training.targets) == 0 and count - majority_count(counts) < EPSILON
    return not too_small and not pure and depth < growth.max_depth


@inner_kernel
def begin(
    training: Training, growth: Growth, bud: Bud, lines: np.ndarray, at: int, bench: Bench
) -> tuple[int, bool, bool]:
    """Returns how many classes the node has, whether it is screened, and whether it should get lists of its own."""
    counts = lines[at : at + training.class_count]
    gather_rows(bud, bench.room)
    count, rows = total_of(counts), row_count(bud)
    screened = is_worth_screening(training, growth, rows, count)
    is_far_below = 2 * rows < bud.lender_rows and count > _LEAST_COUNT_FOR_OWN_LISTS
    return note_classes(counts, bench.scratch), screened, bud.lender_rows > 0 and (is_far_below or not screened)


@inner_kernel
def _describe_test(
    training: Training, growth: Growth, branch: Branch, scratch: Scratch, offers: Offers, slot: int
) -> tuple[int, float, int]:
    """The kind, threshold and number of branches of a test just offered. Subsets are left in `scratch.value_sides`."""
    attribute = branch.slots[slot, ATTRIBUTE]
    values = training.value_counts[attribute]
    if values > 0 and growth.binary_splits:
        return ONE_VALUE, float(offers.cut[slot]), 2
    if values > 0 and growth.criterion == IMPURITY:
        entries = list_of(training, branch, slot, scratch)
        best_subset(training, branch, entries, growth.min_leaf, scratch, scratch.value_sides[:values])
        return SUBSETS, 0.0, 2
    if values > 0:
        return EACH_VALUE, 0.0, values
    if is_counted(training.codes, attribute):
        below, above = training.codes.values[offers.below[slot]], training.codes.values[offers.cut[slot]]
    else:
        below = cell(training.cells, attribute, offers.below[slot]) if offers.below[slot] >= 0 else 0.0
        above = cell(training.cells, attribute, offers.cut[slot])
    threshold = below / 2 + above / 2 if below / 2 + above / 2 < above else below
    if growth.criterion == GAIN_RATIO and offers.has_values_between[slot]:
        threshold = training_value_below(training.cells, training.lists, training.in_training, attribute, threshold)
    elif growth.criterion == GAIN_RATIO:
        threshold = below
    return THRESHOLD, threshold, 2


@kernel
def describe_test(
    training: Training, growth: Growth, branch: Branch, bench: Bench, slot: int
) -> tuple[int, float, int, np.ndarray]:
    """For Python, which also gets each value's side of a test on subsets."""
    test, threshold, branches = _describe_test(training, growth, branch, bench.scratch, bench.offers, slot)
    values = training.value_counts[branch.slots[slot, ATTRIBUTE]] if test == SUBSETS else 0
    return test, threshold, branches, bench.scratch.value_sides[:values]


@inner_kernel
def _find_growers(training: Training, growth: Growth, depth: int, child_count: int, bench: Bench) -> int:
    growing, growers, most_rows = bench.growing, 0, 0
    for child in range(child_count):
        if may_grow(training, growth, branch_counts(bench.routes, child), depth):
            growing[growers], rows = child, own_row_count(bench.routes, child)
            if rows > most_rows:
                growing[0], growing[growers], most_rows = child, growing[0], rows
            growers += 1
    return growers


@inner_kernel
def _shared_width(training: Training, growth: Growth, branch: Branch, growers: int, bench: Bench) -> int:
    """All children can use a tally of the unknown rows. Otherwise the largest can have the node's less the others'."""
    unknown, largest = bench.routes.starts[0], own_row_count(bench.routes, bench.growing[0])
    spared = unknown * (growers - 1) if unknown > 0 else (2 * largest - len(branch.rows.entries)) * branch.whole
    count = total_of(branch_counts(bench.routes, bench.growing[0]))
    width = tally_width(training.codes, unknown > 0 and is_worth_screening(training, growth, unknown + largest, count))
    cost = _COST_OF_A_TALLY + _COST_OF_A_PLACE * width * training.class_count
    return width if spared * min(training.codes.of_rows.shape[1], len(branch.slots)) > cost else 0


@inner_kernel
def find_split(training: Training, growth: Growth, bud: Bud, screened: bool, bench: Bench) -> Split:
    """Choose among the offers, and route the node's rows."""
    branch, scratch = opened(bud, bench.room), bench.scratch
    slot, _ = choose_test(training, growth, bud.slots, bench.offers)
    test, attribute, threshold, child_count, growers, lends, width = LEAF, 0, 0.0, 0, 0, False, 0
    if slot >= 0:
        attribute = branch.slots[slot, ATTRIBUTE]
        test, threshold, child_count = _describe_test(training, growth, branch, scratch, bench.offers, slot)
        route(training, test, attribute, threshold, scratch.value_sides, child_count, branch.rows, bench.routes)
        growers = _find_growers(training, growth, bud.depth + 1, child_count, bench)
    if growers > 0:
        lends = 4 * bench.routes.starts[0] > row_count(bud) and (growers > 2 or screened)
        width = _shared_width(training, growth, branch, growers, bench) if growth.attributes_tried == 0 else 0
    return Split(test, slot, attribute, threshold, child_count, growers, lends, width)


@inner_kernel
def keep_slots(training: Training, growth: Growth, bud: Bud, split: Split, bench: Bench, kept: np.ndarray) -> int:
    """Write the slots that may still be of use below the node, and return how many."""
    slots, rows, size = bud.slots, opened(bud, bench.room).rows.entries, 0
    is_used_up = split.test == EACH_VALUE or (
        growth.attributes_tried == 0 and has_two_values(training.codes, split.attribute)
    )
    for slot in range(len(slots)):
        attribute, start, end = slots[slot, ATTRIBUTE], slots[slot, START], slots[slot, END]
        kept[size, ATTRIBUTE], kept[size, START], kept[size, END] = attribute, start, end
        # A forest draws among the slots, so what it happened to try must not decide which of them stay.
        if growth.attributes_tried == 0:
            is_spent = bench.offers.spent[slot]
        elif is_counted(training.codes, attribute):
            is_spent = not varies(training.codes.of_rows[:, training.codes.column_of[attribute]], 0, rows)
        elif is_ranked(training.ranks, attribute):
            is_spent = not varies(training.ranks[attribute], NO_RANK, rows)
        else:
            is_spent = not can_split(is_word(training.cells, attribute), bud.entries[start:end])
        size += not (is_spent | ((slot == split.slot) & is_used_up))
    return size


@inner_kernel
def hand_down(
    training: Training,
    bud: Bud,
    split: Split,
    classes: int,
    bench: Bench,
    slots: np.ndarray,
    grouped: Rows,
    tally: np.ndarray,
) -> None:
    """Write the rows and the tally that the children share."""
    scratch, starts, width = bench.scratch, bench.routes.starts, split.tally_width
    group(split.child_count, opened(bud, bench.room).rows, bench.routes, grouped)
    if width == 0:
        return
    largest, subtracts = bench.growing[0], starts[0] == 0
    start_tally(tally, width, scratch.present[:classes], scratch.tally, 1.0 if subtracts else 0.0)
    others = (0, starts[largest]), (starts[largest + 1], len(grouped.entries))
    for low, high in others if subtracts else ((0, starts[0]), (0, 0)):
        rows = part_of(grouped, low, high)
        add_to_tally(tally, width, training.codes, slots, rows, -1.0 if subtracts else 1.0, scratch)
