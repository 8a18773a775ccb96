"""A histogram whose bars are divided by class."""

import math
from functools import lru_cache
from statistics import median

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.summary import Histogram, value_text
from workbench.engine.wording import counted
from workbench.gui.appearance import theme
from workbench.gui.widgets.basics import plain_tip
from workbench.gui.widgets.pictures import offer_as_picture
from workbench.style import NO_CLASS_COLOUR, blend, class_colour

_CENTRED = Qt.AlignmentFlag.AlignCenter


def class_names(data: Dataset) -> tuple[str, ...]:
    """What the colours of a table's histograms stand for."""
    return () if data.class_index is None else data.target.values


def paint_bars(painter: QPainter, area: QRectF, histogram: Histogram) -> list[QRectF]:
    """Paint the bars alone, filling the area. Returns each bar's outline."""
    counts = histogram.counts
    slot, scale = area.width() / max(len(counts), 1), area.height() / max(counts.sum(axis=1).max(initial=0), 1)
    width = slot - min(2, 0.15 * slot) if histogram.edges is not None else min(0.8 * slot, area.width() / 4)
    totals, ratio = counts.sum(axis=1).tolist(), painter.device().devicePixelRatioF()
    stripes = _stripes(counts, max(1, math.ceil(area.height() * ratio)))
    outlines = []
    for bar, total in enumerate(totals):
        height = max(total * scale, 1) if total else 0
        outlines.append(QRectF(area.left() + (bar + 0.5) * slot - width / 2, area.bottom() - height, width, height))
        if total:
            painter.drawImage(outlines[-1], stripes, QRectF(bar, 0, 1, stripes.height()))
    return outlines


def _stripes(counts: np.ndarray, height: int) -> QImage:
    """A column of pixels for each bar, in its classes' shares. With many classes this is far quicker than boxes."""
    colours, from_top = _colours(counts.shape[1] - 1), (np.arange(height, 0, -1) - 0.5) / height
    pixels = np.empty((height, len(counts)), np.uint32)
    for bar, ends in enumerate(counts.cumsum(axis=1)):
        pixels[:, bar] = colours[np.searchsorted(ends, from_top * ends[-1])]
    return QImage(pixels.tobytes(), len(counts), height, QImage.Format.Format_RGB32).copy()


@lru_cache(maxsize=4)
def _colours(classes: int) -> np.ndarray:
    names = (*map(class_colour, range(classes)), NO_CLASS_COLOUR if classes else class_colour(0))
    return np.array([QColor(name).rgb() for name in names], np.uint32)


def bar_under(x: float, area: QRectF, histogram: Histogram) -> int | None:
    bar = math.floor((x - area.left()) / area.width() * len(histogram.labels))
    return bar if 0 <= bar < len(histogram.labels) else None


def bar_text(histogram: Histogram, bar: int, classes: tuple[str, ...]) -> str:
    counts = histogram.counts[bar].tolist()
    by_class = sorted(zip(counts, classes, strict=False), key=lambda pair: -pair[0])[:8]
    lines = [f"    {name}: {count:,}" for count, name in by_class if count]
    return "\n".join([histogram.labels[bar], counted(sum(counts), "row"), *lines])


class HistogramView(QWidget):
    # The Condition of a bar that was clicked, or reached with the arrow keys and entered.
    bar_chosen = Signal(object)

    def __init__(self, clickable: bool = False) -> None:
        super().__init__()
        self._clickable = clickable
        self._lit: int | None = None
        self.setMouseTracking(clickable)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if clickable else Qt.FocusPolicy.NoFocus)
        self.shown: tuple[Attribute, Histogram] | None = None
        self._classes: tuple[str, ...] = ()
        offer_as_picture(self, "histogram")

    def show_histogram(self, attribute: Attribute, histogram: Histogram | None, classes: tuple[str, ...]) -> None:
        self.shown, self._classes = (attribute, histogram) if histogram else None, classes
        self.setAccessibleName(f"Histogram of {attribute.name}")
        self._light(None)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 7 * self.fontMetrics().height())

    def plot_area(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(1.5 * line, 1.3 * line, -1.5 * line, -1.5 * line)

    def bar_at(self, x: float) -> int | None:
        """The bar at this place, unless it is empty."""
        bar = bar_under(x, self.plot_area(), self.shown[1]) if self.shown else None
        return bar if self.shown and bar is not None and self.shown[1].counts[bar].any() else None

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.shown):
            return super().event(event)
        bar, advice = self.bar_at(event.pos().x()), "\nClick to see these rows." if self._clickable else ""
        text = "" if bar is None else bar_text(self.shown[1], bar, self._classes) + advice
        QToolTip.showText(event.globalPos(), plain_tip(text), self)
        return True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._clickable:
            self._light(self.bar_at(event.position().x()))

    def leaveEvent(self, event: QEvent) -> None:
        self._light(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose(self.bar_at(event.position().x()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bars = len(self.shown[1].labels) if self.shown else 0
        if bars and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if event.key() == Qt.Key.Key_Right else -1
            self._light(0 if self._lit is None else (self._lit + step) % bars)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose(self._lit)
        else:
            super().keyPressEvent(event)

    def _choose(self, bar: int | None) -> None:
        if self.shown and bar is not None:
            self.bar_chosen.emit(self.shown[1].conditions[bar])

    def _light(self, bar: int | None) -> None:
        self._lit = bar
        self.setCursor(Qt.CursorShape.ArrowCursor if bar is None else Qt.CursorShape.PointingHandCursor)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().surface))
            painter.setPen(QColor(theme().muted))
            if self.shown and self.shown[1].labels:
                self._paint(painter, *self.shown)
            else:
                painter.drawText(self.rect(), _CENTRED, "There is nothing to count in bars.")

    def _paint(self, painter: QPainter, attribute: Attribute, histogram: Histogram) -> None:
        area, metrics = self.plot_area(), self.fontMetrics()
        line, slot = metrics.height(), area.width() / len(histogram.labels)
        if self._lit is not None:
            lit = QRectF(area.left() + self._lit * slot, 0, slot, area.bottom())
            painter.fillRect(lit, QColor(blend(theme().surface, theme().muted, 0.1)))
        outlines, totals = paint_bars(painter, area, histogram), histogram.counts.sum(axis=1).tolist()
        all_fit = metrics.horizontalAdvance(f"{max(totals):,}") < slot

        def write(text: str, centre: float, top: float) -> None:
            width = metrics.horizontalAdvance(text) + 2
            left = min(max(centre - width / 2, 0), self.width() - width)
            painter.drawText(QRectF(left, top, width, line), _CENTRED | Qt.TextFlag.TextSingleLine, text)

        for bar, (outline, total) in enumerate(zip(outlines, totals, strict=True)):
            if total and (all_fit or bar == totals.index(max(totals))):
                write(f"{total:,}", outline.center().x(), outline.top() - line - 1)
        painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()))
        if histogram.edges is None:
            # Where the bars are too narrow for a readable label, only some get one.
            needed = min(median(map(metrics.horizontalAdvance, histogram.labels)) + 2, 4.5 * line)
            every = 1 if slot >= min(needed, 2.5 * line) else math.ceil((needed + line / 2) / slot)
            for outline, name in list(zip(outlines, histogram.labels, strict=True))[every // 2 :: every]:
                shown = metrics.elidedText(name, Qt.TextElideMode.ElideRight, round(every * slot) - 2)
                write(shown, outline.center().x(), area.bottom() + 4)
            return
        ticks = [value_text(attribute, edge) for edge in histogram.edges]
        every = math.ceil((max(map(metrics.horizontalAdvance, ticks)) + 1.5 * line) / slot)
        # A first bar that holds one value has no width on the scale.
        for place in range(int(ticks[0] == ticks[1]), len(ticks), every):
            x = area.left() + place * slot
            painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 3))
            write(ticks[place], x, area.bottom() + 4)
