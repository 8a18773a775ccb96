"""A chart in the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFontInfo, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from workbench.charts.figures import FILE_KINDS, TEXT_POINTS, Chart, Easel, save_chart
from workbench.engine.context import Context
from workbench.gui.appearance import appearance, theme
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import add_action
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class ChartView(QWidget):
    """Draws in the background, and again when its size or the theme changes. It can be copied and saved."""

    redrawn = Signal()
    clicked_at = Signal(QPointF)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.chart: Chart | None = None
        # What is on screen, for finding what lies under the pointer.
        self.figure: Figure | None = None
        self.image, self._least_lines = QImage(), 6
        self._drawing, self._easel, self._stale = Lane(self), Easel(), False
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        add_action(self, "Copy picture", self.copy)
        add_action(self, "Save picture…", self.save)
        appearance().changed.connect(self._ask_for_drawing)

    def show_chart(self, chart: Chart | None) -> None:
        self.chart = chart
        if chart is None:
            self._drawing.stop()
            self.figure, self.image, self._easel = None, QImage(), Easel()
            self.update()
        self._ask_for_drawing()

    def set_least_lines(self, lines: int) -> None:
        """The chart's least height, in lines of text."""
        self._least_lines = lines
        self.updateGeometry()

    def copy(self) -> None:
        if self.figure:
            QApplication.clipboard().setImage(self.image)

    def save(self) -> None:
        chart, colours, inches = self.chart, theme(), self._inches()
        if chart and (path := ask_save(self, "Save picture", self.accessibleName(), FILE_KINDS)):
            save_in_background(self, lambda _: save_chart(chart, path, colours, inches), announce=path)

    def pixel_of(self, place: QPointF) -> tuple[float, float]:
        """A place in the widget, in the figure's pixels. After a resize the old picture is shown stretched."""
        across, up = place.x() / self.width(), 1 - place.y() / self.height()
        return across * self.image.width(), up * self.image.height()

    def data_at(self, place: QPointF) -> "tuple[Axes, float, float] | None":
        """The axes under a place in the widget, and the place in their units."""
        pixel = self.pixel_of(place)
        axes = next((axes for axes in (self.figure.axes if self.figure else []) if axes.bbox.contains(*pixel)), None)
        if axes is None:
            return None
        x, y = axes.transData.inverted().transform(pixel)
        return axes, x, y

    def place_of(self, axes: "Axes", x: float, y: float) -> QPointF:
        across, up = axes.transData.transform((x, y)) / self.devicePixelRatioF()
        return QPointF(across, self.height() - up)

    def minimumSizeHint(self) -> QSize:
        return QSize(9, self._least_lines) * self.fontMetrics().height()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked_at.emit(event.position())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._ask_for_drawing()

    def showEvent(self, event: QShowEvent) -> None:
        """Not at once: a page that is opened may first replace the chart that it showed last."""
        QTimer.singleShot(0, self, self._draw)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().surface))
            painter.drawImage(self.rect(), self.image)

    def _pixels_an_inch(self) -> float:
        """The whole chart is scaled to the window's text, so that its lines and dots grow with the letters."""
        return self.logicalDpiX() * self.font().pointSizeF() / TEXT_POINTS

    def _inches(self) -> tuple[float, float]:
        return self.width() / self._pixels_an_inch(), self.height() / self._pixels_an_inch()

    def _ask_for_drawing(self) -> None:
        self._stale = True
        QTimer.singleShot(0, self, self._draw)

    def _draw(self) -> None:
        """A drawing under way is finished and shown first, so that a dragged slider gets every frame it can."""
        chart, easel = self.chart, self._easel
        if not (chart and self._stale and self.isVisible()) or self.size().isEmpty() or self._drawing.busy:
            return
        form = (
            theme(),
            self._inches(),
            self._pixels_an_inch() * self.devicePixelRatioF(),
            QFontInfo(self.font()).family(),
        )

        def render(context: Context) -> "tuple[Figure, QImage]":
            figure, pixels = easel.render(chart, *form)
            width, height = figure.canvas.get_width_height()
            return figure, QImage(pixels, width, height, QImage.Format.Format_RGBA8888).copy()

        def show(rendered: "tuple[Figure, QImage]") -> None:
            self.figure, self.image = rendered
            self.update()
            self.redrawn.emit()
            self._draw()

        self._stale = False
        self._drawing.start(render, show)
