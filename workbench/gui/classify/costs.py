"""A cost for each kind of error, to type in."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtWidgets import QHeaderView

from workbench.engine.evaluation.decisions import Costs
from workbench.engine.wording import number_text, shortened
from workbench.gui.widgets.basics import plain_tip
from workbench.gui.widgets.tables import ROOT, Index, Role, TableView

_MOST_STRETCHED = 6


class _CostsModel(QAbstractTableModel):
    classes: tuple[str, ...] = ()
    cells = np.zeros((0, 0))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.classes)

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.rowCount(parent)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        actual, predicted = index.row(), index.column()
        if role in (Role.DisplayRole, Role.EditRole):
            return number_text(self.cells[actual, predicted])
        if role == Role.ToolTipRole:
            return plain_tip(f"The cost of predicting “{self.classes[predicted]}” for a “{self.classes[actual]}”")
        return Qt.AlignmentFlag.AlignCenter if role == Role.TextAlignmentRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        try:
            cost = float(value)
        except ValueError:
            return False
        if math.isfinite(cost):
            self.cells[index.row(), index.column()] = cost
            self.dataChanged.emit(index, index)
        return math.isfinite(cost)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return shortened(self.classes[section], 18) if role == Role.DisplayRole else None


class CostsView(TableView):
    """A row for each actual class and a column for each predicted one."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__("Costs")
        self._model = _CostsModel(self)
        self.setModel(self._model)
        self.setShowGrid(True)
        self.setEditTriggers(TableView.EditTrigger.AllEditTriggers)
        self.verticalHeader().show()
        self._model.dataChanged.connect(self.edited)

    def costs(self) -> Costs:
        cells = self._model.cells
        are_typed = not np.array_equal(cells, 1 - np.eye(len(cells)))
        return Costs(tuple(map(tuple, cells.tolist())), saw_test_rows=are_typed)

    def show_costs(self, classes: tuple[str, ...], costs: Costs | None) -> None:
        """Without costs, those last typed for the same classes stay, or else every error costs 1."""
        if classes == self._model.classes and (costs is None or costs.cells == self.costs().cells):
            return
        self._model.beginResetModel()
        self._model.classes = classes
        self._model.cells = np.array(costs.cells, float) if costs else 1 - np.eye(len(classes))
        self._model.endResetModel()
        modes = QHeaderView.ResizeMode
        self.horizontalHeader().setSectionResizeMode(modes.Stretch if len(classes) <= _MOST_STRETCHED else modes.Fixed)
        self.fit_height(_MOST_STRETCHED)
