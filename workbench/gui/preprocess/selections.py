"""Selecting in tables of any length."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel
from PySide6.QtWidgets import QTableView


def selected_lines(view: QTableView) -> np.ndarray:
    """Read from the selection's ranges, since Qt's own lists visit every cell."""
    chosen, selection = np.zeros(view.model().rowCount(), bool), view.selectionModel().selection()
    for place in range(selection.count()):
        chosen[selection.at(place).top() : selection.at(place).bottom() + 1] = True
    return np.flatnonzero(chosen)


def hide_selection_from_headers(view: QTableView) -> None:
    """A header asks whether its whole column is selected each time it paints, which also visits every cell."""
    for header in (view.horizontalHeader(), view.verticalHeader()):
        header.setSelectionModel(QItemSelectionModel(view.model(), view))
