"""Fayyad and Irani's cuts of sorted values."""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel

# Sums of logarithms that are equal but for rounding count as a tie, which the first cut wins.
_TIE = 1e-11


@inner_kernel
def _x_log_x(count: float, table: np.ndarray) -> float:
    if len(table):
        return table[int(count)]
    return count * math.log2(count) if count > 1e-9 else 0.0


@inner_kernel
def _spread(counts: np.ndarray, table: np.ndarray) -> tuple[float, float, int]:
    """The total, the entropy times the total, and the number of classes present."""
    total, parts, present = 0.0, 0.0, 0
    for count in counts:
        total += count
        parts += _x_log_x(count, table)
        present += count > 0
    return total, _x_log_x(total, table) - parts, present


@inner_kernel
def _count(labels: np.ndarray, weights: np.ndarray, start: int, end: int, counts: np.ndarray) -> None:
    for row in range(start, end):
        counts[labels[row]] += weights[row]


@kernel
def _best_cut(
    values: np.ndarray, labels: np.ndarray, weights: np.ndarray, counts: np.ndarray, table: np.ndarray
) -> tuple[int, int]:
    """How many rows lie below the cut with the least entropy (0 if none gains), and the number of candidates."""
    total, least, _ = _spread(counts, table)
    below, tie = np.zeros_like(counts), _TIE * (1 + _x_log_x(total, table))
    # For each class, the sum of x log x over its two sides.
    terms = np.array([_x_log_x(count, table) for count in counts])
    parts, total_below, best, candidates = terms.sum(), 0.0, 0, 0
    for row in range(len(values) - 1):
        label = labels[row]
        below[label] += weights[row]
        total_below += weights[row]
        if values[row] == values[row + 1] and label == labels[row + 1]:
            continue
        term = _x_log_x(below[label], table) + _x_log_x(counts[label] - below[label], table)
        parts += term - terms[label]
        terms[label] = term
        if values[row] < values[row + 1]:
            candidates += 1
            entropy = _x_log_x(total_below, table) + _x_log_x(total - total_below, table) - parts
            if entropy < least - tie:
                least, best = entropy, row + 1
    return best, candidates


@kernel
def cut_places(
    values: np.ndarray, labels: np.ndarray, weights: np.ndarray, classes: int, count_candidates: bool, table: np.ndarray
) -> np.ndarray:
    """Which rows begin a new bin. `table` holds x log x of every count if all weights are 1, and is otherwise empty."""
    begins = np.zeros(len(values), np.bool_)
    counts = np.zeros(classes)
    _count(labels, weights, 0, len(values), counts)
    waiting = [(0, len(values), counts)]
    while waiting:
        start, end, counts = waiting.pop()
        size, candidates = _best_cut(values[start:end], labels[start:end], weights[start:end], counts, table)
        if size == 0:
            continue
        middle, below, above = start + size, np.zeros(classes), np.zeros(classes)
        _count(labels, weights, start, middle, below)
        _count(labels, weights, middle, end, above)
        total, entropy, present = _spread(counts, table)
        total_below, entropy_below, present_below = _spread(below, table)
        total_above, entropy_above, present_above = _spread(above, table)
        cost = (
            math.log2(candidates if count_candidates else end - start - 1)
            + (math.log2(3.0**present - 2) if present < 100 else present * math.log2(3.0))
            - present * entropy / total
            + present_below * entropy_below / total_below
            + present_above * entropy_above / total_above
        )
        if entropy - entropy_below - entropy_above > cost:
            begins[middle] = True
            waiting.append((start, middle, below))
            waiting.append((middle, end, above))
    return begins


@kernel
def cut_lines(
    lines: np.ndarray,
    orders: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    classes: int,
    count_candidates: bool,
    table: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The values on either side of each cut, and where each line's cuts end. A missing value is infinite."""
    lower, upper, ends = [0.0][:0], [0.0][:0], np.zeros(len(lines), np.int64)
    for place in range(len(lines)):
        line, rows = lines[place], orders[place]
        while len(rows) and line[rows[-1]] == np.inf:
            rows = rows[:-1]
        rising, own_weights = line[rows], weights[: len(rows)] if len(table) else weights[rows]
        for at in np.flatnonzero(cut_places(rising, labels[rows], own_weights, classes, count_candidates, table)):
            lower.append(rising[at - 1])
            upper.append(rising[at])
        ends[place] = len(lower)
    return np.array(lower), np.array(upper), ends
