"""Every attribute's histogram at once. Only those in sight are counted and painted."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip, QWidget

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.summary import Histogram, histogram, value_text
from workbench.engine.wording import counted
from workbench.gui.appearance import theme
from workbench.gui.jobs import Lane
from workbench.gui.preprocess.attribute_lines import Line
from workbench.gui.widgets.basics import card, column, plain_tip
from workbench.gui.widgets.histogram import bar_text, bar_under, class_names, paint_bars
from workbench.gui.widgets.legend import Legend
from workbench.gui.widgets.pictures import offer_as_picture
from workbench.gui.widgets.tables import LEFT, RIGHT

_CENTRED = Qt.AlignmentFlag.AlignCenter
# A batch counts about this many cells, so that the tiles of a long table appear one by one.
_CELLS_A_BATCH = 1_000_000


class HistogramGrid(QAbstractScrollArea):
    # A Line.
    attribute_chosen = Signal(object)
    # A Condition.
    bar_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Line] = ()
        self.histograms: dict[int, Histogram] = {}
        # The place of the tile that the keys act on.
        self.current = 0
        self._data: Dataset | None = None
        self._counting = Lane(self)
        self.setFrameShape(self.Shape.NoFrame)
        self.setAccessibleName("Histograms of all attributes")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setMouseTracking(True)
        offer_as_picture(self, "histograms")

    def show_lines(self, data: Dataset, lines: Sequence[Line]) -> None:
        if data is not self._data:
            self._counting.stop()
            self.histograms = {}
        self._data, self.lines, self.current = data, lines, max(0, min(self.current, len(lines) - 1))
        self._fit_scroll_bar()
        self.viewport().update()

    def _layout(self) -> tuple[int, float, float]:
        """The tiles a line, and their width and height. A few attributes get larger ones."""
        text, room = self.fontMetrics().height(), self.viewport().size()
        across = max(1, min(room.width() // (10 * text), math.ceil(math.sqrt(len(self.lines)))))
        width = room.width() / across
        filling = room.height() // max(1, math.ceil(len(self.lines) / across))
        return across, width, max(7 * text, min(filling, width))

    def _fit_scroll_bar(self) -> None:
        across, _, height = self._layout()
        bar, room = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, round(math.ceil(len(self.lines) / across) * height) - room))
        bar.setPageStep(room)
        bar.setSingleStep(round(height / 4))

    def tile(self, place: int) -> QRectF:
        across, width, height = self._layout()
        down, along = divmod(place, across)
        top = down * height - self.verticalScrollBar().value()
        return QRectF(along * width, top, width, height).adjusted(9, 5, -9, -7)

    def plot_area(self, place: int) -> QRectF:
        text = self.fontMetrics().height()
        return self.tile(place).adjusted(0, 1.3 * text, 0, -1.1 * text)

    def _places_in_sight(self) -> range:
        (across, _, height), top = self._layout(), self.verticalScrollBar().value()
        last = math.ceil((top + self.viewport().height()) / height) * across
        return range(int(top // height) * across, min(last, len(self.lines)))

    def _under(self, point: QPointF) -> tuple[Line | None, int | None]:
        """The attribute and the bar at a point. A low bar can be hit a little above its top."""
        place = next((place for place in self._places_in_sight() if self.tile(place).contains(point)), None)
        if place is None:
            return None, None
        line, area = self.lines[place], self.plot_area(place)
        bars = self.histograms.get(line.index)
        if bars is None or not area.contains(point) or (bar := bar_under(point.x(), area, bars)) is None:
            return line, None
        totals = bars.counts.sum(axis=1)
        is_hit = totals[bar] and area.bottom() - point.y() <= area.height() * totals[bar] / totals.max() + 6
        return line, bar if is_hit else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if (places := self._places_in_sight()) and self.current not in places:
            self.current = places[0]
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        (across, _, height), key, count = self._layout(), Qt.Key, len(self.lines)
        page = across * max(1, int(self.viewport().height() // height))
        moves: dict[int, int] = {key.Key_Right: 1, key.Key_Down: across, key.Key_PageDown: page, key.Key_End: count}
        moves |= {key.Key_Left: -1, key.Key_Up: -across, key.Key_PageUp: -page, key.Key_Home: -count}
        if count and event.key() in moves:
            self._move_to(max(0, min(self.current + moves[event.key()], count - 1)))
        elif count and event.key() in (key.Key_Return, key.Key_Enter, key.Key_Space):
            self.attribute_chosen.emit(self.lines[self.current])
        else:
            super().keyPressEvent(event)

    def _move_to(self, place: int) -> None:
        (across, _, height), bar = self._layout(), self.verticalScrollBar()
        top = place // across * height
        bar.setValue(round(min(top, max(bar.value(), top + height - self.viewport().height()))))
        self.current = place
        self.setAccessibleDescription(f"{self.lines[place].attribute.name}. Press Enter for a closer look.")
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        line, _ = self._under(event.position())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if line else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        line, bar = self._under(event.position())
        if line is None or event.button() != Qt.MouseButton.LeftButton:
            return
        if bar is None:
            self.attribute_chosen.emit(line)
        else:
            self.bar_chosen.emit(self.histograms[line.index].conditions[bar])

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self._data):
            return super().viewportEvent(event)
        (line, bar), text = self._under(QPointF(event.pos())), ""
        if line and bar is not None:
            text = f"{bar_text(self.histograms[line.index], bar, class_names(self._data))}\nClick to see these rows."
        elif line:
            text = f"{line.attribute.name}\n{line.type_text}\nClick for a closer look."
        QToolTip.showText(event.globalPos(), plain_tip(text), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(theme().surface))
            for place in self._places_in_sight():
                self._paint_tile(painter, place)
            if self.lines and self.hasFocus():
                painter.setPen(QPen(QColor(theme().accent), 2))
                painter.drawRoundedRect(self.tile(self.current).adjusted(-4, -2, 4, 2), 4, 4)
            if not self.lines:
                painter.setPen(QColor(theme().muted))
                painter.drawText(self.viewport().rect(), _CENTRED, "No attribute matches the search.")
        self._count_more()

    def _paint_tile(self, painter: QPainter, place: int) -> None:
        line, tile, area = self.lines[place], self.tile(place), self.plot_area(place)
        metrics, bars = self.fontMetrics(), self.histograms.get(line.index)

        def write(text: str, left: float, top: float, width: float, alignment: Qt.AlignmentFlag) -> None:
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, round(width))
            painter.drawText(QRectF(left, top, width, metrics.height()), alignment | Qt.TextFlag.TextSingleLine, shown)

        remark = "class" if line.is_class else "ignored" if line.is_unused else "word" if line.is_word else ""
        painter.setPen(QColor(theme().text))
        write(line.attribute.name, tile.left(), tile.top(), tile.width() - metrics.horizontalAdvance(remark) - 4, LEFT)
        painter.setPen(QColor(theme().border))
        painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()))
        painter.setPen(QColor(theme().muted))
        write(remark, tile.left(), tile.top(), tile.width(), RIGHT)
        if line.attribute.kind is Kind.TEXT or not line.distinct:
            text = counted(line.distinct, "different text") if line.distinct else "no values"
            write(text, area.left(), area.center().y() - metrics.height() / 2, area.width(), _CENTRED)
            return
        if bars is None:
            return
        painter.setOpacity(0.4 if line.is_unused else 1)
        paint_bars(painter, area, bars)
        painter.setOpacity(1)
        under, slot = area.bottom() + 2, area.width() / len(bars.labels)
        if bars.edges is not None:
            write(value_text(line.attribute, bars.edges[0]), area.left(), under, area.width() / 2, LEFT)
            write(value_text(line.attribute, bars.edges[-1]), area.center().x(), under, area.width() / 2, RIGHT)
        elif slot > min(2.5 * metrics.height(), max(map(metrics.horizontalAdvance, bars.labels)) + 4):
            for bar, name in enumerate(bars.labels):
                write(name, area.left() + bar * slot + 1, under, slot - 2, _CENTRED)
        else:
            write(counted(len(line.attribute.values), "value"), area.left(), under, area.width(), _CENTRED)

    def _count_more(self) -> None:
        """Each batch ends in a repaint, which asks for the next."""
        data, lines = self._data, (self.lines[place] for place in self._places_in_sight())
        due = [line.index for line in lines if line.attribute.kind is not Kind.TEXT]
        due = [index for index in due if index not in self.histograms]
        if data is None or not due or self._counting.busy:
            return

        def count(_: Context) -> dict[int, Histogram]:
            return {index: histogram(data, index) for index in due[: max(1, _CELLS_A_BATCH // len(data))]}

        def show(found: dict[int, Histogram]) -> None:
            self.histograms |= found
            self.viewport().update()

        self._counting.start(count, show)


class HistogramsPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.legend, self.grid = Legend(), HistogramGrid()
        column(card(column(self.legend), (self.grid, 1)), on=self)

    def show_lines(self, data: Dataset | None, lines: Sequence[Line]) -> None:
        if data is not None:
            self.legend.set_classes(class_names(data))
            self.grid.show_lines(data, lines)
