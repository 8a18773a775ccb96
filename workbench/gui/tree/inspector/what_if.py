"""One row's way through the tree, as its values are changed."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.trees.importance import importances
from workbench.engine.wording import counted, listed, number_text
from workbench.gui.jobs import Lane
from workbench.gui.tree.inspector.paragraph import Paragraph
from workbench.gui.tree.inspector.shares import ShareTable, largest_first
from workbench.gui.tree.shown import Shown
from workbench.gui.widgets.basics import ElidedLabel, button, column, label, row
from workbench.gui.widgets.case_form import CaseForm, Cell, case_table

_CLASSES_IN_SIGHT = 3


@dataclass(frozen=True, eq=False)
class Case:
    """A row as a tree sees it."""

    title: str
    cells: list[Cell]

    @classmethod
    def of(cls, table: Dataset, position: int, kind: str = "Row") -> "Case":
        one = table.take(np.array([position]))
        values = one.input_matrix()[:, 0].tolist() + (one.words.counts.toarray()[0].tolist() if one.words else [])
        actual = one.cell_text(0, one.index(one.target.name))
        title = f"{kind} {one.row_numbers[0]}" + ("" if actual is None else f", actually “{actual}”")
        return cls(title, [None if math.isnan(value) else float(value) for value in values])


class _Answer(NamedTuple):
    shares: np.ndarray
    prediction: np.ndarray
    outcome: str
    route: str
    asked: frozenset[int]


def _answer(shown: Shown, cells: list[Cell]) -> _Answer:
    tree = shown.tree
    table = replace(case_table((*tree.attributes, tree.target), [*cells, None]), class_index=len(cells))
    shares, prediction = tree.row_shares(table, 0), shown.model.predict(table)
    decided = shown.pipeline.decide(prediction)[0]
    outcome = number_text(decided, 4) if tree.is_regression else tree.target.values[decided]
    asked = list(dict.fromkeys(tree.nodes.attribute[(shares > 0) & ~tree.is_leaf].tolist()))
    missing = [tree.attributes[index].name for index in asked if cells[index] is None]
    leaves = int(((shares > 0) & tree.is_leaf).sum())
    route = f"With no {listed(missing, 3, 'or')}, it is divided among {counted(leaves, 'leaf', 'leaves')}."
    notes = [route] * bool(missing) + ["The run's threshold or costs pick the class."] * bool(shown.pipeline.decision)
    return _Answer(shares, prediction[0], outcome, " ".join(notes), frozenset(asked))


class WhatIfPanel(QWidget):
    # How much of the row reaches each node, or None.
    paths_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._shown: Shown | None = None
        self._case: Case | None = None
        # The tree that the case's values were prepared for.
        self._case_shown: Shown | None = None
        self.lane, self.form = Lane(self), CaseForm()
        self.source, self.outcome = ElidedLabel(look="muted"), ElidedLabel(look="heading")
        self.route, self.problem = Paragraph("muted"), Paragraph("caution")
        self.filtered = label("The values are those that the tree sees, after the steps.", "muted", wrap=True)
        self.probabilities = ShareTable("Probabilities", ("Class", "Probability"), of_classes=True)
        self.probabilities.horizontalHeader().hide()
        self.reset_button = button("Reset", self._reset, look="link", tip="Go back to the row's own values.")
        self.clear_button = button("Clear", self._clear, look="link", tip="Make every value missing.")
        source = row((self.source, 1), self.reset_button, self.clear_button, spacing=0)
        # What comes and goes is below the form, so that fields stay under the pointer.
        notes = (self.route, self.problem, self.filtered)
        column(self.outcome, self.probabilities, source, (self.form, 1), *notes, on=self, spacing=4)
        self.form.edited.connect(self._work_out)

    def show_tree(self, shown: Shown, case: Case | None = None) -> None:
        """Without a new case, the values in the form stay if they mean the same to this tree."""
        self._shown, before = shown, self._case_shown
        same_values = (
            before is not None
            and before.result.data is shown.result.data
            and before.pipeline.transforms is shown.pipeline.transforms
        )
        kept = self._case if same_values and not case else None
        cells = list(self.form.cells) if kept else None

        def prepare(context: Context) -> tuple[Case, list[int]]:
            weights = importances(shown.tree)
            leading = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)].tolist()
            return case or kept or Case.of(shown.pipeline.prepare(shown.result.data.take(np.arange(1))), 0), leading

        def show(prepared: tuple[Case, list[int]]) -> None:
            self._case, self._case_shown = prepared[0], shown
            self.form.show_case(shown.tree.attributes, cells or self._case.cells, prepared[1])
            self.filtered.setVisible(bool(shown.pipeline.transforms))
            lines = min(len(shown.tree.target.values), _CLASSES_IN_SIGHT)
            self.probabilities.setFixedHeight(lines * self.probabilities.verticalHeader().defaultSectionSize() + 2)
            self._work_out()

        self.lane.start(prepare, show)

    def _reset(self) -> None:
        if self._case:
            self.form.set_cells(self._case.cells)
            self._work_out()

    def _clear(self) -> None:
        self.form.set_cells([None] * len(self.form.cells))
        self._work_out()

    def _work_out(self) -> None:
        shown, case, cells, problem = self._shown, self._case, list(self.form.cells), self.form.problem
        if shown is None or case is None or shown is not self._case_shown:
            return
        changed = cells != case.cells or bool(problem)
        self.source.setText(f"{case.title}{', changed' * changed}")
        self.reset_button.setVisible(changed)
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        if problem:
            self.lane.stop()
            self.outcome.setText("No prediction")
            self.probabilities.records.set_records([])
            self.route.hide()
            self.paths_changed.emit(None)
        else:
            self.lane.start(lambda _: _answer(shown, cells), self._show_answer)

    def _show_answer(self, answer: _Answer) -> None:
        assert self._shown is not None
        target = self._shown.tree.target
        self.outcome.setText(f"Predicts {target.name}: {answer.outcome}")
        self.probabilities.records.set_records(largest_first(target.values, answer.prediction) if target.values else [])
        self.route.setText(answer.route)
        self.route.setVisible(bool(answer.route))
        self.form.stress(answer.asked)
        self.paths_changed.emit(answer.shares)
