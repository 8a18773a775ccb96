"""A chart in which places can be chosen, by the mouse or by keys."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from workbench.gui.appearance import theme
from workbench.gui.widgets.chart import ChartView

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


def has_shift(event: QKeyEvent | QMouseEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


class PointedChart(ChartView):
    """The arrow keys move a cross over a grid on the first axes, and Enter clicks there."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setAccessibleDescription("The arrow keys move a cross, and Enter clicks there.")
        self.steps = 25
        self.cell = (12, 12)

    def set_steps(self, steps: int) -> None:
        """For a chart that is itself a grid."""
        if steps != self.steps:
            self.steps, self.cell = steps, (0, steps - 1)

    def place_in_grid(self, across: float, up: float) -> QPointF:
        assert self.figure is not None
        x, y = self.figure.axes[0].transAxes.transform((across / self.steps, up / self.steps))
        return QPointF(x / self.image.width() * self.width(), (1 - y / self.image.height()) * self.height())

    @property
    def cross(self) -> QPointF:
        return self.place_in_grid(self.cell[0] + 0.5, self.cell[1] + 0.5)

    def enter_at(self, place: QPointF, with_shift: bool) -> None:
        self.clicked_at.emit(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.figure and event.key() in ARROWS:
            across, up = (
                min(max(a + b, 0), self.steps - 1) for a, b in zip(self.cell, ARROWS[event.key()], strict=True)
            )
            self.cell = across, up
            self.update()
        elif self.figure and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.enter_at(self.cross, has_shift(event))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus() and self.figure:
            arm, middle = self.fontMetrics().height() / 2, self.cross
            lines = [QLineF(middle - reach, middle + reach) for reach in (QPointF(arm, 0), QPointF(0, arm))]
            with QPainter(self) as painter:
                for colour, width in ((theme().surface, arm / 2.5), (theme().text, arm / 6)):
                    painter.setPen(QPen(QColor(colour), width))
                    painter.drawLines(lines)
