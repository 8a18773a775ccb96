"""A drawn tree kept as square pictures, so that panning paints only what comes into sight."""

import math
from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap, QTransform

from workbench.drawing.tree_painter import Marks, paint_tree
from workbench.drawing.tree_scene import TreeScene
from workbench.drawing.tree_silhouette import paint_silhouette
from workbench.gui.tree.camera import DETAIL_ZOOM, Camera
from workbench.style import Theme

# In the screen's own pixels.
_SIDE = 384


class Tiles:
    def __init__(self) -> None:
        self._showing: tuple[object, ...] = ()
        self._tiles: dict[tuple[int, int], QPixmap] = {}

    def paint(
        self, painter: QPainter, window: QRectF, scene: TreeScene, marks: Marks, theme: Theme, camera: Camera
    ) -> None:
        ratio, scaling, origin = painter.device().devicePixelRatioF(), camera.scaling, camera.origin
        if self._showing != (showing := (scene, marks, theme, scaling, ratio)):
            self._showing, self._tiles = showing, {}
        side, window = _SIDE / ratio, window.translated(-origin)
        columns = range(math.floor(window.left() / side), math.ceil(window.right() / side))
        rows = range(math.floor(window.top() / side), math.ceil(window.bottom() / side))
        kept, self._tiles = self._tiles, {}
        for key in product(columns, rows):
            corner = QPointF(*key) * side
            view = scaling * QTransform.fromTranslate(-corner.x(), -corner.y())
            self._tiles[key] = kept.get(key) or _tile(scene, marks, theme, view, ratio, camera.zoom >= DETAIL_ZOOM)
            painter.drawPixmap(corner + origin, self._tiles[key])


def _tile(scene: TreeScene, marks: Marks, theme: Theme, view: QTransform, ratio: float, in_detail: bool) -> QPixmap:
    tile, area = QPixmap(_SIDE, _SIDE), QRectF(0, 0, _SIDE / ratio, _SIDE / ratio)
    tile.setDevicePixelRatio(ratio)
    tile.fill(theme.surface)
    with QPainter(tile) as painter:
        if in_detail:
            painter.setTransform(view)
            paint_tree(painter, scene, theme, view.inverted()[0].mapRect(area), marks)
        else:
            paint_silhouette(painter, scene, theme, view, area, marks)
    return tile
