"""Painting a tree scene."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from workbench.drawing.tree_scene import TreeScene
from workbench.style import Theme, blend, class_colour

_LEAST_LEGIBLE_PIXELS = 4


def paint_tree(painter: QPainter, scene: TreeScene, theme: Theme, area: QRectF) -> None:
    """Paint what lies in `area`, in the scene's coordinates. Where words would be too small to see, only shapes."""
    nodes = scene.nodes_in(area, with_edges=True)
    if scene.line * painter.transform().m11() < _LEAST_LEGIBLE_PIXELS:
        _paint_outline(painter, scene, theme, nodes)
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for node in nodes[nodes > 0].tolist():
        _paint_edge(painter, scene, theme, node)
    for node in scene.nodes_in(area).tolist():
        _paint_node(painter, scene, theme, node)


def _paint_outline(painter: QPainter, scene: TreeScene, theme: Theme, nodes: np.ndarray) -> None:
    tree, pixel = scene.tree, 1 / painter.transform().m11()
    places = (scene.centres[nodes] // pixel) * len(tree) + tree.depths[nodes]
    nodes = nodes[np.unique(places, return_index=True)[1]]
    children = nodes[nodes > 0]
    parents = tree.parents[children]
    ends = (
        scene.centres[parents],
        scene.tops[parents] + scene.box_height,
        scene.centres[children],
        scene.tops[children],
    )
    painter.setPen(QPen(QColor(theme.border), 0))
    painter.drawLines([QLineF(*line) for line in np.column_stack(ends).tolist()])
    for node in nodes.tolist():
        box = scene.box(node)
        box.setSize(box.size().expandedTo(QRectF(0, 0, pixel, pixel).size()))
        painter.fillRect(box, QColor(class_colour(tree.majorities[node]) if tree.is_leaf[node] else theme.muted))


def _paint_edge(painter: QPainter, scene: TreeScene, theme: Theme, node: int) -> None:
    parent, label = scene.tree.parents[node], scene.edge_box(node)
    from_x, from_y, to_x = scene.centres[parent], scene.tops[parent] + scene.box_height, scene.centres[node]
    middle = (from_y + label.top()) / 2
    path = QPainterPath()
    path.moveTo(from_x, from_y)
    path.cubicTo(from_x, middle, to_x, middle, to_x, label.top())
    path.moveTo(to_x, label.bottom())
    path.lineTo(to_x, scene.tops[node])
    width = 1 + 0.35 * scene.line * scene.tree.totals[node] / scene.tree.totals[0]
    colour = QColor(blend(theme.border, theme.muted, 0.35))
    painter.strokePath(path, QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
    painter.setFont(scene.detail_font)
    painter.setPen(QColor(theme.text))
    painter.drawText(label, Qt.AlignmentFlag.AlignCenter, scene.edges[node])


def _paint_node(painter: QPainter, scene: TreeScene, theme: Theme, node: int) -> None:
    tree, box = scene.tree, scene.box(node)
    colour, filled = class_colour(tree.majorities[node]), tree.is_leaf[node] and not tree.is_empty[node]
    painter.setBrush(QColor(blend(theme.surface, colour, 0.18) if filled else theme.raised))
    outline = Qt.PenStyle.DashLine if tree.is_empty[node] else Qt.PenStyle.SolidLine
    painter.setPen(QPen(QColor(colour if filled else blend(theme.border, theme.muted, 0.35)), 1, outline))
    painter.drawRoundedRect(box, scene.padding, scene.padding)
    line = QRectF(box.left(), box.top() + 0.7 * scene.padding, box.width(), scene.line)
    painter.setFont(scene.title_font)
    painter.setPen(QColor(theme.text))
    painter.drawText(line, Qt.AlignmentFlag.AlignCenter, scene.titles[node])
    painter.setFont(scene.detail_font)
    painter.setPen(QColor(theme.muted))
    painter.drawText(line.translated(0, scene.line), Qt.AlignmentFlag.AlignCenter, scene.details[node])
    if tree.is_empty[node]:
        return
    bar = box.adjusted(scene.padding, box.height() - scene.padding - scene.bar_height, -scene.padding, -scene.padding)
    left = bar.left()
    for index in np.flatnonzero(tree.nodes.counts[node]).tolist():
        width = bar.width() * tree.nodes.counts[node, index] / tree.totals[node]
        painter.fillRect(QRectF(left, bar.top(), width, bar.height()), QColor(class_colour(index)))
        left += width
