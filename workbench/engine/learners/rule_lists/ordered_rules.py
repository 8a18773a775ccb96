"""RIPPER's model: a list of rules, of which the first that a row meets decides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.presence import asks_for_presence
from workbench.engine.data.rules import Condition, Rule
from workbench.engine.learners.kernels.growing import AT_MOST, EQUAL
from workbench.engine.learners.kernels.lists import selected
from workbench.engine.learners.learner import Model
from workbench.engine.learners.rule_lists.covering import Covering
from workbench.engine.learners.rule_lists.wording import rules_size, rules_text
from workbench.engine.learners.sorted_rows import sorted_rows


@dataclass(frozen=True, eq=False)
class RuleListModel(Model):
    # The last has no conditions.
    ordered: tuple[Rule, ...]
    # A line of class probabilities for each rule.
    answers: np.ndarray

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        return self.answers[self.deciding_rules(data, context or Context())]

    def deciding_rules(self, data: Dataset, context: Context) -> np.ndarray:
        values = _value_reader(data)
        deciding = np.full(len(data), len(self.ordered) - 1)
        undecided = np.arange(len(data))
        for place, rule in enumerate(self.ordered[:-1]):
            rows = undecided
            for condition in rule.conditions:
                context.check()
                rows = rows[condition.holds(values(condition.index)[rows])]
            deciding[rows] = place
            undecided = undecided[deciding[undecided] > place]
        return deciding

    def text(self) -> str:
        return f"{rules_text('RIPPER rules', self.ordered)}\n\nNumber of rules: {len(self.ordered)}"

    def rules(self) -> Sequence[Rule]:
        return self.ordered

    def size(self) -> tuple[int, str]:
        return rules_size(len(self.ordered))


def _value_reader(data: Dataset) -> Callable[[int], np.ndarray]:
    """`Dataset.input_values`, without going through all the words for each one."""
    if data.words is None:
        return data.input_values
    words, first = data.words.counts.tocsc(), len(data.inputs)
    return lambda index: data.input_values(index) if index < first else words[:, [index - first]].toarray()[:, 0]


def _conditions(lines: np.ndarray, data: Dataset) -> tuple[Condition, ...]:
    """Those on one attribute are merged."""
    merged: dict[int, Condition] = {}
    attributes = data.input_attributes
    for place, relation, cut in lines.tolist():
        index = int(place)
        value = 0.0 if asks_for_presence(data, index, cut) else cut
        if relation == EQUAL:
            condition = Condition(index, attributes[index], frozenset([int(value)]))
        elif relation == AT_MOST:
            condition = Condition(index, attributes[index], high=value)
        else:
            condition = Condition(index, attributes[index], low=value)
        merged[index] = merged.get(index, condition).narrowed(condition)
    return tuple(merged.values())


def learn_rule_list(data: Dataset, settings: Settings, context: Context) -> RuleListModel:
    """Rules for the rarest class come first. The commonest class gets none, and takes what is left."""
    table, classes = sorted_rows(data, context), data.target.values
    lists, weights = table.lists, table.weights.copy()
    random, stop = np.random.default_rng(context.seed), np.frombuffer(context.stop_flag, np.uint8)
    found: list[tuple[tuple[Condition, ...], np.ndarray]] = []
    for label in np.argsort(-table.class_counts, kind="stable")[:0:-1]:
        mass = np.where(table.labels == label, weights, -weights)
        if not (mass > 0).any():
            continue
        lists = selected(lists, weights, stop)
        covering = Covering(lists, mass, float(settings["min_rows"]), settings["pruned"], random, context)
        for rule in covering.rules(settings["optimisations"]):
            counts = np.bincount(table.labels[rule.covered], weights[rule.covered], len(classes))
            if counts.any():
                found.append((_conditions(rule.conditions, data), counts))
                weights[rule.covered] = 0
    found.append(((), np.bincount(table.labels, weights, len(classes))))
    rules, answers = [], []
    for conditions, counts in found:
        evidence = counts if counts.any() else table.class_counts
        best = int(evidence.argmax())
        rules.append(Rule(conditions, classes[best], best, float(counts.sum()), float(counts[best])))
        # One imagined row, spread over the classes, keeps a rule from being certain.
        answers.append((evidence + 1 / len(classes)) / (evidence.sum() + 1))
    return RuleListModel(tuple(rules), np.array(answers))
