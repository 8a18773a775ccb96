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
def _count(counts: np.ndarray, majority: int, label: int, weight: float) -> int:
    """Count one more row, and return the majority after that."""
    counts[label] += weight
    lead = counts[label] - counts[majority]
    return label if lead > (-TOLERANCE if label < majority else TOLERANCE) else majority


@kernel
def _training_rows(entries: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, ...]:
    """The entries that have a weight, with their labels and weights. A loop this plain fetches many at once."""
    kept, kept_labels, kept_weights = np.empty_like(entries), np.empty(len(entries), np.int32), np.empty(len(entries))
    size = 0
    for entry in entries:
        kept[size], kept_labels[size], kept_weights[size] = entry, labels[row_of(entry)], weights[row_of(entry)]
        size += weights[row_of(entry)] != 0
    return kept[:size], kept_labels[:size], kept_weights[:size]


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
    entries, own_labels, own_weights = _training_rows(entries, labels, weights)
    interval, group, unlisted = np.zeros_like(class_counts), np.zeros_like(class_counts), class_counts.copy()
    for place in range(len(entries)):
        unlisted[own_labels[place]] -= own_weights[place]
    if kind == WORD:
        # The rows without the word have its lowest count. For other attributes, they are missing.
        interval, unlisted = unlisted, interval
    majority = _majority(interval)
    started = interval[majority] > TOLERANCE
    right, found, last_majority, lower_cut, end = 0.0, 0, -1, 0.0, 0
    while True:
        first, group_majority = end, 0
        while end < len(entries) and entries[end] >> ROW_BITS == entries[first] >> ROW_BITS:
            group_majority = _count(group, group_majority, own_labels[end], own_weights[end])
            end += 1
        is_full = started and interval[majority] > least - TOLERANCE
        if first == end or kind == NOMINAL or (is_full and majority != group_majority):
            right += interval[majority]
            if last_majority >= 0 and majority != last_majority:
                if found < len(cuts):
                    cuts[found] = lower_cut
                found += 1
            if first == end:
                return right + unlisted[_majority(unlisted)], found
            if len(cuts):
                lower = value_of(lists, attribute, entries[first - 1]) if first else 0.0
                upper = value_of(lists, attribute, entries[first])
                lower_cut = midpoint(lower, upper) if midpoint(lower, upper) > lower else upper
            interval[:], last_majority, majority = 0, majority, 0
        for place in range(first, end):
            majority = _count(interval, majority, own_labels[place], own_weights[place])
            group[own_labels[place]] = 0
        started = True
