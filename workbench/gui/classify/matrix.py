"""The confusion matrix as a heat map with totals."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QSize, Qt
from PySide6.QtGui import QColor, QFont, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from workbench.engine.wording import count_text, counted, percent_text
from workbench.gui.appearance import theme
from workbench.gui.widgets.basics import plain_tip
from workbench.gui.widgets.pictures import offer_as_picture
from workbench.gui.widgets.tables import RIGHT, ROOT, Index, Role, TableView
from workbench.style import blend

_LONGEST_HEADING = 18


class _MatrixModel(QAbstractTableModel):
    classes: tuple[str, ...] = ()
    # With a last line and column of totals.
    cells = np.zeros((0, 0))

    def set_matrix(self, classes: tuple[str, ...], confusion: np.ndarray) -> None:
        self.beginResetModel()
        with_totals = np.column_stack([confusion, confusion.sum(axis=1)])
        self.classes, self.cells = classes, np.vstack([with_totals, with_totals.sum(axis=0)])
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.rowCount(parent)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        actual, predicted = index.row(), index.column()
        count, is_total = self.cells[actual, predicted], len(self.classes) in (actual, predicted)
        if role == Role.DisplayRole:
            return count_text(count)
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == Role.ForegroundRole:
            return QColor(theme().muted if is_total or not count else theme().text)
        if is_total:
            return None
        share = count / self.cells[actual, -1] if count else 0.0
        if role == Role.BackgroundRole and count:
            colour = theme().good if actual == predicted else theme().bad
            return QColor(blend(theme().surface, colour, 0.1 + 0.45 * share**0.7))
        if role == Role.FontRole and actual == predicted:
            bold = QFont()
            bold.setBold(True)
            return bold
        if role == Role.ToolTipRole:
            verdict = "rightly" if actual == predicted else "wrongly"
            return plain_tip(
                f"{counted(count, 'row')} of “{self.classes[actual]}” ({percent_text(share)} of them) "
                f"{verdict} predicted as “{self.classes[predicted]}”"
            )
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        name, is_actual = (*self.classes, "Total")[section], orientation == Qt.Orientation.Vertical
        if role == Role.DisplayRole:
            return name
        if role == Role.ToolTipRole and section < len(self.classes):
            return plain_tip(f"Rows that really are “{name}”" if is_actual else f"Rows predicted as “{name}”")
        return RIGHT if role == Role.TextAlignmentRole and is_actual else None


class MatrixView(TableView):
    """A row for each actual class and a column for each predicted one."""

    def __init__(self) -> None:
        super().__init__("Confusion matrix")
        self.matrix = _MatrixModel(self)
        self.setModel(self.matrix)
        self.verticalHeader().show()
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
            header.setMinimumSectionSize(1)
        offer_as_picture(self, "confusion matrix")

    def show_matrix(self, classes: tuple[str, ...], confusion: np.ndarray) -> None:
        self.matrix.set_matrix(classes, confusion)
        self._size_cells()
        self.updateGeometry()

    def _cell_height(self) -> int:
        return round(self.fontMetrics().height() * (2.1 if len(self.matrix.classes) <= 4 else 1.35))

    def _size_cells(self) -> None:
        metrics, size = self.fontMetrics(), len(self.matrix.cells)
        if size:
            self.verticalHeader().setMaximumWidth(_LONGEST_HEADING * metrics.averageCharWidth())
            self.verticalHeader().setDefaultSectionSize(self._cell_height())
            narrowest = metrics.horizontalAdvance(count_text(self.matrix.cells[-1, :-1].max()) + "0") + 8
            total = max(metrics.horizontalAdvance(t) for t in ("Total", count_text(self.matrix.cells[-1, -1]))) + 16
            width = max(
                narrowest, min(self.viewport().width() // size, (self.viewport().width() - total) // (size - 1))
            )
            self.horizontalHeader().setDefaultSectionSize(width)
            self.horizontalHeader().resizeSection(size - 1, max(width, total))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_cells()

    def sizeHint(self) -> QSize:
        return QSize(
            300, self.horizontalHeader().sizeHint().height() + len(self.matrix.cells) * self._cell_height() + 2
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(200, min(self.sizeHint().height(), 24 * self.fontMetrics().height()))
