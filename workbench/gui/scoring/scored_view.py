"""The scored rows, and their confusion matrix if the file has true classes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.scores import Scores
from workbench.engine.storage.copied_columns import with_types
from workbench.engine.storage.scoring import Scored
from workbench.engine.wording import counted, number_text, percent_text
from workbench.gui.classify.matrix import MatrixView
from workbench.gui.widgets.basics import SPACING, STRETCH, ElidedLabel, button, column, label, row
from workbench.gui.widgets.rows import Extra, RowsView
from workbench.gui.widgets.tables import Index
from workbench.reports.scoring import predictions_text, scores_text


class Listing(NamedTuple):
    scored: Scored
    summary: str
    table: Dataset
    extras: Sequence[Extra]


def listing_of(scored: Scored, context: Context) -> Listing:
    """On screen, the answers go in front of the file's columns. This takes time for a large file."""
    answers, classes, sought = scored.answers, scored.file.model.classes, scored.file.model.sought_class
    write = classes.__getitem__ if classes else number_text
    extras = [Extra("Predicted", answers.predicted, write, are_classes=bool(classes))]
    if sought is not None:
        # Sorting by this ranks the rows by risk.
        extras.append(Extra(f"Probability of {classes[sought]}", answers.probabilities[:, sought], percent_text))
    elif classes:
        sureness = np.take_along_axis(answers.probabilities, answers.predicted[:, None], axis=1)[:, 0]
        extras.append(Extra("Probability", sureness, percent_text))
    if answers.reason_codes is not None:
        extras.append(Extra("Reason", answers.reason_codes, answers.reasons.__getitem__, is_text=True))
    return Listing(scored, predictions_text(scored), with_types(scored.file.matched, context), extras)


class ScoredView(QWidget):
    listing: Listing

    def __init__(self) -> None:
        super().__init__()
        self.summary, self.scores = label(look="heading", wrap=True), label(wrap=True)
        self.reason = label(look="muted", wrap=True)
        self.rows, self.matrix, self.tabs = RowsView("Scored rows"), MatrixView(), QTabWidget(documentMode=True)
        self._which, self.all_button = ElidedLabel(), button("Show all rows", self._show_all, look="link")
        rows, matrix = QWidget(), QWidget()
        column(row((self._which, 1), self.all_button), (self.rows, 1), self.reason, on=rows)
        hint = label(
            "Rows are true classes and columns are predictions. Click a cell for its rows.", "muted", wrap=True
        )
        column(hint, self.matrix, STRETCH, on=matrix).setContentsMargins(0, SPACING, 0, 0)
        self.matrix.setMinimumHeight(1)
        self.tabs.addTab(rows, "Rows")
        self.tabs.addTab(matrix, "Confusion matrix")
        column(self.summary, self.scores, (self.tabs, 1), on=self)
        self.matrix.clicked.connect(self._show_cell)
        self.matrix.activated.connect(self._show_cell)
        self.rows.place_chosen.connect(self._show_reason)

    def show_listing(self, listing: Listing) -> None:
        self.listing, scores = listing, listing.scored.scores
        self.summary.setText(listing.summary)
        self.scores.setText(scores_text(listing.scored))
        self.scores.setVisible(scores is not None)
        self.tabs.tabBar().setVisible(isinstance(scores, Scores))
        if isinstance(scores, Scores):
            self.matrix.show_matrix(listing.scored.classes, scores.confusion)
        self._show_all()

    def _show_all(self) -> None:
        self._show_rows(np.arange(len(self.listing.table)), self.listing.extras, "")

    def _show_cell(self, cell: Index) -> None:
        tested, classes = self.listing.scored.tested, self.listing.scored.classes
        assert tested is not None
        chosen, words = np.ones(len(tested), bool), []
        for code, codes, text in (
            (cell.row(), tested.actual, "that are"),
            (cell.column(), tested.predicted, "predicted as"),
        ):
            # Beyond the classes are the totals.
            if code < len(classes):
                chosen &= codes == code
                words.append(f"{text} “{classes[code]}”")
        rows = tested.rows[chosen]
        extras = [replace(extra, values=extra.values[rows]) for extra in self.listing.extras]
        self._show_rows(rows, extras, f"{counted(len(rows), 'row')} {', '.join(words) or 'with a true class'}")

    def _show_rows(self, rows: np.ndarray, extras: Sequence[Extra], which: str) -> None:
        self.rows.show_rows(self.listing.table, rows, extras)
        self._which.setText(which)
        self._which.setVisible(bool(which))
        self.all_button.setVisible(bool(which))
        self.reason.hide()
        self.tabs.setCurrentIndex(0)

    def _show_reason(self, place: int) -> None:
        answers, chosen = self.listing.scored.answers, self.rows.rows.rows[place]
        if answers.reason_codes is not None:
            self.reason.setText(f"Row {chosen + 1:,}: {answers.reasons[answers.reason_codes[chosen]]}.")
            self.reason.show()
