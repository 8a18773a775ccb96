"""A tree from so far away that its words cannot be read: its shape, and the names of its main nodes.

These paint in the painter's own pixels, to which `view` maps the scene. It may stretch one axis more than the other.
"""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from workbench.drawing.tree_colours import inks, neutral
from workbench.drawing.tree_painter import Marks, write
from workbench.drawing.tree_scene import TreeScene, rectangle, touching
from workbench.drawing.tree_words import title
from workbench.style import Theme

_LEAST_PIXELS = 2.0
_MOST_LANDMARKS_TRIED = 60


def paint_silhouette(
    painter: QPainter, scene: TreeScene, theme: Theme, view: QTransform, area: QRectF, marks: Marks
) -> None:
    places = scene.places_in(view.inverted()[0].mapRect(area.adjusted(-4, -4, 4, 4)))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(QPen(neutral(theme), 0))
    boxes = _mapped(scene.boxes[places], view)
    # Where nodes crowd, one stands for all that would be painted over it. Trunks reach far, so they all stay.
    spot = np.maximum(_LEAST_PIXELS, 2 * scene.lettering.em * np.array([view.m11(), view.m22()]))
    kept = np.union1d(_one_for_each_spot(boxes[:, :2] / spot), np.flatnonzero(scene.has_trunk[places]))
    places, boxes = places[kept], boxes[kept]
    painter.drawLines(_elbows(scene, view, area, places))
    hues = np.where(scene.child_count[places] == 0, scene.outline.hues[scene.nodes[places]], -1).tolist()
    colours = {hue: neutral(theme) if hue < 0 else inks(theme, hue, scene.tree.is_regression).full for hue in set(hues)}
    for box, hue in zip(_rectangles(boxes, _LEAST_PIXELS), hues, strict=True):
        painter.fillRect(box, colours[hue])
    lit = np.array(sorted(marks.path | marks.shares.keys()), np.int64)
    painter.setPen(QPen(QColor(theme.accent), 2))
    painter.drawLines(_elbows(scene, view, area, lit, whole=True))
    painter.setPen(Qt.PenStyle.NoPen)
    for marked, colour in ((marks.found | marks.hiding_found, theme.caution), ({marks.selected} - {-1}, theme.accent)):
        boxes = _mapped(scene.boxes[list(marked)], view)
        boxes = boxes[touching(boxes, area.adjusted(-4, -4, 4, 4))]
        painter.setBrush(QColor(colour))
        painter.drawRects(_rectangles(boxes[_one_for_each_spot(boxes[:, :2] / _LEAST_PIXELS)], 2.5 * _LEAST_PIXELS))


def paint_landmarks(painter: QPainter, scene: TreeScene, theme: Theme, view: QTransform, area: QRectF) -> None:
    """Name the nodes in sight that most rows reach, as a map names its largest towns."""
    sizes, in_sight = scene.lettering, view.inverted()[0].mapRect(area)
    places = scene.largest_first[touching(scene.boxes, in_sight)[scene.largest_first]][:_MOST_LANDMARKS_TRIED]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    taken: list[QRectF] = []
    for place in places.tolist():
        text = sizes.detail.fit(title(scene.tree, scene.nodes[place]), 9 * sizes.em)
        sign = QRectF(0, 0, text.width + sizes.em, 1.1 * sizes.label_height)
        sign.moveCenter(view.map(scene.box(place).center()))
        sign.moveLeft(min(max(sign.left(), area.left() + 1), area.right() - sign.width() - 1))
        sign.moveTop(min(max(sign.top(), area.top() + 1), area.bottom() - sign.height() - 1))
        if not any(sign.intersects(other) for other in taken):
            taken.append(sign.adjusted(-6, -6, 6, 6))
            painter.setPen(neutral(theme))
            painter.setBrush(QColor(theme.raised))
            painter.drawRoundedRect(sign, 4, 4)
            write(painter, sizes.detail, QColor(theme.text), text, sign.left() + sizes.em / 2, sign.center().y())


def _mapped(rectangles: np.ndarray, view: QTransform) -> np.ndarray:
    return rectangles * (2 * [view.m11(), view.m22()]) + (2 * [view.dx(), view.dy()])


def _one_for_each_spot(points: np.ndarray) -> np.ndarray:
    """The positions of those points that are the first with their whole-number coordinates."""
    spots = np.zeros(len(points), np.int64)
    for column in np.floor(points).astype(np.int64).T:
        spots = spots * 8191 + column
    return np.unique(spots, return_index=True)[1]


def _rectangles(boxes: np.ndarray, least: float) -> list[QRectF]:
    growth = np.maximum(least - (boxes[:, 2:] - boxes[:, :2]), 0) / 2
    return [rectangle(box) for box in (boxes + np.hstack([-growth, growth])).tolist()]


def _elbows(scene: TreeScene, view: QTransform, area: QRectF, places: np.ndarray, whole: bool = False) -> list[QLineF]:
    """Edges as level and upright lines, which stay apart where curves would not."""
    along, across = (0, 1) if scene.sideways else (1, 0)
    children = places[places > 0]
    trunks = places[scene.has_trunk[places] & (not whole)]
    # A trunk is in sight where its outermost branches are not.
    children = np.concatenate(
        [children, scene.first_child[trunks], (scene.first_child + scene.child_count)[trunks] - 1]
    )
    to, start = (_mapped(scene.boxes[nodes], view) for nodes in (children, scene.parents[children]))
    to, start = (to[:, :2] + to[:, 2:]) / 2, (start[:, :2] + start[:, 2:]) / 2
    corner = np.empty_like(to)
    corner[:, along], corner[:, across] = start[:, along], to[:, across]
    lines = np.vstack([np.hstack([start, corner]), np.hstack([corner, to])])
    lines = lines.clip(2 * [area.left() - 4, area.top() - 4], 2 * [area.right() + 4, area.bottom() + 4])
    return [QLineF(*line) for line in lines[_one_for_each_spot(lines / _LEAST_PIXELS)].tolist()]
