"""Growing one rule by FOIL's gain, and finding the rows that it covers.

A row's `mass` is its weight: positive for the class being learned, negative for the others, 0 for a row left out.
A rule is an array with a line for each condition: attribute, relation and value.
"""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.learners.kernels.lists import (
    NOMINAL,
    ROW_BITS,
    WORD,
    Lists,
    copy_weighted,
    midpoint,
    row_of,
    value_of,
)

EQUAL, AT_MOST, ABOVE = range(3)
MOST_CONDITIONS = 100
_TOLERANCE = 1e-9


@kernel
def divide(mass: np.ndarray, chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The masses for growing and for pruning: a random third of each sign is for pruning."""
    left = np.zeros(2, np.int64)
    for amount in mass:
        left[0] += amount < 0
        left[1] += amount > 0
    wanted, growing, pruning = left // 3, np.zeros_like(mass), np.zeros_like(mass)
    for row in range(len(mass)):
        if mass[row] != 0:
            sign = int(mass[row] > 0)
            prunes = int(chances[row] * left[sign] < wanted[sign])
            growing[row], pruning[row] = mass[row] * (1 - prunes), mass[row] * prunes
            wanted[sign] -= prunes
            left[sign] -= 1
    return growing, pruning


@inner_kernel
def _first_above(lists: Lists, attribute: int, value: float) -> int:
    low, high = lists.starts[attribute], lists.starts[attribute + 1]
    while low < high:
        middle = (low + high) // 2
        if value_of(lists, attribute, lists.entries[middle]) > value:
            high = middle
        else:
            low = middle + 1
    return low


@inner_kernel
def _advance(lists: Lists, rule: np.ndarray, step: int, depths: np.ndarray) -> None:
    """Take one step further the rows that have come this far and meet this condition."""
    attribute, relation, value = int(rule[step, 0]), rule[step, 1], rule[step, 2]
    first, end, cut = lists.starts[attribute], lists.starts[attribute + 1], _first_above(lists, attribute, value)
    if relation == AT_MOST and lists.kinds[attribute] == WORD:
        for row in range(len(depths)):
            depths[row] += depths[row] == step
        for entry in lists.entries[cut:end]:
            depths[row_of(entry)] -= depths[row_of(entry)] == step + 1
        return
    if relation == EQUAL:
        first = _first_above(lists, attribute, value - 0.5)
    for entry in lists.entries[cut:end] if relation == ABOVE else lists.entries[first:cut]:
        depths[row_of(entry)] += depths[row_of(entry)] == step


@kernel
def depths_in(lists: Lists, rule: np.ndarray, rows: int) -> np.ndarray:
    """How many of the conditions each row meets before it fails one."""
    depths = np.zeros(rows, np.int8)
    for step in range(len(rule)):
        _advance(lists, rule, step, depths)
    return depths


@kernel
def counts_by_length(depths: np.ndarray, mass: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    """The positive and the negative counts that the first 0, 1, 2... conditions cover."""
    positive, negative = np.zeros(length + 1), np.zeros(length + 1)
    for row in range(len(mass)):
        positive[depths[row]] += max(mass[row], 0.0)
        negative[depths[row]] += max(-mass[row], 0.0)
    for step in range(length - 1, -1, -1):
        positive[step] += positive[step + 1]
        negative[step] += negative[step + 1]
    return positive, negative


@inner_kernel
def _may_beat(positive: float, count: float, before: float, best: float) -> bool:
    """ln x <= x - 1 spares most divisions and logarithms."""
    return positive * (positive - before * count) > best * before * count


@inner_kernel
def _gain(positive: float, count: float, before: float, least: float, best: float) -> float:
    """FOIL's gain over a rule of precision `before`, or 0 where it cannot beat the best."""
    if not _may_beat(positive, count, before, best) or count < least - _TOLERANCE:
        return 0.0
    return positive * math.log(positive / (count * before))


@inner_kernel
def _totals(entries: np.ndarray, mass: np.ndarray) -> tuple[float, float]:
    positive, count = 0.0, 0.0
    for entry in entries:
        positive += max(mass[row_of(entry)], 0.0)
        count += abs(mass[row_of(entry)])
    return positive, count


@inner_kernel
def _best_value(
    lists: Lists, attribute: int, mass: np.ndarray, totals: tuple[float, float], least: float, best: float
) -> tuple[float, int, float]:
    """The gain, relation and value of a nominal attribute's best condition, if that beats the best so far."""
    entries = lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]
    relation, chosen, place = -1, 0.0, 0
    while place < len(entries):
        first, rank = place, entries[place] >> ROW_BITS
        while place < len(entries) and entries[place] >> ROW_BITS == rank:
            place += 1
        positive, count = _totals(entries[first:place], mass)
        gain = _gain(positive, count, totals[0] / totals[1], least, best)
        if gain > best + _TOLERANCE:
            best, relation, chosen = gain, EQUAL, value_of(lists, attribute, entries[first])
    return best, relation, chosen


@inner_kernel
def _best_cut(
    lists: Lists, attribute: int, rows: int, mass: np.ndarray, totals: tuple[float, float], least: float, best: float
) -> tuple[float, int, float]:
    """The same for a number or a word, where the rule covers so many rows."""
    entries = lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]
    all_positive, all_count = totals if len(entries) == rows else _totals(entries, mass)
    before, relation, chosen, positive, count, last = totals[0] / totals[1], -1, 0.0, 0.0, 0.0, -1
    if lists.kinds[attribute] == WORD:
        positive, count = totals[0] - all_positive, totals[1] - all_count
        all_positive, all_count = totals
    for entry in entries:
        positive_above, count_above = all_positive - positive, all_count - count
        # This comes first because it is seldom true, and so costs the processor no wrong guesses.
        promising = _may_beat(positive, count, before, best) | _may_beat(positive_above, count_above, before, best)
        if promising and (entry ^ last) >> ROW_BITS and count > _TOLERANCE:
            below = _gain(positive, count, before, least, best)
            above = _gain(positive_above, count_above, before, least, best)
            if max(below, above) > best + _TOLERANCE:
                lower, upper = value_of(lists, attribute, last) if last >= 0 else 0.0, value_of(lists, attribute, entry)
                best, middle = max(below, above), midpoint(lower, upper)
                relation, chosen = AT_MOST if below >= above else ABOVE, middle if middle < upper else lower
        amount = mass[row_of(entry)]
        positive, count, last = positive + max(amount, 0.0), count + abs(amount), entry
    return best, relation, chosen


@kernel
def grow(
    lists: Lists, start: np.ndarray, mass: np.ndarray, least: float, room: np.ndarray, stop: np.ndarray
) -> np.ndarray:
    """Add conditions to a rule until it covers no negative row, or none helps. `room` is as long as the entries."""
    rule, length, mass = np.empty((MOST_CONDITIONS, 3)), len(start), mass.copy()
    for step in range(length):
        rule[step, 0], rule[step, 1], rule[step, 2] = start[step, 0], start[step, 1], start[step, 2]
    depths, covered = depths_in(lists, start, len(mass)), np.arange(len(mass))
    narrowed = Lists(lists.kinds, room, np.zeros_like(lists.starts), lists.levels, lists.level_starts)
    entries, starts = lists.entries, lists.starts
    while length < MOST_CONDITIONS:
        for row in covered:
            mass[row] *= depths[row] == length
        covered = covered[: copy_weighted(covered, mass, covered)]
        totals, best = _totals(covered, mass), 0.0
        if not 0 < totals[0] < totals[1]:
            break
        for attribute in range(len(lists.kinds)):
            own, first = entries[starts[attribute] : starts[attribute + 1]], narrowed.starts[attribute]
            narrowed.starts[attribute + 1] = first + (0 if stop[0] else copy_weighted(own, mass, room[first:]))
            if lists.kinds[attribute] == NOMINAL:
                best, relation, value = _best_value(narrowed, attribute, mass, totals, least, best)
            else:
                best, relation, value = _best_cut(narrowed, attribute, len(covered), mass, totals, least, best)
            if relation >= 0:
                rule[length, 0], rule[length, 1], rule[length, 2] = attribute, relation, value
        if best == 0:
            break
        _advance(narrowed, rule, length, depths)
        entries, starts, length = room, narrowed.starts.copy(), length + 1
    return rule[:length].copy()
