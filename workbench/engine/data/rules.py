"""IF–THEN rules, as trees and rule learners give them."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.wording import date_text, listed, number_text

_NUMBER_WORDS = {(False, False): "above", (False, True): "at least", (True, False): "below", (True, True): "at most"}
_DATE_WORDS = {(False, False): "after", (False, True): "on or after", (True, False): "before", (True, True): "up to"}
_PRESENCE = {(-math.inf, False, 0.0, True): "absent", (0.0, False, math.inf, True): "present"}
_MOST_VALUES_LISTED = 12


@dataclass(frozen=True)
class Condition:
    """What one attribute must be: one of some values, within a range, or missing."""

    # Its place among the training table's `input_attributes`.
    index: int
    attribute: Attribute
    codes: frozenset[int] = frozenset()
    low: float = -math.inf
    high: float = math.inf
    low_included: bool = False
    high_included: bool = True
    missing: bool = False

    def holds(self, values: np.ndarray) -> np.ndarray:
        """For floats as in `Dataset.numbers`."""
        if self.missing:
            return np.isnan(values)
        if self.attribute.is_nominal:
            return np.isin(values, list(self.codes))
        above = values >= self.low if self.low_included else values > self.low
        return above & (values <= self.high if self.high_included else values < self.high)

    def narrowed(self, other: "Condition") -> "Condition":
        """Both this and another condition on the same attribute."""
        low, low_excluded = max((self.low, not self.low_included), (other.low, not other.low_included))
        high, high_included = min((self.high, self.high_included), (other.high, other.high_included))
        codes = self.codes & other.codes
        return Condition(self.index, self.attribute, codes, low, high, not low_excluded, high_included, self.missing)

    @property
    def is_absence(self) -> bool:
        """It asks that a word is not in the text."""
        return self._presence == "absent"

    @property
    def _presence(self) -> str | None:
        limits = (self.low, self.low_included, self.high, self.high_included)
        return _PRESENCE.get(limits) if self.attribute.is_word else None

    def text(self) -> str:
        if presence := self._presence:
            return f"“{self.attribute.name}” is {presence}"
        return f"{self.attribute.name} is {'missing' if self.missing else self._values_text() or self._range_text()}"

    def _values_text(self) -> str:
        values = self.attribute.values
        if not values:
            return ""
        if not self.codes:
            return "none of its values"
        if len(self.codes) <= max(len(values) - len(self.codes), 2):
            return listed([values[code] for code in sorted(self.codes)], _MOST_VALUES_LISTED, "or")
        others = [value for code, value in enumerate(values) if code not in self.codes]
        return f"not {listed(others, _MOST_VALUES_LISTED, 'or')}" if others else "known"

    def _range_text(self) -> str:
        is_date = self.attribute.kind is Kind.DATE
        write: Callable[[float], str] = date_text if is_date else lambda number: number_text(number, digits=10)
        words = _DATE_WORDS if is_date else _NUMBER_WORDS
        ends = ((False, self.low_included, self.low), (True, self.high_included, self.high))
        limits = [f"{words[upper, included]} {write(end)}" for upper, included, end in ends if math.isfinite(end)]
        return " and ".join(limits) or "known"


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    # The class or the number that it predicts, as text, and the class's place among the classes.
    outcome: str
    class_index: int | None
    # The training rows that it covers, and how many of them it gets right (NaN for a number).
    covered: float
    correct: float
    # In a tree: the node that it leads to.
    node: int | None = None

    @property
    def accuracy(self) -> float:
        return self.correct / self.covered if self.covered > 0 else math.nan

    def conditions_text(self) -> str:
        """Empty for a rule that always holds."""
        return " AND ".join(condition.text() for condition in self.conditions)
