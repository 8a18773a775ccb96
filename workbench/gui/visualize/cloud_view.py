"""A scatter plot's mouse and keys: outlining, moving, zooming and pointing."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from workbench.engine.data.dataset import Dataset
from workbench.engine.views.clouds import Sight
from workbench.engine.wording import shortened
from workbench.gui.appearance import theme
from workbench.gui.widgets.basics import plain_tip
from workbench.gui.widgets.pointed_chart import ARROWS, PointedChart, has_shift

BOX, LASSO, MOVE = "Box", "Lasso", "Move"
ZOOM_STEP = 1.5
_REACH_PIXELS = 8
_MOST_VALUES = 14
_ZOOM_KEYS: dict[int, float] = {
    Qt.Key.Key_Plus: 1 / ZOOM_STEP,
    Qt.Key.Key_Equal: 1 / ZOOM_STEP,
    Qt.Key.Key_Minus: ZOOM_STEP,
}


def _corners(one: QPointF, opposite: QPointF) -> list[QPointF]:
    box = QRectF(one, opposite)
    return [box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()]


class CloudView(PointedChart):
    # The corners in the plot's units, and whether to add to the selection.
    outlined = Signal(object, bool)
    # A row or None, and whether to add it.
    row_clicked = Signal(object, bool)
    moved = Signal(float, float)
    # A factor for the view's width, and the place that stays put.
    zoom_asked = Signal(float, object)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.sight: Sight | None = None
        # The same rows as the cloud's, with the values to tell of.
        self.table: Dataset | None = None
        self._path: list[QPointF] = []
        # The cell at which Shift and the arrow keys began a box.
        self._anchor: tuple[int, int] | None = None
        self.set_tool(BOX)

    def set_tool(self, tool: str) -> None:
        self._tool = tool
        self.setCursor(Qt.CursorShape.OpenHandCursor if tool == MOVE else Qt.CursorShape.CrossCursor)

    def _in_units(self, places: list[QPointF]) -> np.ndarray:
        assert self.figure is not None
        return self.figure.axes[0].transData.inverted().transform([self.pixel_of(place) for place in places])

    def _row_at(self, place: QPointF, reach: float = _REACH_PIXELS) -> int | None:
        if not (self.sight and self.figure):
            return None
        here, beside = self._in_units([place, place + QPointF(reach, -reach)])
        return self.sight.row_near(here[0], here[1], tuple(beside - here))

    def _outline(self) -> list[QPointF]:
        if self._tool == LASSO:
            return self._path
        return _corners(self._path[0], self._path[-1])

    def _keyed_outline(self, anchor: tuple[int, int]) -> list[QPointF]:
        low, high = np.minimum(anchor, self.cell), np.maximum(anchor, self.cell) + 1
        return _corners(self.place_in_grid(*low), self.place_in_grid(*high))

    def enter_at(self, place: QPointF, with_shift: bool) -> None:
        self.row_clicked.emit(self._row_at(place, self.width() / self.steps), with_shift)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before, is_arrow = self.cell, event.key() in ARROWS
        if self.figure and event.key() in _ZOOM_KEYS:
            self._anchor = None
            self.zoom_asked.emit(_ZOOM_KEYS[event.key()], tuple(self._in_units([self.cross])[0]))
            return
        super().keyPressEvent(event)
        if not (self.figure and is_arrow):
            return
        self._anchor = (self._anchor or before) if has_shift(event) else None
        if self._anchor:
            self.outlined.emit(self._in_units(self._keyed_outline(self._anchor)), False)
        elif self.cell == before:
            # The cross is at the edge, and pushes the view along.
            start, end = self._in_units([self.place_in_grid(0, 0), self.place_in_grid(*ARROWS[event.key()])])
            self.moved.emit(*(end - start))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._path = [event.position()] if event.button() == Qt.MouseButton.LeftButton else []

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._path:
            self._path.append(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._path and self.figure:
            self._path.append(event.position())
            adds = has_shift(event)
            if (
                max((place - self._path[0]).manhattanLength() for place in self._path)
                < QApplication.startDragDistance()
            ):
                self.row_clicked.emit(self._row_at(event.position()), adds)
            elif self._tool == MOVE:
                start, end = self._in_units([self._path[0], self._path[-1]])
                self.moved.emit(*(start - end))
            else:
                self.outlined.emit(self._in_units(self._outline()), adds)
        self._path = []
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.figure and event.angleDelta().y():
            self.zoom_asked.emit(0.8 ** (event.angleDelta().y() / 120), tuple(self._in_units([event.position()])[0]))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            row = self._row_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), "" if row is None else plain_tip(self._row_text(row)), self)
            return True
        return super().event(event)

    def _row_text(self, row: int) -> str:
        """The class and the plotted attributes come first."""
        assert self.table is not None and self.sight is not None
        table, plotted = self.table, {self.sight.cloud.x.attribute.name, self.sight.cloud.y.attribute.name}
        names = [attribute.name for attribute in table.attributes]
        order = sorted(range(len(names)), key=lambda i: (i != table.class_index, names[i] not in plotted))
        cells = ((names[i], table.cell_text(row, i)) for i in order[:_MOST_VALUES])
        lines = [f"{shortened(name, 30)}: {'missing' if text is None else shortened(text, 40)}" for name, text in cells]
        more = [f"and {len(names) - len(lines):,} more"] * (len(names) > len(lines))
        return "\n".join([f"Row {table.row_numbers[row]}", *lines, *more])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.figure is None:
            return
        if len(self._path) > 1 and self._tool == MOVE:
            self._paint_shifted(self._path[-1] - self._path[0])
        elif len(self._path) > 1:
            self._paint_outline(self._outline())
        elif self._anchor and self.hasFocus():
            self._paint_outline(self._keyed_outline(self._anchor))

    def _paint_shifted(self, shift: QPointF) -> None:
        frame = QRectF(self.place_in_grid(0, self.steps), self.place_in_grid(self.steps, 0))
        with QPainter(self) as painter:
            painter.fillRect(frame, QColor(theme().surface))
            painter.setClipRect(frame & frame.translated(shift))
            painter.drawImage(QRectF(self.rect()).translated(shift), self.image)

    def _paint_outline(self, corners: list[QPointF]) -> None:
        tint = QColor(theme().accent)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(tint, 1.5))
            tint.setAlpha(30)
            painter.setBrush(tint)
            painter.drawPolygon(QPolygonF(corners))
