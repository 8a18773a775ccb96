"""A column of a table with a bar behind each number."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from workbench.gui.appearance import theme
from workbench.gui.widgets.tables import Index, RecordTable

_MARGIN = 3
_OPACITY = 0.35


class Bars(QStyledItemDelegate):
    """With negative numbers, the bars start in the middle."""

    def __init__(self, table: RecordTable, column: int, letters: int = 18) -> None:
        super().__init__(table)
        self._records, self._letters = table.records, letters
        self.largest, self.signed = 1.0, False
        table.setItemDelegateForColumn(column, self)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        bar = QSize(self._letters * option.fontMetrics.averageCharWidth(), 0)
        return super().sizeHint(option, index).expandedTo(bar)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        value = self._records.fields[index.column()].value(self._records.records[index.row()])
        if value != value:
            return
        inset = option.rect.height() / 8
        area = QRectF(option.rect).adjusted(_MARGIN, inset, -_MARGIN, -inset)
        start = area.center().x() if self.signed else area.left()
        length = (area.right() - start) * value / (self.largest or 1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setOpacity(_OPACITY)
        painter.setBrush(QColor(theme().accent if value >= 0 else theme().bad))
        painter.drawRoundedRect(QRectF(start, area.top(), length, area.height()).normalized(), 2, 2)
        if self.signed:
            painter.fillRect(QRectF(start - 0.5, option.rect.top(), 1, option.rect.height()), QColor(theme().border))
        painter.restore()
