"""The best cut of a numeric attribute by information gain.

The scans expect `scratch.known` to hold the known rows' class counts, and `scratch.left` those of the rows that lie
before the list: a word's zeros. They return the number of candidate cuts, the first entry after the best one (or -1),
the count before it, and its gain times the node's count.
"""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel
from workbench.engine.trees.kernels.basics import EPSILON, cell, class_of, rank_of, row_of, signed, x_log_x
from workbench.engine.trees.kernels.training import GAIN_RATIO, Growth, Scratch, Training

BEFORE_ALL_RANKS = -(1 << 40)
_MOST_LEAST_BRANCH = 25.0
Cut = tuple[int, int, float, float]


@inner_kernel
def term(training: Training, whole: bool, count: float) -> float:
    """x·log2(x). Even beside divided rows, many counts are whole."""
    in_table = whole or (0 <= count < len(training.x_log_x) and count == np.int64(count))
    return training.x_log_x[np.uint64(np.int64(count))] if in_table else x_log_x(count)


@inner_kernel
def least_branch(growth: Growth, known: float, classes: int) -> float:
    """The count that each side of a cut must have."""
    least = 0.1 * known / classes if growth.criterion == GAIN_RATIO else 0.0
    if least - growth.min_leaf < EPSILON:
        return growth.min_leaf
    return _MOST_LEAST_BRANCH if least - _MOST_LEAST_BRANCH > EPSILON else least


@inner_kernel
def is_gap(training: Training, attribute: int, entries: np.ndarray, i: int, rise: int, reach: int) -> bool:
    """Whether entry i, whose rank is `rise` above the last, is far enough from it for a cut."""
    if reach > 1 and 0 < rise < reach:
        below = cell(training.cells, attribute, row_of(entries[i - 1]))
        return below + training.gaps[attribute] < cell(training.cells, attribute, row_of(entries[i]))
    return rise > 0


@inner_kernel
def best_whole_cut(
    training: Training,
    attribute: int,
    entries: np.ndarray,
    present: np.ndarray,
    least: float,
    node_count: float,
    scratch: Scratch,
) -> Cut:
    """For rows of weight 1: every logarithm comes from a table."""
    table, steps, reach = training.x_log_x, training.x_log_x_steps, training.lists.reach[attribute]
    left, right = scratch.whole_left, scratch.whole_known
    total, before, known_terms, terms = 0, 0, 0.0, 0.0
    for c in present:
        left[c], right[c] = int(scratch.left[c]), int(scratch.known[c] - scratch.left[c])
        total += int(scratch.known[c])
        before += int(scratch.left[c])
        known_terms += table[int(scratch.known[c])]
        terms += table[left[c]] + table[right[c]]
    terms += table[total] - known_terms
    fewest = math.floor(least - EPSILON) + 1
    first = fewest - before
    margin = EPSILON * node_count
    candidates, best_at, best, bar = 0, -1, 0.0, margin
    last_rank = BEFORE_ALL_RANKS
    for i in range(len(entries) - fewest + 1):
        entry = entries[i]
        if i >= first:
            is_cut = is_gap(training, attribute, entries, i, rank_of(entry) - last_rank, reach)
            candidates += is_cut
            information = terms - table[np.uint64(before + i)] - table[np.uint64(len(entries) - i)]
            if information * is_cut > bar:
                best_at, best, bar = i, information, information + margin
        last_rank = rank_of(entry)
        c = class_of(entry)
        right[c] -= 1
        terms += steps[left[c]] - steps[right[c]]
        left[c] += 1
    return candidates, best_at, float(before + best_at), best


@inner_kernel
def has_long_runs(entries: np.ndarray, classes: int) -> bool:
    return (rank_of(entries[-1]) - rank_of(entries[0]) + 1) * (classes + 4) < len(entries)


@inner_kernel
def best_cut_between_runs(
    training: Training,
    attribute: int,
    entries: np.ndarray,
    present: np.ndarray,
    least: float,
    node_count: float,
    scratch: Scratch,
) -> Cut:
    """For rows of weight 1 and few values: within a run of one value, rows are only counted."""
    table, reach = training.x_log_x, training.lists.reach[attribute]
    left, known = scratch.whole_left, scratch.whole_known
    total, before, entropy = 0, 0, 0.0
    for c in present:
        left[c], known[c] = int(scratch.left[c]), int(scratch.known[c])
        total, before, entropy = total + int(known[c]), before + int(left[c]), entropy - table[known[c]]
    fewest = math.floor(least - EPSILON) + 1
    candidates, best_at, best = 0, -1, 0.0
    i, last_rank = 0, BEFORE_ALL_RANKS
    while i <= len(entries) - fewest:
        rank = rank_of(entries[i])
        if before + i >= fewest and is_gap(training, attribute, entries, i, rank - last_rank, reach):
            candidates += 1
            information = entropy + table[total] - table[before + i] - table[len(entries) - i]
            for c in present:
                information += table[left[c]] + table[np.uint32(known[c] - left[c])]
            if information > best + EPSILON * node_count:
                best_at, best = i, information
        if rank == rank_of(entries[-1]):
            break
        while rank_of(entries[np.uint64(i)]) == rank:
            left[class_of(entries[np.uint64(i)])] += 1
            i += 1
        last_rank = rank
    return candidates, best_at, float(before + best_at), best


@inner_kernel
def best_counted_cut(
    training: Training,
    whole: bool,
    first: int,
    end: int,
    present: np.ndarray,
    total: float,
    least: float,
    node_count: float,
    scratch: Scratch,
) -> Cut:
    """For an attribute whose values lie at these places of the node's tally. A place stands for an entry."""
    known, left, tally = scratch.known, scratch.left, scratch.tally
    entropy = term(training, whole, total)
    for c in present:
        entropy -= term(training, whole, known[c])
    candidates, best_at, best_before, best, before = 0, -1, 0.0, 0.0, 0.0
    for place in range(np.uint64(first + 1), np.uint64(end)):
        size = 0.0
        for c in present:
            left[c] += tally[c, place - np.uint64(1)]
            before += tally[c, place - np.uint64(1)]
            size += tally[c, place]
        if (size > 0) & (least - before < EPSILON) & (least - (total - before) < EPSILON):
            candidates += 1
            information = entropy - term(training, whole, before) - term(training, whole, total - before)
            for c in present:
                information += term(training, whole, left[c]) + term(training, whole, known[c] - left[c])
            if information > best + EPSILON * node_count:
                best_at, best_before, best = signed(place), before, information
    return candidates, best_at, best_before, best


@inner_kernel
def _bound_cuts(
    training: Training,
    attribute: int,
    entries: np.ndarray,
    present: np.ndarray,
    least: float,
    total: float,
    scratch: Scratch,
) -> tuple[int, float]:
    """Write each cut's χ² over the known count, or -1 where there is no cut. Returns their number and the largest."""
    reach, left, inverse = training.lists.reach[attribute], scratch.termed, scratch.terms
    before, squares = 0.0, 0.0
    for c in present:
        inverse[c] = 1 / scratch.known[c] if scratch.known[c] > 1e-300 else 0.0
        left[c] = scratch.left[c]
        before += left[c]
        squares += left[c] * left[c] * inverse[c]
    lowest, highest = least - EPSILON, total - least + EPSILON
    candidates, largest, last_rank = 0, -1.0, BEFORE_ALL_RANKS
    for i in range(len(entries)):
        entry, weight, bound = entries[i], scratch.weights[i], -1.0
        if lowest < before < highest:
            is_cut = is_gap(training, attribute, entries, i, rank_of(entry) - last_rank, reach)
            candidates += is_cut
            bound = ((squares * total - before * before) / (before * (total - before)) + 1) * is_cut - 1
            largest = max(largest, bound)
        scratch.bounds[i] = bound
        last_rank = rank_of(entry)
        c = class_of(entry)
        squares += weight * (2 * left[c] + weight) * inverse[c]
        left[c] += weight
        before += weight
    return candidates, largest


@inner_kernel
def least_bound(information: float, total: float, classes: int) -> float:
    """No cut whose bound is below this gives so much information, since mutual information <= ln(1 + χ²/n)."""
    nats = (information - 1e-4 * classes) / total * math.log(2) - 1e-9
    return max(nats + nats * nats / 2, -0.5) if nats > 0 else -0.5


@inner_kernel
def best_weighted_cut(
    training: Training,
    attribute: int,
    entries: np.ndarray,
    present: np.ndarray,
    least: float,
    node_count: float,
    scratch: Scratch,
    thorough: bool,
) -> Cut:
    """For any weights, given in `scratch.weights`: a cheap bound spares most logarithms.

    Unless `thorough`, it finds no cut where none could outweigh the penalty for trying them.
    """
    known, left, terms, termed = scratch.known, scratch.left, scratch.terms, scratch.termed
    total, before = 0.0, 0.0
    for c in present:
        total += known[c]
        before += left[c]
    candidates, largest = _bound_cuts(training, attribute, entries, present, least, total, scratch)
    if candidates == 0 or (not thorough and largest < least_bound(math.log2(candidates), total, len(present))):
        return candidates, -1, 0.0, 0.0
    entropy = x_log_x(total)
    for c in present:
        entropy -= x_log_x(known[c])
        termed[c] = -1.0
    margin = EPSILON * node_count
    best_at, best_before, best = -1, 0.0, 0.0
    bar = least_bound(margin, total, len(present))
    for i in range(len(entries)):
        if scratch.bounds[i] >= bar:
            information = entropy - x_log_x(before) - x_log_x(total - before)
            for c in present:
                if termed[c] != left[c]:
                    terms[c], termed[c] = x_log_x(left[c]) + x_log_x(known[c] - left[c]), left[c]
                information += terms[c]
            if information > best + margin:
                best_at, best_before, best = i, before, information
                bar = least_bound(best + margin, total, len(present))
        left[class_of(entries[i])] += scratch.weights[i]
        before += scratch.weights[i]
    return candidates, best_at, best_before, best
