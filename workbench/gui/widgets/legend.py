"""Which colour is which class."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.gui.appearance import theme
from workbench.style import class_colour

_MOST_CLASSES = 30
_MOST_LINES = 3


class Legend(QWidget):
    """Wraps onto a few lines."""

    def __init__(self) -> None:
        super().__init__()
        self.classes: Sequence[str] = ()
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_classes(self, classes: Sequence[str]) -> None:
        self.classes = classes
        self.setAccessibleName(f"Classes: {', '.join(classes[:_MOST_CLASSES])}")
        self.updateGeometry()
        self.update()

    def _entries(self, width: int) -> list[tuple[str, QRectF, str]]:
        """As many classes as fit, and then how many more there are."""
        metrics = self.fontMetrics()
        line = metrics.height()
        names = [metrics.elidedText(n, Qt.TextElideMode.ElideRight, 10 * line) for n in self.classes[:_MOST_CLASSES]]
        while True:
            more = len(self.classes) - len(names)
            entries, x, y = [], 0.0, 0.0
            for index, name in enumerate(names + [f"and {more:,} more"] * (more > 0)):
                needed = metrics.horizontalAdvance(name) + 1.8 * line
                if x and x + needed > width:
                    x, y = 0, y + line + 2
                entries.append((name, QRectF(x, y, needed, line), class_colour(index) if index < len(names) else ""))
                x += needed
            if y < _MOST_LINES * line:
                return entries
            names.pop()

    def heightForWidth(self, width: int) -> int:
        return max((round(box.bottom()) for _, box, _ in self._entries(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(theme().text))
            for name, box, colour in self._entries(self.width()):
                line = box.height()
                if colour:
                    swatch = QRectF(box.left(), box.top() + 0.18 * line, 0.65 * line, 0.65 * line)
                    painter.fillRect(swatch, QColor(colour))
                painter.drawText(box.adjusted(0.95 * line, 0, 0, 0), Qt.TextFlag.TextSingleLine, name)
