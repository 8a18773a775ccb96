"""OneR's model: a class for each value, or each range, of one attribute."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.presence import asks_for_presence
from workbench.engine.data.rules import Condition, Rule
from workbench.engine.learners.kernels.intervals import TOLERANCE, find_intervals
from workbench.engine.learners.learner import Model
from workbench.engine.learners.rule_lists.wording import rules_size, rules_text
from workbench.engine.learners.sharing import each_of
from workbench.engine.learners.sorted_rows import sorted_rows
from workbench.engine.wording import count_text

# A range includes its lower end, so a word's “present” starts at the least number above 0.
_ANY_USE = sys.float_info.min


@dataclass(frozen=True, eq=False)
class OneRModel(Model):
    view = "oner"

    classes: tuple[str, ...]
    # The chosen attribute, and its place among the inputs.
    attribute: Attribute
    index: int
    cuts: np.ndarray
    # For each value or range, and last for missing: its class, its training rows, and those of that class.
    outcomes: np.ndarray
    covered: np.ndarray
    correct: np.ndarray
    # Every input, with the training rows that its rule gets right.
    candidates: tuple[Attribute, ...]
    candidates_correct: np.ndarray

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        probabilities = np.zeros((len(data), len(self.classes)))
        probabilities[np.arange(len(data)), self.outcomes[_branches(data, self.index, self.cuts)]] = 1
        return probabilities

    def deciding_rules(self, data: Dataset, context: Context) -> np.ndarray:
        return _branches(data, self.index, self.cuts) % len(self.outcomes)

    def used_attributes(self) -> frozenset[str]:
        return frozenset([self.attribute.name])

    def text(self) -> str:
        tally = f"{count_text(self.correct.sum())} of {count_text(self.covered.sum())} training rows right"
        return f"{rules_text(f'OneR on {self.attribute.name}', self.rules())}\n\n{tally}"

    def size(self) -> tuple[int, str]:
        return rules_size(len(self.outcomes))

    def rules(self) -> Sequence[Rule]:
        return _Rules(self)

    def rule(self, branch: int) -> Rule:
        outcome, covered, correct = int(self.outcomes[branch]), float(self.covered[branch]), float(self.correct[branch])
        return Rule((self._condition(branch),), self.classes[outcome], outcome, covered, correct)

    def _condition(self, branch: int) -> Condition:
        if branch == len(self.outcomes) - 1:
            return Condition(self.index, self.attribute, missing=True)
        if self.attribute.is_nominal:
            return Condition(self.index, self.attribute, frozenset([branch]))
        low = float(self.cuts[branch - 1]) if branch else -math.inf
        high = float(self.cuts[branch]) if branch < len(self.cuts) else math.inf
        included = low not in (_ANY_USE, -math.inf), high in (_ANY_USE, math.inf)
        low, high = (0.0 if end == _ANY_USE else end for end in (low, high))
        return Condition(self.index, self.attribute, frozenset(), low, high, *included)


class _Rules(Sequence[Rule]):
    """A noisy number can have a hundred thousand ranges, so each rule is made when it is asked for."""

    def __init__(self, model: OneRModel) -> None:
        self._model = model

    def __len__(self) -> int:
        return len(self._model.outcomes)

    def __getitem__(self, place: Any) -> Any:
        branches = range(len(self))[place]
        return list(map(self._model.rule, branches)) if isinstance(place, slice) else self._model.rule(branches)


def _branches(data: Dataset, index: int, cuts: np.ndarray) -> np.ndarray:
    """Each row's value or range, with -1 for missing."""
    if data.input_attributes[index].is_nominal:
        return data.columns[data.inputs[index]]
    values = data.input_values(index)
    return np.where(np.isnan(values), -1, np.searchsorted(cuts, values, side="right"))


def learn_one_rule(data: Dataset, least: float, context: Context) -> OneRModel:
    rows, candidates, classes = sorted_rows(data, context), data.input_attributes, data.target.values

    def intervals(index: int, cuts: np.ndarray) -> tuple[float, int]:
        return find_intervals(rows.lists, index, rows.labels, rows.weights, rows.class_counts, least, cuts)

    each = len(rows.lists.entries) // len(candidates)
    scores = np.array(each_of(lambda index: intervals(index, np.zeros(0)), range(len(candidates)), each, context))
    best = int(_first_highest(scores[:, 0]))
    attribute = candidates[best]
    cuts = np.zeros(0 if attribute.is_nominal else int(scores[best, 1]))
    intervals(best, cuts)
    cuts[asks_for_presence(data, best, cuts)] = _ANY_USE
    branches = (len(attribute.values) if attribute.is_nominal else len(cuts) + 1) + 1
    cells = (_branches(data, best, cuts).astype(np.int64) % branches * len(classes) + data.labels)[data.labelled]
    counts = np.bincount(cells, data.weights[data.labelled], branches * len(classes)).reshape(branches, -1)
    outcomes = _first_highest(counts)
    correct = counts[np.arange(branches), outcomes]
    return OneRModel(classes, attribute, best, cuts, outcomes, counts.sum(1), correct, candidates, scores[:, 0].copy())


def _first_highest(counts: np.ndarray) -> np.ndarray:
    return (counts >= counts.max(axis=-1, keepdims=True) * (1 - 1e-12) - TOLERANCE).argmax(axis=-1)
