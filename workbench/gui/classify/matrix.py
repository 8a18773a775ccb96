"""The confusion matrix as a heat map with totals."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from workbench.engine.wording import count_text, counted, percent_text
from workbench.gui.appearance import theme
from workbench.gui.widgets.basics import plain_tip
from workbench.gui.widgets.pictures import offer_as_picture
from workbench.gui.widgets.tables import RIGHT, ROOT, Index, Role, TableView
from workbench.style import blend

_LONGEST_HEADING = 18
# With more classes, cells are small and have no room for their outcome.
_MOST_ROOMY_CLASSES = 4
# With more, the matrix is drawn small, so that it can be seen whole.
_MOST_PLAIN_CLASSES = 12
_OUTCOMES = {"TP": "true positive", "FN": "false negative", "FP": "false positive", "TN": "true negative"}


def _outcome(actual: int, predicted: int, positive: int) -> str:
    return ("T" if (actual == positive) == (predicted == positive) else "F") + ("P" if predicted == positive else "N")


class _MatrixModel(QAbstractTableModel):
    classes: tuple[str, ...] = ()
    # With a last line and column of totals.
    cells = np.zeros((0, 0))
    positive: int | None = None
    as_shares = False
    # The outcomes to light, and the class that is positive for them.
    lit: tuple[tuple[str, ...], int] = ((), 0)

    @property
    def is_dense(self) -> bool:
        return len(self.classes) > _MOST_PLAIN_CLASSES

    def font(self, bold: bool = False) -> QFont:
        font = QFont()
        font.setPointSizeF(font.pointSizeF() * (0.75 if self.is_dense else 1))
        font.setBold(bold)
        return font

    def set_matrix(self, classes: tuple[str, ...], confusion: np.ndarray) -> None:
        self.beginResetModel()
        with_totals = np.column_stack([confusion, confusion.sum(axis=1)])
        self.classes, self.cells = classes, np.vstack([with_totals, with_totals.sum(axis=0)])
        self._has_long_names = any(len(name) > 2 for name in classes)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.rowCount(parent)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        actual, predicted = index.row(), index.column()
        count, is_total = self.cells[actual, predicted], len(self.classes) in (actual, predicted)
        share = count / self.cells[actual, -1] if count else 0.0
        outcomes, lit_class = self.lit
        is_dimmed = bool(outcomes) and (is_total or _outcome(actual, predicted, lit_class) not in outcomes)
        if role == Role.DisplayRole:
            if self.as_shares and not is_total:
                digits = int(len(self.classes) <= _MOST_ROOMY_CLASSES)
                return percent_text(share if self.cells[actual, -1] else np.nan, digits)
            return count_text(count)
        if role == Role.FontRole:
            return self.font(bold=actual == predicted and not is_total)
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == Role.ForegroundRole:
            is_faint = is_dimmed or not (count or is_total or outcomes)
            return QColor(
                blend(theme().surface, theme().muted, 0.6) if is_faint else theme().muted if is_total else theme().text
            )
        if is_total:
            return None
        if role == Role.BackgroundRole and outcomes:
            return None if is_dimmed else QColor(blend(theme().surface, theme().accent, 0.35))
        if role == Role.BackgroundRole and count:
            colour = theme().good if actual == predicted else theme().bad
            return QColor(blend(theme().surface, colour, 0.1 + 0.45 * share**0.7))
        if role == Role.ToolTipRole:
            verdict = "rightly" if actual == predicted else "wrongly"
            outcome = "" if self.positive is None else f": {_OUTCOMES[_outcome(actual, predicted, self.positive)]}"
            return plain_tip(
                f"{counted(count, 'row')} of “{self.classes[actual]}” ({percent_text(share)} of them) "
                f"{verdict} predicted as “{self.classes[predicted]}”{outcome}"
            )
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        name, is_actual = (*self.classes, "Total")[section], orientation == Qt.Orientation.Vertical
        if role == Role.FontRole:
            return self.font()
        if role == Role.DisplayRole:
            # A narrow column has room for a number alone.
            if self.is_dense and section < len(self.classes) and self._has_long_names:
                return f"{name}  {section + 1}" if is_actual else str(section + 1)
            return name
        if role == Role.ToolTipRole and section < len(self.classes):
            return plain_tip(f"Rows that really are “{name}”" if is_actual else f"Rows predicted as “{name}”")
        return RIGHT if role == Role.TextAlignmentRole and is_actual else None


class MatrixView(TableView):
    """A row for each actual class and a column for each predicted one."""

    # An actual class and a predicted one.
    cell_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__("Confusion matrix")
        self.matrix = _MatrixModel(self)
        self.setModel(self.matrix)
        self.verticalHeader().show()
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
            header.setMinimumSectionSize(1)
        offer_as_picture(self, "confusion matrix")
        self.setSelectionMode(TableView.SelectionMode.ContiguousSelection)
        self.clicked.connect(self._announce)
        self.activated.connect(self._announce)

    def show_matrix(self, classes: tuple[str, ...], confusion: np.ndarray) -> None:
        was_dense = self.matrix.is_dense
        # The header would keep the wide column where the last matrix had its totals.
        self.horizontalHeader().resizeSection(len(self.matrix.classes), self.horizontalHeader().defaultSectionSize())
        self.matrix.set_matrix(classes, confusion)
        if self.matrix.is_dense != was_dense:
            self.setStyleSheet("" if was_dense else "QTableView::item, QHeaderView::section { padding: 0; }")
            self.setTextElideMode(Qt.TextElideMode.ElideRight if was_dense else Qt.TextElideMode.ElideNone)
        self._size_cells()
        self.updateGeometry()

    def show_positive(self, positive: int | None) -> None:
        self.matrix.positive = positive
        self.viewport().update()

    def show_shares(self, as_shares: bool) -> None:
        self.matrix.as_shares = as_shares
        self._size_cells()
        self.viewport().update()

    def light(self, outcomes: tuple[str, ...], positive: int | None = None) -> None:
        """Pick out cells such as "TP" and "FP", for the positive class unless another is given."""
        self.matrix.lit = outcomes, (self.matrix.positive or 0) if positive is None else positive
        self.viewport().update()

    def outcome(self, actual: int, predicted: int) -> str:
        """What a cell is labelled."""
        positive = self.matrix.positive
        is_roomy = len(self.matrix.classes) <= _MOST_ROOMY_CLASSES
        return _outcome(actual, predicted, positive) if positive is not None and is_roomy else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.outcome(0, 0):
            font = self.font()
            font.setPointSizeF(0.75 * font.pointSizeF())
            with QPainter(self.viewport()) as painter:
                painter.setFont(font)
                painter.setPen(QColor(theme().text))
                for cell in np.ndindex(self.matrix.cells[:-1, :-1].shape):
                    corner = self.visualRect(self.matrix.index(*cell)).adjusted(4, 1, 0, 0)
                    painter.drawText(corner, Qt.AlignmentFlag.AlignTop, self.outcome(*cell))

    def _announce(self, index: Index) -> None:
        if len(self.matrix.classes) not in (cell := (index.row(), index.column())):
            self.cell_chosen.emit(cell)

    def _cell_height(self) -> int:
        if self.matrix.is_dense:
            return QFontMetrics(self.matrix.font()).height()
        return round(self.fontMetrics().height() * (2.1 if len(self.matrix.classes) <= _MOST_ROOMY_CLASSES else 1.35))

    def _size_cells(self) -> None:
        metrics, size = QFontMetrics(self.matrix.font()), len(self.matrix.cells)
        if size:
            self.verticalHeader().setMaximumWidth(_LONGEST_HEADING * metrics.averageCharWidth())
            self.verticalHeader().setDefaultSectionSize(self._cell_height())
            longest = count_text(self.matrix.cells[-1, :-1].max()), "100%" if self.matrix.as_shares else ""
            narrowest = max(map(metrics.horizontalAdvance, longest)) + (2 if self.matrix.is_dense else 16)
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
