"""A column of a table drawn as bars."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workbench.gui.appearance import theme
from workbench.gui.widgets.tables import Index, RecordTable

_MARGIN = 8


class Bars(QStyledItemDelegate):
    """Draws a field's numbers, which still sort and copy as numbers. With negative ones, bars start in the middle."""

    def __init__(self, table: RecordTable, column: int, letters: int = 18) -> None:
        super().__init__(table)
        self._records, self._letters = table.records, letters
        self.largest, self.signed = 1.0, False
        table.setItemDelegateForColumn(column, self)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(self._letters * option.fontMetrics.averageCharWidth(), option.fontMetrics.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        option.widget.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, option.widget)
        value = self._records.fields[index.column()].value(self._records.records[index.row()])
        if value != value:
            return
        inset = option.rect.height() / 4
        area = QRectF(option.rect).adjusted(_MARGIN, inset, -_MARGIN, -inset)
        start = area.center().x() if self.signed else area.left()
        length = (area.right() - start) * value / (self.largest or 1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme().accent if value >= 0 else theme().bad))
        painter.drawRoundedRect(QRectF(start, area.top(), length, area.height()).normalized(), 2, 2)
        if self.signed:
            painter.fillRect(QRectF(start - 0.5, option.rect.top(), 1, option.rect.height()), QColor(theme().border))
        painter.restore()
