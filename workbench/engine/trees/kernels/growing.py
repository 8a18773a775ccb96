"""Growing a tree from one branch downwards."""

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import (
    EACH_VALUE,
    EPSILON,
    ONE_VALUE,
    SUBSETS,
    THRESHOLD,
    cell,
    copy_into,
    majority_count,
    row_of,
    tally,
    total_of,
)
from workbench.engine.trees.kernels.choosing import choose_test
from workbench.engine.trees.kernels.impurity import best_subset
from workbench.engine.trees.kernels.partitioning import divide_lists
from workbench.engine.trees.kernels.routing import deal, new_routes, route
from workbench.engine.trees.kernels.sorting import training_value_below
from workbench.engine.trees.kernels.training import (
    GAIN_RATIO,
    IMPURITY,
    Branch,
    Growth,
    Scratch,
    Training,
    new_offers,
    new_scratch,
)

# While a tree grows, each node is one line of floats: these fields, then its class counts.
TEST, ATTRIBUTE, THRESHOLD_AT, FIRST_CHILD, CHILD_COUNT, COUNTS = range(6)


@inner_kernel
def _may_grow(training: Training, growth: Growth, counts: np.ndarray, depth: int) -> bool:
    count = total_of(counts)
    too_small = 2 * growth.min_leaf - count > EPSILON
    pure = len(training.targets) == 0 and count - majority_count(counts) < EPSILON
    return not too_small and not pure and depth < growth.max_depth


@inner_kernel
def _describe_test(
    training: Training, growth: Growth, branch: Branch, scratch: Scratch, slot: int, cut: int
) -> tuple[int, float, int]:
    """The kind, threshold and number of branches of a test just offered. Subsets are left in `scratch.value_sides`."""
    attribute, entries = branch.attributes[slot], branch.entries[branch.starts[slot] : branch.starts[slot + 1]]
    values = training.value_counts[attribute]
    if values > 0 and growth.binary_splits:
        return ONE_VALUE, float(cut), 2
    if values > 0 and growth.criterion == IMPURITY:
        best_subset(training, branch, entries, growth.min_leaf, scratch, scratch.value_sides[:values])
        return SUBSETS, 0.0, 2
    if values > 0:
        return EACH_VALUE, 0.0, values
    below = cell(training.cells, attribute, row_of(entries[cut - 1])) if cut > 0 else 0.0
    above = cell(training.cells, attribute, row_of(entries[cut]))
    threshold = below / 2 + above / 2 if below / 2 + above / 2 < above else below
    if growth.criterion == GAIN_RATIO:
        threshold = training_value_below(training.cells, training.lists, training.in_training, attribute, threshold)
    return THRESHOLD, threshold, 2


@kernel
def describe_test(
    training: Training, growth: Growth, branch: Branch, scratch: Scratch, slot: int, cut: int
) -> tuple[int, float, int, np.ndarray]:
    """For Python, which also gets each value's side of a test on subsets."""
    test, threshold, branches = _describe_test(training, growth, branch, scratch, slot, cut)
    values = training.value_counts[branch.attributes[slot]] if test == SUBSETS else 0
    return test, threshold, branches, scratch.value_sides[:values]


@kernel
def _with_room(items: np.ndarray, size: int) -> np.ndarray:
    if size <= len(items):
        return items
    roomier = np.zeros(2 * size, items.dtype)
    copy_into(roomier, items)
    return roomier


@kernel
def grow(
    training: Training, growth: Growth, top: Branch, hand_over_count: float, stop: np.ndarray
) -> tuple[np.ndarray, np.ndarray, list[Branch]]:
    """Grow the subtree of `top`, as node 0 of a piece of the tree. Returns its lines and its subsets' sides.

    Where two children count `hand_over_count` or more, those children are returned ungrown, for other threads.
    """
    width = COUNTS + training.class_count
    lines, size = np.zeros(16 * width), 1
    all_sides, sides_size = np.zeros(0, np.int8), 0
    scratch = new_scratch(training.class_count, len(training.in_training), len(top.rows), training.most_branches)
    offers, routes = new_offers(len(top.attributes)), new_routes(len(top.rows), training.most_branches)
    growing = np.empty(training.most_branches, np.int64)
    pending = [Branch(0, top.depth, top.whole, top.rows, top.weights, top.attributes, top.starts, top.entries)]
    handed_over = pending[:0]
    first_word, by_row = len(training.cells.dense), (scratch.sides, scratch.branch_of, scratch.weight_of)
    # A forest draws among the attributes that have lists, so it must keep them all.
    least_known = 2 * growth.min_leaf - 10 * EPSILON if growth.attributes_tried == 0 else 0.0
    tally(top.rows, top.weights, lines[COUNTS:width])
    if not _may_grow(training, growth, lines[COUNTS:width], top.depth):
        pending.pop()

    while len(pending) > 0 and not stop[0]:
        branch = pending.pop()
        # A literal False would compile a second copy of the callee.
        slot, _ = choose_test(training, growth, branch, scratch, offers, bool(0))
        if slot < 0:
            continue
        attribute = branch.attributes[slot]
        test, threshold, child_count = _describe_test(training, growth, branch, scratch, slot, offers.cut[slot])
        if test == SUBSETS:
            sides = scratch.value_sides[: training.value_counts[attribute]]
            threshold, all_sides = sides_size, _with_room(all_sides, sides_size + len(sides))
            copy_into(all_sides[sides_size:], sides)
            sides_size += len(sides)
        lines = _with_room(lines, (size + child_count) * width)
        line, first_child = lines[branch.node * width :], size
        line[TEST], line[ATTRIBUTE], line[THRESHOLD_AT] = test, attribute, threshold
        line[FIRST_CHILD], line[CHILD_COUNT] = first_child, child_count
        size += child_count

        unknown = route(
            training.cells, test, attribute, threshold, all_sides, child_count, branch.rows, branch.weights, routes
        )
        starts = routes.starts
        rows, weights = np.empty(starts[child_count], np.int64), np.empty(starts[child_count])
        deal(child_count, branch.rows, branch.weights, routes, rows, weights)
        growers, most_rows, big = 0, 0, 0
        for child in range(child_count):
            low, high = starts[child], starts[child + 1]
            counts = lines[(first_child + child) * width + COUNTS : (first_child + child + 1) * width]
            tally(rows[low:high], weights[low:high], counts)
            if _may_grow(training, growth, counts, branch.depth + 1):
                growing[growers] = child
                if high - low > most_rows:
                    growing[0], growing[growers], most_rows = child, growing[0], high - low
                growers += 1
                big += total_of(counts) >= hand_over_count
        if growers == 0:
            continue

        used_up = attribute if test == EACH_VALUE else -1
        attributes, list_starts, entries = divide_lists(
            branch, first_word, used_up, unknown, least_known, growing[:growers], routes, *by_row
        )
        # The largest child is grown last, which keeps few lists alive at a time.
        for place in range(growers):
            low, high = starts[growing[place]], starts[growing[place] + 1]
            is_big = big > 1 and total_of(weights[low:high]) >= hand_over_count
            (handed_over if is_big else pending).append(
                Branch(
                    first_child + growing[place],
                    branch.depth + 1,
                    branch.whole and unknown == 0,
                    rows[low:high],
                    weights[low:high],
                    attributes,
                    list_starts[place],
                    entries[place],
                )
            )
    return lines[: size * width], all_sides[:sides_size], handed_over
