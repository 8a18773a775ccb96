"""The coefficients of a linear model, one sum at a time."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QWidget

from workbench.engine.learners.library.terms import Terms
from workbench.engine.wording import number_text
from workbench.gui.models.bars import Bars
from workbench.gui.widgets.basics import column, label
from workbench.gui.widgets.tables import Field, RecordTable

_MOST_TERMS = 5000
_UNIT, _ODDS_RATIO, _EFFECT = 1, 3, 4
_LEAST_LETTERS_FOR_UNITS = 75


class Term(NamedTuple):
    name: str
    unit: str
    coefficient: float
    odds_ratio: float
    effect: float


def _text(number: float) -> str:
    return "" if math.isnan(number) else number_text(number, 5)


_FIELDS = (
    Field("Term", lambda term: term.name, tip="A nominal value is compared with its attribute's first value."),
    Field("For", lambda term: term.unit, tip="What the coefficient is for."),
    Field("Coefficient", lambda term: term.coefficient, _text, "What the term adds to the sum, other things equal."),
    Field("Odds ratio", lambda term: term.odds_ratio, _text, "What the term multiplies the odds by; 1 is no change."),
    Field(
        "Effect",
        lambda term: term.effect,
        _text,
        "The coefficient for one standard deviation of a number, so that terms in different units can be compared.",
    ),
)


class TermsTable(QWidget):
    def __init__(self, name: str, letters: int) -> None:
        """`letters` is the width of the bars."""
        super().__init__()
        self.note, self.table = label(look="muted", wrap=True), RecordTable(name, _FIELDS)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.horizontalHeader().setSectionResizeMode(_UNIT, QHeaderView.ResizeMode.Interactive)
        self._bars = Bars(self.table, _EFFECT, letters)
        column(self.note, (self.table, 1), on=self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        letter = self.fontMetrics().averageCharWidth()
        self.table.setColumnWidth(_UNIT, self.width() // 5)
        self.table.setColumnHidden(_UNIT, self.width() < _LEAST_LETTERS_FOR_UNITS * letter)

    def show_sum(self, terms: Terms, chosen: int, explanation: str, odds: bool = False) -> None:
        """The strongest terms come first."""
        self.table.setColumnHidden(_ODDS_RATIO, not odds)
        effects, coefficients = terms.effects[:, chosen], terms.coefficients[:, chosen]
        order = np.argsort(-np.abs(effects), kind="stable")[:_MOST_TERMS]
        with np.errstate(over="ignore"):
            figures = np.column_stack([coefficients, np.exp(coefficients), effects])[order].tolist()
        records = [Term(terms.names[i], terms.units[i], *line) for i, line in zip(order, figures, strict=True)]
        self._bars.largest, self._bars.signed = float(np.abs(effects).max(initial=0)), True
        self.table.records.set_records(records, [Term("Intercept", "", terms.intercepts[chosen], math.nan, math.nan)])
        cut = f" These are the {len(order):,} strongest of {len(effects):,}." if len(order) < len(effects) else ""
        self.note.setText(explanation + cut)
