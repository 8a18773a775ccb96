"""OneR's intervals."""

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.learners.kernels.lists import NOMINAL, ROW_BITS, WORD, Lists, midpoint, row_of, value_of

# Sums of fractional weights that differ by less than this are equal.
TOLERANCE = 1e-9


@inner_kernel
def _majority(counts: np.ndarray) -> int:
    best = 0
    for label in range(1, len(counts)):
        if counts[label] > counts[best] + TOLERANCE:
            best = label
    return best


@inner_kernel
def _add(counts: np.ndarray, more: np.ndarray, times: float) -> float:
    """Returns the sum of `more`."""
    total = 0.0
    for label in range(len(counts)):
        counts[label] += times * more[label]
        total += more[label]
    return total


@kernel
def find_intervals(
    lists: Lists,
    attribute: int,
    labels: np.ndarray,
    weights: np.ndarray,
    class_counts: np.ndarray,
    least: float,
    cuts: np.ndarray,
) -> tuple[float, int]:
    """The count that an attribute's rule gets right, and its number of cuts, which are written if `cuts` has room.

    A nominal attribute has an interval for each value.
    """
    entries, kind = lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]], lists.kinds[attribute]
    interval, group, unlisted = np.zeros_like(class_counts), np.zeros_like(class_counts), class_counts.copy()
    if kind == WORD:
        for entry in entries:
            unlisted[labels[row_of(entry)]] -= weights[row_of(entry)]
        _add(interval, unlisted, 1.0)
    majority = _majority(interval)
    started = interval[majority] > TOLERANCE
    right, found, last_majority, previous, place = 0.0, 0, -1, 0.0, 0
    lower_cut = 0.0
    while True:
        value, at_end = 0.0, place == len(entries)
        if not at_end:
            value, rank = value_of(lists, attribute, entries[place]), entries[place] >> ROW_BITS
            while place < len(entries) and entries[place] >> ROW_BITS == rank:
                group[labels[row_of(entries[place])]] += weights[row_of(entries[place])]
                place += 1
            if _add(unlisted, group, -1.0) == 0:
                continue
        is_full = started and interval[majority] > least - TOLERANCE
        if at_end or kind == NOMINAL or (is_full and majority != _majority(group)):
            right += interval[majority]
            if last_majority >= 0 and majority != last_majority:
                if found < len(cuts):
                    cuts[found] = lower_cut
                found += 1
            last_majority, lower_cut = majority, midpoint(previous, value)
            lower_cut = lower_cut if lower_cut > previous else value
            interval[:] = 0
        if at_end:
            return right + (0.0 if kind == WORD else unlisted[_majority(unlisted)]), found
        _add(interval, group, 1.0)
        group[:] = 0
        majority, previous, started = _majority(interval), value, True
