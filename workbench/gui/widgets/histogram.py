"""A histogram whose bars are divided by class."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from workbench.engine.data.attribute import Attribute
from workbench.engine.data.summary import Histogram, value_text
from workbench.engine.wording import counted
from workbench.gui.appearance import theme
from workbench.gui.widgets.basics import plain_tip
from workbench.gui.widgets.pictures import offer_as_picture
from workbench.style import NO_CLASS_COLOUR, class_colour

_CENTRED = Qt.AlignmentFlag.AlignCenter


def paint_bars(painter: QPainter, area: QRectF, histogram: Histogram) -> list[QRectF]:
    """Paint the bars alone, filling the area. Returns each bar's outline."""
    counts = histogram.counts
    slot, scale = area.width() / max(len(counts), 1), area.height() / max(counts.sum(axis=1).max(initial=0), 1)
    width = slot - min(2, 0.15 * slot) if histogram.edges is not None else min(0.8 * slot, area.width() / 4)
    outlines = []
    for bar, by_class in enumerate(counts):
        left, top = area.left() + (bar + 0.5) * slot - width / 2, area.bottom()
        for index in np.flatnonzero(by_class).tolist():
            height = by_class[index] * scale
            top -= height
            colour = class_colour(index) if index < len(by_class) - 1 else NO_CLASS_COLOUR
            painter.fillRect(QRectF(left, top, width, height), QColor(colour))
        outlines.append(QRectF(left, top, width, area.bottom() - top))
    return outlines


class HistogramView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: tuple[Attribute, Histogram] | None = None
        self._classes: tuple[str, ...] = ()
        offer_as_picture(self, "histogram")

    def show_histogram(self, attribute: Attribute, histogram: Histogram | None, classes: tuple[str, ...]) -> None:
        self.shown, self._classes = (attribute, histogram) if histogram else None, classes
        self.setAccessibleName(f"Histogram of {attribute.name}")
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 7 * self.fontMetrics().height())

    def _plot_area(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(1.5 * line, 1.3 * line, -1.5 * line, -1.5 * line)

    def bar_at(self, x: float) -> int | None:
        area, bars = self._plot_area(), len(self.shown[1].labels) if self.shown else 0
        bar = math.floor((x - area.left()) / area.width() * bars)
        return bar if 0 <= bar < bars else None

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.shown):
            return super().event(event)
        bar, histogram, lines = self.bar_at(event.pos().x()), self.shown[1], []
        if bar is not None:
            counts = histogram.counts[bar].tolist()
            by_class = sorted(zip(counts, self._classes, strict=False), key=lambda pair: -pair[0])[:8]
            lines = [histogram.labels[bar], counted(sum(counts), "row")]
            lines += [f"    {name}: {count:,}" for count, name in by_class if count]
        QToolTip.showText(event.globalPos(), plain_tip("\n".join(lines)), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().surface))
            painter.setPen(QColor(theme().muted))
            if self.shown and self.shown[1].labels:
                self._paint(painter, *self.shown)
            else:
                painter.drawText(self.rect(), _CENTRED, "There is nothing to count in bars.")

    def _paint(self, painter: QPainter, attribute: Attribute, histogram: Histogram) -> None:
        area, metrics = self._plot_area(), self.fontMetrics()
        line, slot = metrics.height(), area.width() / len(histogram.labels)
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
            for outline, name in zip(outlines, histogram.labels, strict=True):
                shown = metrics.elidedText(name, Qt.TextElideMode.ElideRight, round(slot) - 2)
                write(shown, outline.center().x(), area.bottom() + 4)
            return
        ticks = [value_text(attribute, edge) for edge in histogram.edges]
        every = math.ceil((max(map(metrics.horizontalAdvance, ticks)) + 1.5 * line) / slot)
        for place in range(0, len(ticks), every):
            x = area.left() + place * slot
            painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 3))
            write(ticks[place], x, area.bottom() + 4)
