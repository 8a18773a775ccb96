"""The rows that are selected in a plot, to list, keep or remove."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.wording import counted
from workbench.gui.jobs import Lane
from workbench.gui.preprocess.row_picking import pick_rows
from workbench.gui.session import Session
from workbench.gui.widgets.basics import ElidedLabel, button, card, column, row, tool_button
from workbench.gui.widgets.rows import RowsView


class SelectedRows(QWidget):
    cleared = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._picking = session, Lane(self)
        # Positions in the session's table.
        self.rows = np.zeros(0, int)
        self.count, self.table = ElidedLabel(look="heading"), RowsView("Selected rows")
        self.keep = button("&Keep only these", lambda: self._pick("keep"), tip="Adds a step, which Undo takes back.")
        self.remove = button("&Remove these", lambda: self._pick("remove"), tip="Adds a step, which Undo takes back.")
        close = tool_button("close", "Select nothing", self.cleared.emit)
        column(card(row((self.count, 1), close), (self.table, 1), self.keep, self.remove), on=self)
        self.hide()

    def show_rows(self, rows: np.ndarray) -> None:
        self.rows = rows
        self.setVisible(len(rows) > 0)
        if len(rows) and self._session.data is not None:
            self.count.setText(f"{counted(len(rows), 'row')} selected")
            self.table.show_rows(self._session.data, rows)

    def _pick(self, action: str) -> None:
        assert self._session.data is not None
        pick_rows(self._session, self._session.data.row_numbers[self.rows], action, self._picking)
