"""CART's two-way tests, by Gini impurity or by squared error.

Both come to the same sum: a side with count n and, for each class, a sum s of its rows' targets scores Σ s² / n. A
category's target is 1 in the row's own class. A number's is the number, and there is one class.
"""

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.trees.kernels.basics import EPSILON, class_of, is_word, rank_of, row_of
from workbench.engine.trees.kernels.cuts import BEFORE_ALL_RANKS, is_gap
from workbench.engine.trees.kernels.training import Branch, Scratch, Training

# With more than two classes, every subset is tried up to this many values.
_MOST_VALUES_TRIED_IN_FULL = 10
# A score must be this much higher, for each row, to count as higher.
_MARGIN = 1e-12


@inner_kernel
def _weight(branch: Branch, scratch: Scratch, entry: int) -> float:
    return 1.0 if branch.whole else scratch.weight_of[row_of(entry)]


@inner_kernel
def _target(training: Training, entry: int) -> float:
    return training.targets[row_of(entry)] if len(training.targets) else 1.0


@inner_kernel
def _add_up(training: Training, branch: Branch, scratch: Scratch, entries: np.ndarray, sums: np.ndarray) -> float:
    count = 0.0
    for c in range(len(sums)):
        sums[c] = 0.0
    for entry in entries:
        weight = _weight(branch, scratch, entry)
        sums[class_of(entry)] += weight * _target(training, entry)
        count += weight
    return count


@inner_kernel
def _squares(sums: np.ndarray) -> float:
    squares = 0.0
    for one in sums:
        squares += one * one
    return squares


@inner_kernel
def add_up_node(training: Training, branch: Branch, scratch: Scratch) -> None:
    """A word's list lacks the rows without it, so `best_threshold` needs the sums of all the node's rows."""
    _add_up(training, branch, scratch, branch.rows.entries, scratch.terms)


@inner_kernel
def best_threshold(
    training: Training,
    branch: Branch,
    attribute: int,
    entries: np.ndarray,
    least: float,
    node_count: float,
    scratch: Scratch,
) -> tuple[int, float]:
    """The first entry after the best cut, or -1, and the fall in impurity times the count."""
    left, right, reach = scratch.left, scratch.known, training.lists.reach[attribute]
    after, word = _add_up(training, branch, scratch, entries, right), is_word(training.cells, attribute)
    total = node_count if word else after
    for c in range(len(left)):
        left[c] = scratch.terms[c] if word else right[c]
    undivided = _squares(left) / total
    for c in range(len(left)):
        left[c] -= right[c]
    left_squares, right_squares, before = _squares(left), _squares(right), total - after
    best_at, best, last_rank = -1, undivided, BEFORE_ALL_RANKS
    for i in range(len(entries)):
        entry = entries[i]
        big_enough = least - min(before, total - before) < EPSILON
        if big_enough and is_gap(training, attribute, entries, i, rank_of(entry) - last_rank, reach):
            score = left_squares / before + right_squares / (total - before)
            if score > best + _MARGIN * total:
                best_at, best = i, score
        last_rank, c, weight = rank_of(entry), class_of(entry), _weight(branch, scratch, entry)
        moved = weight * _target(training, entry)
        left_squares += moved * (2 * left[c] + moved)
        right_squares -= moved * (2 * right[c] - moved)
        left[c] += moved
        right[c] -= moved
        before += weight
    return best_at, best - undivided


@inner_kernel
def _score(left: np.ndarray, known: np.ndarray, before: float, total: float, least: float) -> float:
    if least - min(before, total - before) >= EPSILON:
        return 0.0
    score = 0.0
    for c in range(len(left)):
        score += left[c] ** 2 / before + (known[c] - left[c]) ** 2 / (total - before)
    return score


@inner_kernel
def _move(left: np.ndarray, sums: np.ndarray, sign: float) -> None:
    for c in range(len(left)):
        left[c] += sign * sums[c]


@inner_kernel
def _order_by(keys: np.ndarray, order: np.ndarray) -> None:
    """A Shell sort, which compiles in a fraction of the time that numpy's argsort takes."""
    gap = len(order) // 2
    while gap > 0:
        for i in range(gap, len(order)):
            moving, j = order[i], i
            while j >= gap and keys[order[j - gap]] > keys[moving]:
                order[j] = order[j - gap]
                j -= gap
            order[j] = moving
        gap = 1 if gap == 2 else gap * 5 // 11


@inner_kernel
def best_single_value(
    training: Training, branch: Branch, entries: np.ndarray, least: float, scratch: Scratch
) -> tuple[int, float]:
    """The value that is best set against all others, and the fall in impurity times the count."""
    known, left = scratch.known, scratch.left
    total = _add_up(training, branch, scratch, entries, known)
    undivided = _squares(known) / total
    best_value, best, start = -1, undivided, 0
    for end in range(1, len(entries) + 1):
        if end == len(entries) or rank_of(entries[end]) != rank_of(entries[start]):
            score = _score(left, known, _add_up(training, branch, scratch, entries[start:end], left), total, least)
            if score > best + _MARGIN * total:
                best_value, best = rank_of(entries[start]), score
            start = end
    return best_value, best - undivided


@kernel
def best_subset(
    training: Training, branch: Branch, entries: np.ndarray, least: float, scratch: Scratch, sides: np.ndarray
) -> float:
    """The fall in impurity, times the count, of the best division of a nominal attribute's values in two.

    If `sides` is not empty, each value's branch is written to it. Values that no row has go with the majority.
    """
    classes, known, left = training.class_count, scratch.known, scratch.left
    most = min(len(entries), rank_of(entries[-1]) - rank_of(entries[0]) + 1)
    codes, counts, sums = np.empty(most, np.int64), np.empty(most), np.empty((most, classes))
    values, start = 0, 0
    for end in range(1, len(entries) + 1):
        if end == len(entries) or rank_of(entries[end]) != rank_of(entries[start]):
            codes[values] = rank_of(entries[start])
            counts[values] = _add_up(training, branch, scratch, entries[start:end], sums[values])
            values, start = values + 1, end
    total = _add_up(training, branch, scratch, entries, known)
    undivided = _squares(known) / total
    best, best_before, chosen = undivided, 0.0, np.zeros(values, np.bool_)

    if classes > 2 and values <= _MOST_VALUES_TRIED_IN_FULL:
        left[:], before, subset = 0.0, 0.0, 0
        for step in range(1, 1 << (values - 1)):
            # In a Gray code each subset differs from the last by one value.
            value = 0
            while not step >> value & 1:
                value += 1
            subset ^= 1 << value
            sign = 1.0 if subset >> value & 1 else -1.0
            _move(left, sums[value], sign)
            before += sign * counts[value]
            score = _score(left, known, before, total, least)
            if score > best + _MARGIN * total:
                best, best_before = score, before
                for other in range(values):
                    chosen[other] = subset >> other & 1
    else:
        # In the order of one class's share, or of the mean, the best division is a cut: exactly so for two classes.
        order, means = np.arange(values), np.empty(values)
        for c in range(classes if classes > 2 else 1):
            if classes > 2 and known[c] == 0:
                continue
            for value in range(values):
                means[value] = sums[value, c] / counts[value]
            _order_by(means, order)
            left[:], before, best_place = 0.0, 0.0, -1
            for place in range(values - 1):
                _move(left, sums[order[place]], 1.0)
                before += counts[order[place]]
                score = _score(left, known, before, total, least)
                if score > best + _MARGIN * total:
                    best, best_before, best_place = score, before, place
            for place in range(values if best_place >= 0 else 0):
                chosen[order[place]] = place <= best_place

    if len(sides):
        # The first value that occurs goes down the first branch.
        sides[:] = (2 * best_before >= total) != chosen[0]
        for value in range(values):
            sides[codes[value]] = chosen[value] != chosen[0]
    return best - undivided
