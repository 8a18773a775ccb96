"""RIPPER for one class against the rest, after Cohen's “Fast Effective Rule Induction” (1995)."""

from typing import NamedTuple

import numpy as np

from workbench.engine.context import Context
from workbench.engine.learners.kernels import description, growing
from workbench.engine.learners.kernels.lists import Lists

# Adding rules ends when the description is this much longer than the shortest so far.
_PATIENCE_BITS = 64
_NO_CONDITIONS = np.zeros((0, 3))


class Candidate(NamedTuple):
    # As in `kernels.growing`.
    conditions: np.ndarray
    covered: np.ndarray
    bits: float


class Covering:
    """`mass` has each row's weight, negative for the other classes, and `lists` holds just the rows with one."""

    def __init__(
        self, lists: Lists, mass: np.ndarray, least: float, prunes: bool, random: np.random.Generator, context: Context
    ) -> None:
        self._lists, self._mass, self._least, self._prunes = lists, mass, least, prunes
        self._random, self._context = random, context
        self._rows, self._room = np.flatnonzero(mass), np.empty_like(lists.entries)
        self._totals = _signed_sums(mass)
        self._possible = description.possible_conditions(lists)

    def rules(self, optimisations: int) -> list[Candidate]:
        rules = self._completed([])
        for _ in range(optimisations if self._prunes else 0):
            rules = self._completed(self._optimised(rules))
        return rules

    def _completed(self, rules: list[Candidate]) -> list[Candidate]:
        """Add rules for the positive rows that are still uncovered, then drop those that do not pay."""
        rules, uncovered = list(rules), self._without(rules)
        positive, negative = np.subtract(self._totals, _signed_sums(uncovered))
        theory, shortest = 0.0, description.exception_bits(positive, negative, *self._totals)
        while True:
            grow_mass, prune_mass = self._divided(uncovered)
            rule = self._pruned(self._grown(_NO_CONDITIONS, grow_mass), prune_mass, for_precision=True)
            if not len(rule.conditions):
                break
            right, wrong = _signed_sums(uncovered[rule.covered])
            positive, negative, theory = positive + right, negative + wrong, theory + rule.bits
            bits = theory + description.exception_bits(positive, negative, *self._totals)
            shortest = min(shortest, bits)
            if bits > shortest + _PATIENCE_BITS if self._prunes else right <= wrong:
                break
            rules.append(rule)
            uncovered[rule.covered] = 0
        if not self._prunes:
            return rules
        return [rule for rule, kept in zip(rules, self._shortened(rules)[1], strict=True) if kept]

    def _optimised(self, rules: list[Candidate]) -> list[Candidate]:
        """Let each rule compete with one grown afresh, and with a revision of itself."""
        rules = list(rules)
        for place, rule in enumerate(rules):
            earlier, later = rules[:place], rules[place + 1 :]
            grow_mass, prune_mass = self._divided(self._without(earlier))
            for other in later:
                prune_mass[other.covered] = 0
            grown = (self._grown(start, grow_mass) for start in (_NO_CONDITIONS, rule.conditions))
            rivals = [rule, *(self._pruned(each, prune_mass, for_precision=False) for each in grown if len(each))]
            rules[place] = min(rivals, key=lambda rival: self._shortened([*earlier, rival, *later])[0])
        return rules

    def _without(self, rules: list[Candidate]) -> np.ndarray:
        mass = self._mass.copy()
        for rule in rules:
            mass[rule.covered] = 0
        return mass

    def _divided(self, mass: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if not self._prunes:
            return mass, np.zeros_like(mass)
        # Drawn for the training rows alone, so that the rest of the table has no bearing on them.
        chances = np.zeros_like(mass)
        chances[self._rows] = self._random.random(len(self._rows))
        return growing.divide(mass, chances)

    def _grown(self, start: np.ndarray, mass: np.ndarray) -> np.ndarray:
        stop = np.frombuffer(self._context.stop_flag, np.uint8)
        conditions = growing.grow(self._lists, start, mass, self._least, self._room, stop)
        self._context.check()
        return conditions

    def _pruned(self, conditions: np.ndarray, mass: np.ndarray, for_precision: bool) -> Candidate:
        """Keep the first conditions that do best on the pruning rows: in precision, or else in errors saved."""
        depths, length = growing.depths_in(self._lists, conditions, len(mass)), len(conditions)
        positive, negative = growing.counts_by_length(depths, mass, length)
        if length and positive[0] > 0:
            worth = (positive + 1) / (positive + negative + 2) if for_precision else positive - negative
            length = int(worth[1:].argmax()) + 1
        covered = self._rows[depths[self._rows] >= length]
        return Candidate(conditions[:length], covered, description.rule_bits(length, self._possible))

    def _shortened(self, rules: list[Candidate]) -> tuple[float, np.ndarray]:
        rows = np.concatenate([self._rows[:0], *(rule.covered for rule in rules)])
        starts = np.cumsum([0, *(len(rule.covered) for rule in rules)], dtype=np.int64)
        return description.shorten(rows, starts, np.array([rule.bits for rule in rules]), self._mass, *self._totals)


def _signed_sums(mass: np.ndarray) -> tuple[float, float]:
    return float(np.maximum(mass, 0).sum()), -float(np.minimum(mass, 0).sum())
