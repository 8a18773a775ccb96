"""The whole of a drawn tree in a corner, while some of it is out of sight."""

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from workbench.drawing.tree_silhouette import paint_silhouette
from workbench.gui.appearance import theme
from workbench.gui.tree.camera import Camera
from workbench.gui.tree.explorer import Explorer

_SHARE_OF_CANVAS, _LARGEST = 0.21, QSize(200, 140)
_INSET, _LEAST_FRAME, _SLACK = 6, 5, 16
# As (right, bottom).
_CORNERS = ((1, 0), (0, 0), (1, 1), (0, 1))
_MOST_NODES_AVOIDED = 200


class Minimap(QWidget):
    def __init__(self, canvas: QWidget, explorer: Explorer, camera: Camera) -> None:
        super().__init__(canvas)
        self._canvas, self._explorer, self._camera = canvas, explorer, camera
        self._picture, self._corner = QPixmap(), _CORNERS[0]
        self._pictured: tuple[object, ...] = ()
        self.setAccessibleName("Map of the tree")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()
        camera.moved.connect(self.follow)
        explorer.arranged.connect(self._choose_corner)

    def follow(self) -> None:
        scene, canvas = self._explorer.scene, self._canvas.size()
        window = QRectF(self._canvas.rect()).adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK)
        self.setVisible(bool(scene) and not window.contains(self._camera.to_screen().mapRect(self._camera.bounds)))
        self.resize((canvas * _SHARE_OF_CANVAS).boundedTo(_LARGEST))
        self.setGeometry(self._in_corner(self._corner))
        self.update()

    def _in_corner(self, corner: tuple[int, int]) -> QRect:
        spare = self._canvas.size() - self.size()
        return QRect(QPoint(corner[0] * spare.width(), corner[1] * spare.height()), self.size())

    def _choose_corner(self) -> None:
        """Clear of the marked paths. Without any, beside the root, where a tree is narrow."""
        self.follow()
        if scene := self._explorer.scene:
            marks, view = self._explorer.marks, self._camera.to_screen()
            marked = sorted({*marks.path, *marks.shares})[-_MOST_NODES_AVOIDED:]
            boxes = [view.mapRect(scene.box(place)) for place in marked]
            corners = _CORNERS[::-1] if scene.sideways else _CORNERS
            self._corner = min(corners, key=lambda c: sum(box.intersects(QRectF(self._in_corner(c))) for box in boxes))
            self.follow()

    def _view(self) -> QTransform:
        bounds, area = self._camera.bounds, QRectF(self.rect()).adjusted(_INSET, _INSET, -_INSET, -_INSET)
        x, y = max(area.width(), 1) / bounds.width(), max(area.height(), 1) / bounds.height()
        return QTransform(x, 0, 0, y, area.left() - x * bounds.left(), area.top() - y * bounds.top())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (scene := self._explorer.scene):
            return
        colours, ratio, area = theme(), self.devicePixelRatioF(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        if self._pictured != (pictured := (scene, self._explorer.marks, colours, self.size(), ratio)):
            self._pictured, self._picture = pictured, QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as painter:
                paint_silhouette(painter, scene, colours, self._view(), area, self._explorer.marks)
        frame = self._view().mapRect(self._camera.in_sight())
        wider, taller = (max(_LEAST_FRAME - side, 0) / 2 for side in (frame.width(), frame.height()))
        tint = QColor(colours.accent)
        tint.setAlphaF(0.12)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.border))
            painter.setBrush(QColor(colours.window))
            painter.drawRoundedRect(area, 6, 6)
            painter.drawPixmap(0, 0, self._picture)
            painter.setPen(QColor(colours.accent))
            painter.setBrush(tint)
            painter.drawRoundedRect(frame.adjusted(-wider, -taller, wider, taller) & area.adjusted(1, 1, -1, -1), 3, 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._camera.centre_on(self._view().inverted()[0].map(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Keeps the click from the canvas underneath."""
