"""Description lengths in bits, by which RIPPER weighs rules against the errors that they save."""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.learners.kernels.lists import NOMINAL, ROW_BITS, WORD, Lists

_NEARLY_NOTHING = 1e-12


@kernel
def possible_conditions(lists: Lists) -> int:
    count = 0
    for attribute in range(len(lists.kinds)):
        values, rank = int(lists.kinds[attribute] == WORD), -1
        for entry in lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]:
            values += entry >> ROW_BITS != rank
            rank = entry >> ROW_BITS
        count += values if lists.kinds[attribute] == NOMINAL else 2 * max(values - 1, 0)
    return count


@inner_kernel
def _subset_bits(size: float, chosen: float, expected: float) -> float:
    """To name some members of a set to someone who expects a certain number of them."""
    share = min(max(expected / max(size, _NEARLY_NOTHING), _NEARLY_NOTHING), 1 - _NEARLY_NOTHING)
    return -chosen * math.log2(share) - (size - chosen) * math.log2(1 - share)


@kernel
def rule_bits(length: int, possible: int) -> float:
    """Halved, since many conditions say much the same."""
    return (math.log2(length + 1) + _subset_bits(max(possible, length), length, length)) / 2


@kernel
def exception_bits(positive: float, negative: float, all_positive: float, all_negative: float) -> float:
    """Quinlan's code for the errors of rules that cover these counts. It favours a balance of both kinds of error."""
    covered, missed = positive + negative, max(all_positive - positive, 0.0)
    uncovered, half_errors = max(all_positive + all_negative - covered, 0.0), (negative + missed) / 2
    if covered >= uncovered:
        bits = _subset_bits(covered, negative, half_errors) + _subset_bits(uncovered, missed, missed)
    else:
        bits = _subset_bits(covered, negative, negative) + _subset_bits(uncovered, missed, half_errors)
    return math.log2(covered + uncovered + 1) + bits


@kernel
def shorten(
    rows: np.ndarray, starts: np.ndarray, bits: np.ndarray, mass: np.ndarray, all_positive: float, all_negative: float
) -> tuple[float, np.ndarray]:
    """From the last rule back, drop each that does not pay. Returns the description length, and which are kept.

    `rows` holds the rows that each rule covers, one rule after another.
    """
    times, positive, negative = np.zeros(len(mass), np.int32), 0.0, 0.0
    for row in rows:
        if times[row] == 0:
            positive, negative = positive + max(mass[row], 0.0), negative + max(-mass[row], 0.0)
        times[row] += 1
    kept, theory = np.ones(len(bits), np.bool_), 0.0
    errors = exception_bits(positive, negative, all_positive, all_negative)
    for rule in range(len(bits) - 1, -1, -1):
        own, own_positive, own_negative = rows[starts[rule] : starts[rule + 1]], 0.0, 0.0
        for row in own:
            if times[row] == 1:
                own_positive, own_negative = own_positive + max(mass[row], 0.0), own_negative + max(-mass[row], 0.0)
        without = exception_bits(positive - own_positive, negative - own_negative, all_positive, all_negative)
        if without <= errors + bits[rule] or own_positive <= own_negative:
            kept[rule], errors, positive, negative = False, without, positive - own_positive, negative - own_negative
            for row in own:
                times[row] -= 1
        else:
            theory += bits[rule]
    return theory + errors, kept
