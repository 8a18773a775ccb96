"""A drawn tree that pans and zooms."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from workbench.drawing.tree_painter import paint_tree
from workbench.drawing.tree_scene import TreeScene
from workbench.engine.trees.tree import Tree
from workbench.gui.appearance import appearance, theme
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import plain_tip
from workbench.gui.widgets.pictures import offer_as_picture

ZOOM_STEP = 1.25
_MOST_ZOOM = 4.0
_MOST_FITTED_ZOOM = 1.3
_PAN_KEYS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
_ZOOM_KEYS = {Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP}


class TreeCanvas(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.scene: TreeScene | None = None
        self.zoom, self._origin = 1.0, QPointF()
        self._tree: Tree | None = None
        self._fitted, self._dragged_from = True, QPointF()
        self._laying_out = Lane(self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("Decision tree")
        offer_as_picture(self, "tree")
        appearance().changed.connect(self._lay_out)

    def show_tree(self, tree: Tree) -> None:
        self._tree, self.scene = tree, None
        self._lay_out()
        self.update()

    def _lay_out(self) -> None:
        def show(scene: TreeScene) -> None:
            self.scene = scene
            self.fit()

        if tree := self._tree:
            font = QApplication.font()
            self._laying_out.start(lambda _: TreeScene(tree, font), show)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 150)

    def to_screen(self) -> QTransform:
        return QTransform(self.zoom, 0, 0, self.zoom, self._origin.x(), self._origin.y())

    def _fitting_zoom(self, bounds: QRectF) -> float:
        return min(self.width() / bounds.width(), self.height() / bounds.height(), _MOST_FITTED_ZOOM)

    def fit(self) -> None:
        if self.scene:
            self.zoom, self._fitted = self._fitting_zoom(self.scene.bounds), True
            self._origin = QRectF(self.rect()).center() - self.scene.bounds.center() * self.zoom
            self.update()

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        if self.scene:
            around = QRectF(self.rect()).center() if around is None else around
            zoom = min(max(self.zoom * factor, self._fitting_zoom(self.scene.bounds) / 2), _MOST_ZOOM)
            self._origin, self.zoom = around - (around - self._origin) * (zoom / self.zoom), zoom
            self.pan_by(QPointF())

    def pan_by(self, step: QPointF) -> None:
        self._origin, self._fitted = self._origin + step, False
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().surface))
            if self.scene:
                painter.setTransform(self.to_screen())
                paint_tree(painter, self.scene, theme(), self.to_screen().inverted()[0].mapRect(QRectF(self.rect())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pan_by(event.position() - self._dragged_from)
        self._dragged_from = event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _PAN_KEYS:
            self.pan_by(QPointF(*_PAN_KEYS[key]) * 60)
        elif key in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[key])
        elif key == Qt.Key.Key_0:
            self.fit()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.scene):
            return super().event(event)
        under = self.scene.nodes_in(QRectF(self.to_screen().inverted()[0].map(QPointF(event.pos())), QSizeF(0, 0)))
        QToolTip.showText(event.globalPos(), plain_tip(self.scene.description(under[0]) if len(under) else ""), self)
        return True
