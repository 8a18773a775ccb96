"""A sortable list of rules. Only those in sight are put into words, so that 100,000 open at once."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np
from PySide6.QtCore import QObject, Qt

from workbench.engine.context import Context
from workbench.engine.data.ordering import sorted_places
from workbench.engine.data.rules import Rule
from workbench.engine.trees.reasons import path_texts
from workbench.engine.trees.rules import TreeRules
from workbench.engine.wording import count_text, counted, number_text, percent_text
from workbench.gui.tree.shown import Shown
from workbench.gui.widgets.tables import Field, RecordModel
from workbench.style import class_colour

_RULES_REMEMBERED = 500
_RULES_IN_SIGHT = 60
NUMBER, IF, THEN, ROWS, COVERAGE, ACCURACY, RMSE, TEST_ROWS, TEST_ACCURACY = range(9)


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.full(len(part), np.nan), where=whole > 0)


def _percent(share: float) -> str:
    return "–" if math.isnan(share) else percent_text(share)


@dataclass(frozen=True, eq=False)
class RuleList:
    shown: Shown
    rules: Sequence[Rule]
    # What each column that applies sorts by, for every rule.
    figures: dict[int, np.ndarray]

    @classmethod
    def of(cls, shown: Shown) -> "RuleList":
        rules = shown.pipeline.model.rules()
        assert rules is not None
        figures = _tree_figures(rules, shown.test_counts) if isinstance(rules, TreeRules) else _list_figures(rules)
        if not shown.pipeline.classes:
            figures = {column: values for column, values in figures.items() if column not in (ACCURACY, TEST_ACCURACY)}
        coverage = figures[ROWS] / (figures[ROWS].sum() or 1)
        listed = cls(shown, rules, figures | {NUMBER: np.arange(len(rules)), COVERAGE: coverage})
        # A deep tree's rules take time, which is better spent here than on the window's thread.
        for place in range(min(len(rules), _RULES_IN_SIGHT)):
            listed.rule(place)
        return listed

    @cached_property
    def rule(self) -> Callable[[int], Rule]:
        return lru_cache(_RULES_REMEMBERED)(self.rules.__getitem__)

    @property
    def is_ordered(self) -> bool:
        return not isinstance(self.rules, TreeRules) and len(self.rules) > 1

    @property
    def _no_conditions(self) -> str:
        return "no rule above applies" if self.is_ordered else "anything"

    def conditions_text(self, rule: Rule) -> str:
        return rule.conditions_text() or self._no_conditions

    def text(self, place: int) -> str:
        rule = self.rules[place]
        return self._line(place, rule.conditions_text(), rule.outcome, rule.covered, rule.accuracy)

    def texts(self, places: Sequence[int], context: Context) -> Iterator[str]:
        """The `text` of many rules. Those of a tree share the work on the conditions that they have in common."""
        if not isinstance(self.rules, TreeRules):
            yield from map(self.text, places)
            return
        tree, leaves = self.rules.tree, self.rules.leaves[places].tolist()
        conditions = path_texts(tree, leaves, context)
        accuracies = self.figures.get(ACCURACY, np.full(len(self.rules), np.nan))[places].tolist()
        for place, leaf, covered, accuracy in zip(
            places, leaves, tree.totals[leaves].tolist(), accuracies, strict=True
        ):
            yield self._line(place, conditions[leaf], tree.outcome(leaf), covered, accuracy)

    def _line(self, place: int, conditions: str, outcome: str, covered: float, accuracy: float) -> str:
        right = "" if math.isnan(accuracy) else f", {percent_text(accuracy)} right"
        then = f"{self.shown.result.data.target.name} is {outcome} ({counted(round(covered, 2), 'row')}{right})"
        return f"{place + 1}. IF {conditions or self._no_conditions} THEN {then}"


def _tree_figures(rules: TreeRules, test_counts: np.ndarray | None) -> dict[int, np.ndarray]:
    tree, leaves = rules.tree, rules.leaves
    covered, classes = tree.totals[leaves], tree.majorities[leaves]
    figures = {
        IF: tree.depths[leaves],
        THEN: classes if tree.means is None else tree.means[leaves],
        ROWS: covered,
        ACCURACY: _share(covered - tree.errors[leaves], covered),
    }
    if tree.is_regression:
        figures[RMSE] = np.sqrt(_share(tree.errors[leaves], covered))
    if test_counts is not None:
        tested = test_counts[leaves].sum(axis=1)
        figures |= {TEST_ROWS: tested, TEST_ACCURACY: _share(test_counts[leaves, classes], tested)}
    return figures


def _list_figures(rules: Sequence[Rule]) -> dict[int, np.ndarray]:
    lines = [(len(rule.conditions), rule.class_index or 0, rule.covered, rule.accuracy) for rule in rules]
    return dict(zip((IF, THEN, ROWS, ACCURACY), np.array(lines).T, strict=True))


class RulesModel(RecordModel):
    """Its records are the places of the rules in their own order."""

    listed: RuleList

    def __init__(self, parent: QObject) -> None:
        def figure(column: int, title: str, text: Callable[[float], str], tip: str) -> Field:
            def value(place: int) -> float:
                return float(self.listed.figures[column][place]) if column in self.listed.figures else math.nan

            return Field(title, value, text, tip)

        def swatch(place: int) -> str | None:
            index = self.listed.rule(place).class_index
            return None if index is None else class_colour(index)

        fields = (
            Field("Rule", lambda place: place + 1, tip="Its place in the model."),
            Field("IF", lambda place: self.listed.conditions_text(self.listed.rule(place)), tip="Sorts by length."),
            Field("THEN", lambda place: self.listed.rule(place).outcome, swatch=swatch),
            figure(ROWS, "Rows", count_text, "The training rows that the rule decides."),
            figure(COVERAGE, "Coverage", _percent, "The share of the training rows that the rule decides."),
            figure(ACCURACY, "Accuracy", _percent, "How many of its training rows it gets right. New rows do worse."),
            figure(RMSE, "RMSE", partial(number_text, digits=4), "How far its training rows typically are from it."),
            figure(TEST_ROWS, "Test rows", count_text, "The test rows that reach its leaf."),
            figure(TEST_ACCURACY, "Test accuracy", _percent, "How many of those test rows have its class."),
        )
        super().__init__(fields, parent)

    def show_rules(self, listed: RuleList) -> None:
        self.beginResetModel()
        self.listed, self.records = listed, list(range(len(listed.rules)))
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if self.records:
            keys = self.listed.figures[max(column, NUMBER)]
            self.beginResetModel()
            self.records = sorted_places(keys, column >= 0 and order == Qt.SortOrder.DescendingOrder).tolist()
            self.endResetModel()
