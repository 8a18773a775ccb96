"""Which part of a drawn tree is in sight, and how large."""

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QSizeF, QVariantAnimation, Signal
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QWidget

from workbench.drawing.tree_opening import LEGIBLE_ZOOM

ZOOM_STEP = 1.25
# Below this zoom words cannot be made out, and the tree is drawn as a silhouette.
DETAIL_ZOOM = 0.42
# A little smaller than a tree opens, if that brings more into sight.
READABLE_ZOOM = 0.9 * LEGIBLE_ZOOM
_MOST_ZOOM, _MOST_FITTED_ZOOM = 4.0, 1.4
_MARGIN, _LEAST_IN_SIGHT = 12, 60
_GLIDE_MS = 200


class Camera(QObject):
    moved = Signal()

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.bounds, self.zoom, self._origin = QRectF(0, 0, 1, 1), 1.0, QPointF()
        # The view is as the program left it, so it may be fitted again.
        self.untouched = True
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._glide_to)

    @property
    def gliding(self) -> bool:
        return self._glide.state() == QVariantAnimation.State.Running

    @property
    def _window(self) -> QRectF:
        return QRectF(self._canvas.rect())

    def _zooms_to_fit(self, size: QSizeF) -> tuple[float, float]:
        return max(self._window.width(), 1) / size.width(), max(self._window.height(), 1) / size.height()

    @property
    def fitting_zoom(self) -> float:
        return min(*self._zooms_to_fit(self.bounds.size()), _MOST_FITTED_ZOOM)

    @property
    def scaling(self) -> QTransform:
        """A silhouette's short side stops shrinking once it fits, or a large tree would thin to a line."""
        x, y = (max(self.zoom, min(0.95 * fit, DETAIL_ZOOM)) for fit in self._zooms_to_fit(self.bounds.size()))
        return QTransform.fromScale(x, y)

    @property
    def origin(self) -> QPointF:
        """On a whole pixel of the screen, so that what is already painted can be moved."""
        ratio = self._canvas.devicePixelRatioF()
        return QPointF(round(self._origin.x() * ratio), round(self._origin.y() * ratio)) / ratio

    def to_screen(self) -> QTransform:
        return self.scaling * QTransform.fromTranslate(self.origin.x(), self.origin.y())

    def to_scene(self, point: QPointF) -> QPointF:
        return self.to_screen().inverted()[0].map(point)

    def in_sight(self) -> QRectF:
        return self.to_screen().inverted()[0].mapRect(self._window)

    def pin(self, point: QPointF, on_screen: QPointF, zoom: float | None = None) -> None:
        """Put a point of the scene at a point of the screen, as far as that leaves some of the tree in sight."""
        self._glide.stop()
        self.zoom = zoom or self.zoom
        self._origin = on_screen - self.scaling.map(point)
        drawn, inner = self.to_screen().mapRect(self.bounds), _shrunk(self._window, _LEAST_IN_SIGHT)
        self._origin += QPointF(
            max(inner.left() - drawn.right(), 0) + min(inner.right() - drawn.left(), 0),
            max(inner.top() - drawn.bottom(), 0) + min(inner.bottom() - drawn.top(), 0),
        )
        self.moved.emit()

    def fit(self) -> None:
        self.untouched = True
        self.pin(self.bounds.center(), self._window.center(), self.fitting_zoom)

    def pan_by(self, step: QPointF) -> None:
        self.untouched = False
        self.pin(QPointF(), self._origin + step)

    def centre_on(self, point: QPointF) -> None:
        self.untouched = False
        self.pin(point, self._window.center())

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        around = self._window.center() if around is None else around
        zoom = min(max(self.zoom * factor, min(self.fitting_zoom, READABLE_ZOOM, self.zoom)), _MOST_ZOOM)
        self.untouched = False
        self.pin(self.to_scene(around), around, zoom)

    def reveal(self, main: QRectF, context: QRectF, glide: bool) -> None:
        """Move as little as it takes to read `main`, and as much of the `context` around it as there is room for."""
        to_fit = 0.94 * min(self._zooms_to_fit(context.size()))
        if self.zoom < READABLE_ZOOM:
            self.pin(
                context.center(), self._window.center(), min(to_fit, 1) if to_fit >= READABLE_ZOOM else LEGIBLE_ZOOM
            )
            glide = False
        elif READABLE_ZOOM <= to_fit < self.zoom and not self.in_sight().contains(context):
            self.pin(main.center(), self.to_screen().map(main.center()), to_fit)
        if to_fit < self.zoom:
            reach = min(self._window.width(), self._window.height()) / self.zoom / 3
            context = main.adjusted(-reach, -reach, reach, reach) & context
        self.bring_in(main, context, glide)

    def bring_in(self, main: QRectF, context: QRectF, glide: bool = True) -> None:
        """Pan to the `context`, if any of it is out of sight, but never so far that `main` is."""
        self._glide.stop()
        step = QPointF()
        for area in (context, main):
            drawn = self.to_screen().mapRect(area).translated(step)
            if not self._window.contains(drawn):
                step += _step_into(drawn, _shrunk(self._window, _MARGIN))
        if step.isNull():
            return
        if glide:
            self._glide.blockSignals(True)
            self._glide.setStartValue(self._origin)
            self._glide.setEndValue(self._origin + step)
            self._glide.blockSignals(False)
            self._glide.start()
        else:
            self._glide_to(self._origin + step)

    def _glide_to(self, origin: QPointF) -> None:
        self._origin = origin
        self.moved.emit()


def _shrunk(area: QRectF, margin: float) -> QRectF:
    margin = min(margin, area.width() / 4, area.height() / 4)
    return area.adjusted(margin, margin, -margin, -margin)


def _step_into(area: QRectF, window: QRectF) -> QPointF:
    return QPointF(
        max(window.left() - area.left(), 0) + min(window.right() - area.right(), 0),
        max(window.top() - area.top(), 0) + min(window.bottom() - area.bottom(), 0),
    )
