"""The rows of the table, to sort, search and edit."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QLineEdit

from workbench.engine.context import Context
from workbench.engine.data.blocks import map_blocks
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.data.summary import attributes_and_words, rows_meeting
from workbench.engine.errors import InputError
from workbench.engine.filters import FILTERS
from workbench.engine.filters.steps import divide_steps
from workbench.engine.wording import counted
from workbench.gui.jobs import Lane
from workbench.gui.preprocess.data_table import DataTable
from workbench.gui.preprocess.lazy_view import LazyView
from workbench.gui.preprocess.row_finding import find_rows, formula_of, words_column
from workbench.gui.preprocess.row_picking import pick_rows
from workbench.gui.preprocess.selections import selected_lines
from workbench.gui.session import Session
from workbench.gui.widgets.basics import ElidedLabel, add_action, button, card, column, label, literal, plain_tip, row

_TYPING_PAUSE_MS = 250


class _Listing(NamedTuple):
    table: Dataset
    rows: np.ndarray
    # The formula that picks just these rows, if there is one.
    formula: str


class DataPage(LazyView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._bar: Condition | None = None
        self._listing: _Listing | None = None
        self._picking = Lane(self)
        self.query = QLineEdit(clearButtonEnabled=True)
        self.query.setPlaceholderText("Find text, or type a condition such as age > 30")
        self.query.setAccessibleName("Find rows")
        tip = "Show all rows again."
        self.bar_button = button("", partial(self.show_condition, None), tip=tip, icon_name="close")
        self.problem, self.status = label(look="caution", wrap=True), ElidedLabel(look="muted")
        self.unprepared = QCheckBox("Before the steps run in each fold")
        self.unprepared.setToolTip(plain_tip("Cells can be edited only as they are before those steps."))
        self.keep_button = button("Keep only these", partial(self._pick_listed, "keep"), look="link")
        self.remove_button = button("Remove these", partial(self._pick_listed, "remove"), look="link")
        self.table = DataTable()
        self.model = self.table.editable_rows
        add_action(self.table, "Remove the selected rows", partial(self._pick_selected, "remove"))
        add_action(self.table, "Keep only the selected rows", partial(self._pick_selected, "keep"))
        top = row(self.bar_button, (self.query, 1), self.unprepared)
        bottom = row((self.status, 1), self.keep_button, self.remove_button)
        column(card(top, self.problem, (self.table, 1), bottom), on=self)
        for part in (self.bar_button, self.problem, self.keep_button, self.remove_button):
            part.hide()

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self.invalidate)
        self.query.textEdited.connect(lambda: self._typing.start())
        self.query.returnPressed.connect(self.invalidate)
        self.unprepared.clicked.connect(self.invalidate)
        self.model.edited.connect(session.add_step)
        session.source_changed.connect(self._forget_search)
        session.source_changed.connect(self._picking.stop)
        session.data_changed.connect(self.invalidate)

    def show_condition(self, condition: Condition | None) -> None:
        if condition:
            self.query.clear()
            self.unprepared.setChecked(False)
        self._bar = condition
        self.invalidate()

    def show_unprepared(self, formula: str) -> None:
        """The rows that meet a condition before the steps that are run in each fold."""
        self.query.setText(formula)
        self.unprepared.setChecked(bool(divide_steps(self.session.steps)[1]))
        self.show_condition(None)

    def _forget_search(self) -> None:
        self._bar = None
        self.query.clear()

    def refresh(self) -> None:
        assert self.session.prepared is not None
        self._typing.stop()
        self.unprepared.setVisible(bool(divide_steps(self.session.steps)[1]))
        table = self.session.prepared.edited if self.unprepared.isChecked() else self.data
        self._bar = bar = self._bar and _found_again(self._bar, table)
        query = self.query.text().strip()

        def find(context: Context) -> tuple[_Listing, InputError | None]:
            wanted, problem = rows_meeting(table, bar) if bar else np.ones(len(table), bool), None
            formula = formula_of(bar) if bar else ""
            try:
                if query:
                    found, is_formula = find_rows(table, query, context)
                    wanted, formula = wanted & found, query if is_formula and not bar else ""
            except InputError as error:
                problem = error
            # Rows that were taken from another table are copied here, not while painting.
            map_blocks(
                lambda block: [table.columns[i] for i in block], range(len(table.attributes)), len(table), context
            )
            return _Listing(table, np.flatnonzero(wanted), formula), problem

        self.lane.start(find, lambda found: self._show(*found))

    def _show(self, listing: _Listing, problem: InputError | None) -> None:
        assert self.session.prepared is not None
        table, rows, _ = self._listing = listing
        self.model.editable = table is self.session.prepared.edited
        self.table.list_rows(table, rows, words_column(table, rows))
        self.problem.setText(str(problem or ""))
        self.problem.setVisible(problem is not None)
        metrics, bar_text = self.fontMetrics(), self._bar.text() if self._bar else ""
        shown = metrics.elidedText(bar_text, Qt.TextElideMode.ElideMiddle, 20 * metrics.height())
        self.bar_button.setText(literal(shown))
        self.bar_button.setVisible(self._bar is not None)
        count = counted(len(table), "row") if len(rows) == len(table) else f"{len(rows):,} of {len(table):,} rows"
        advice = "Double-click a cell to edit it." if self.model.editable else "To edit, tick the box above."
        self.status.setText(f"{count} · {advice}")
        for control in (self.keep_button, self.remove_button):
            control.setVisible(0 < len(rows) < len(table))

    def _pick_listed(self, action: str) -> None:
        assert self._listing is not None
        table, rows, formula = self._listing
        self._forget_search()
        if formula:
            # A condition is in the units of the table that it was tried on, so it goes where that table is.
            self.session.add_steps([FILTERS[f"{action}-rows"].spec(condition=formula)], self.model.editable)
        else:
            pick_rows(self.session, table.row_numbers[rows], action, self._picking)

    def _pick_selected(self, action: str) -> None:
        if self.model.table is not None and len(lines := selected_lines(self.table)):
            pick_rows(
                self.session,
                self.model.table.row_numbers[self.model.rows[self.model.order[lines]]],
                action,
                self._picking,
            )


def _found_again(condition: Condition, table: Dataset) -> Condition | None:
    """The condition for a table that may have changed, if its attribute has not."""
    attributes = attributes_and_words(table)
    if condition.attribute not in attributes:
        return None
    return replace(condition, index=attributes.index(condition.attribute))
