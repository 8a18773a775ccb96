"""Named shares of a whole, each with a bar."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from workbench.engine.wording import percent_text
from workbench.gui.appearance import theme
from workbench.gui.widgets.tables import Field, Index, RecordTable
from workbench.style import class_colour


class Share(NamedTuple):
    name: str
    share: float
    # Its place among the classes or the attributes.
    place: int


def largest_first(names: Sequence[str], amounts: np.ndarray) -> list[Share]:
    """Those above nothing."""
    places, total = np.argsort(-amounts, kind="stable")[: np.count_nonzero(amounts > 0)].tolist(), amounts.sum()
    return [Share(names[place], float(amounts[place] / total), place) for place in places]


class _Bars(QStyledItemDelegate):
    def __init__(self, table: RecordTable, of_classes: bool) -> None:
        super().__init__(table)
        self._records, self._of_classes = table.records, of_classes

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(8 * option.fontMetrics.height(), option.fontMetrics.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        record, line = self._records.records[index.row()], option.fontMetrics.height()
        room = option.rect.width() - option.fontMetrics.horizontalAdvance("100.0%") - line
        bar = QRectF(option.rect.left() + 3, option.rect.center().y() - 0.25 * line, room, 0.6 * line)
        painter.fillRect(bar, QColor(theme().window))
        bar.setWidth(max(room * record.share, 1))
        painter.fillRect(bar, QColor(class_colour(record.place) if self._of_classes else theme().accent))


class ShareTable(RecordTable):
    def __init__(self, name: str, titles: tuple[str, str], of_classes: bool, tip: str = "") -> None:
        fields = Field(titles[0], attrgetter("name")), Field(titles[1], attrgetter("share"), percent_text, tip)
        super().__init__(name, fields)
        self.setItemDelegateForColumn(1, _Bars(self, of_classes))
