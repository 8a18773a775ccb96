"""Growing a tree from one bud downwards."""

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import SUBSETS, Nodes, Rows, copy_into, count_classes, total_of
from workbench.engine.trees.kernels.buds import (
    Bench,
    Bud,
    gather_rows,
    new_bench,
    opened,
    row_count,
    sifted_lists,
    with_own_lists,
)
from workbench.engine.trees.kernels.choosing import offer_tests
from workbench.engine.trees.kernels.partitioning import divide_lists, listed_size
from workbench.engine.trees.kernels.routing import branch_counts
from workbench.engine.trees.kernels.splitting import (
    Split,
    begin,
    find_split,
    hand_down,
    keep_slots,
    may_grow,
)
from workbench.engine.trees.kernels.training import Growth, Training
from workbench.engine.trees.kernels.walking import level_order

# While a tree grows, each node is one line of floats: these fields, then its class counts.
TEST, ATTRIBUTE, THRESHOLD_AT, FIRST_CHILD, CHILD_COUNT, COUNTS = range(6)


@kernel
def _with_room(items: np.ndarray, size: int) -> np.ndarray:
    roomier = np.zeros(2 * size, items.dtype)
    copy_into(roomier, items)
    return roomier


@inner_kernel
def _count_top(training: Training, growth: Growth, top: Bud, bench: Bench, counts: np.ndarray) -> bool:
    gather_rows(top, bench.room)
    count_classes(opened(top, bench.room).rows, counts)
    return may_grow(training, growth, counts, top.depth)


@inner_kernel
def _write_split(lines: np.ndarray, width: int, node: int, split: Split, first_child: int, bench: Bench) -> None:
    line = lines[node * width :]
    line[TEST], line[ATTRIBUTE], line[THRESHOLD_AT] = split.test, split.attribute, split.threshold
    line[FIRST_CHILD], line[CHILD_COUNT] = first_child, split.child_count
    for child in range(split.child_count):
        copy_into(lines[(first_child + child) * width + COUNTS :], branch_counts(bench.routes, child))


@inner_kernel
def _is_big(bench: Bench, place: int, count: float) -> bool:
    return total_of(branch_counts(bench.routes, bench.growing[place])) >= count


@inner_kernel
def _part_of_child(bench: Bench, place: int) -> tuple[int, int, float, int, int]:
    """A growing child's branch, and the fields of its bud from `unknown` to `high`."""
    routes, child = bench.routes, bench.growing[place]
    unknown = routes.starts[0] if routes.shares[child] > 0 else 0
    return child, unknown, routes.shares[child], routes.starts[child], routes.starts[child + 1]


@kernel
def grow(
    training: Training, growth: Growth, top: Bud, hand_over_count: float, stop: np.ndarray
) -> tuple[np.ndarray, np.ndarray, list[Bud]]:
    """Grow the subtree of `top`, as node 0 of a piece of the tree. Returns its lines and its subsets' sides.

    Where two children count `hand_over_count` or more, those children are returned ungrown, for other threads.
    """
    width, bench = COUNTS + training.class_count, new_bench(training, row_count(top), len(top.slots))
    lines, size = np.zeros(16 * width), 1
    all_sides, sides_size = np.zeros(0, np.int8), 0
    room, routes, growing, scratch, no_tally = bench.room, bench.routes, bench.growing, bench.scratch, np.zeros((0, 0))
    is_own, sides, child_of = scratch.is_own, scratch.sides, scratch.branch_of
    pending = [top]
    handed_over = pending[:0]
    if not _count_top(training, growth, top, bench, lines[COUNTS:width]):
        pending.pop()

    while len(pending) > 0 and not stop[0]:
        bud = pending.pop()
        node = bud.node if size > 1 else 0
        classes, screened, sifts = begin(training, growth, bud, lines, node * width + COUNTS, bench)
        if sifts:
            pending.append(with_own_lists(bud, room, is_own))
            continue
        # A literal False would compile a second copy of the callee.
        offer_tests(training, growth, bud, classes, screened, bool(0), bench)
        split = find_split(training, growth, bud, screened, bench)
        first_child, size = size, size + split.child_count
        if size * width > len(lines):
            lines = _with_room(lines, size * width)
        _write_split(lines, width, node, split, first_child, bench)
        if split.test == SUBSETS:
            values = training.value_counts[split.attribute]
            if sides_size + values > len(all_sides):
                all_sides = _with_room(all_sides, sides_size + values)
            copy_into(all_sides[sides_size:], scratch.value_sides[:values])
            lines[node * width + THRESHOLD_AT], sides_size = sides_size, sides_size + values
        if split.growers == 0:
            continue

        rows, slots, entries = row_count(bud), np.empty_like(bud.slots), bud.entries
        kept = keep_slots(training, growth, bud, split, bench, slots)
        if kept == 0:
            continue
        slots, grouped = slots[:kept], Rows(np.empty(rows, np.int64), np.empty(rows))
        if bud.lender_rows > 0 and not split.lends:
            entries = sifted_lists(bud, room, is_own, slots)
        tally = np.empty((training.class_count, split.tally_width)) if split.tally_width else no_tally
        hand_down(training, bud, split, classes, bench, slots, grouped, tally)
        has_lists, others = listed_size(slots) > 0, entries
        divides, lender_rows = has_lists and not split.lends, max(bud.lender_rows, rows) * (has_lists and split.lends)
        if divides:
            slots, entries, others = divide_lists(
                entries, slots, grouped.entries, growing[: split.growers], routes.starts, routes.shares, sides, child_of
            )
        has_unknown, big = routes.starts[0] > 0, 0
        for place in range(split.growers):
            big += _is_big(bench, place, hand_over_count)
        # The largest child is grown last, which keeps few lists alive at a time.
        for place in range(split.growers):
            child, unknown, share, low, high = _part_of_child(bench, place)
            new_bud = Bud(
                first_child + child,
                bud.depth + 1,
                bud.whole and not has_unknown,
                grouped,
                unknown,
                share,
                low,
                high,
                slots[kept * place * divides :][:kept],
                others if place else entries,
                lender_rows,
                tally if (unknown > 0 if has_unknown else place == 0) else no_tally,
            )
            if big > 1 and _is_big(bench, place, hand_over_count):
                handed_over.append(new_bud)
            else:
                pending.append(new_bud)
    return lines[: size * width], all_sides[:sides_size], handed_over


@kernel
def nodes_of(lines: np.ndarray) -> Nodes:
    """The nodes that line 0 reaches, level by level."""
    firsts, child_counts = np.empty(len(lines), np.int64), np.empty(len(lines), np.int64)
    for line in range(len(lines)):
        firsts[line], child_counts[line] = lines[line, FIRST_CHILD], lines[line, CHILD_COUNT]
    order, next_child = level_order(firsts, child_counts), 1
    size = len(order)
    tests, attributes, thresholds = np.empty(size, np.int8), np.empty(size, np.int64), np.empty(size)
    counts = np.empty((size, lines.shape[1] - COUNTS))
    for node in range(size):
        line = lines[order[node]]
        tests[node], attributes[node], thresholds[node] = line[TEST], line[ATTRIBUTE], line[THRESHOLD_AT]
        firsts[node], child_counts[node] = next_child, line[CHILD_COUNT]
        next_child += child_counts[node]
        copy_into(counts[node], line[COUNTS:])
    return Nodes(tests, attributes, thresholds, firsts[:size], child_counts[:size], counts)
