"""Painting a tree scene in full: the one routine for the screen and for files."""

from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from workbench.drawing.tree_cards import Face, Text
from workbench.drawing.tree_colours import Inks, inks, neutral
from workbench.drawing.tree_outline import SHADES
from workbench.drawing.tree_scene import TreeScene, rectangle, touching
from workbench.style import Theme, blend

# An edge takes its class's colour once that class has this share of its rows.
_CLEAR_MAJORITY = 0.6
_FADED = 0.6


@dataclass(frozen=True, eq=False)
class Marks:
    """What stands out in a scene, by place."""

    selected: int = -1
    # The way to the selected node.
    path: frozenset[int] = frozenset()
    # How much of one row reaches each node. While there are any, the other nodes fade.
    shares: dict[int, float] = field(default_factory=dict)
    # What a search found, and the folded nodes that hide more of it.
    found: frozenset[int] = frozenset()
    hiding_found: frozenset[int] = frozenset()

    def lights(self, place: int) -> bool:
        return place in self.path or place in self.shares


NO_MARKS = Marks()


def paint_tree(painter: QPainter, scene: TreeScene, theme: Theme, area: QRectF, marks: Marks = NO_MARKS) -> None:
    """Paint what lies in `area`, in the scene's coordinates."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    brush, places, margin = _Brush(painter, scene, theme, marks), scene.places_in(area), 2 * scene.lettering.em
    area = area.adjusted(-margin, -margin, margin, margin)
    near = places[touching(scene.boxes[places], area) | touching(scene.labels[places], area)].tolist()
    for place in places[scene.has_trunk[places]].tolist():
        brush.trunk(place, area)
    for place in places[places > 0].tolist():
        brush.edge(place)
    for place in near:
        if not marks.lights(place):
            brush.node(place)
    if marks.shares:
        veil = QColor(theme.surface)
        veil.setAlphaF(_FADED)
        painter.fillRect(area, veil)
    lit = set(filter(marks.lights, places.tolist()))
    for trunk in places[scene.has_trunk[places]].tolist():
        # Lit edges run along their trunk, far from their own nodes.
        branches = list(filter(marks.lights, scene.children(trunk).tolist())) if marks.lights(trunk) else []
        lit.update(branches[:1] + branches[-1:])
    for place in lit - {0}:
        brush.lit_edge(place, area)
    for place in near:
        if marks.lights(place):
            brush.node(place)


def write(painter: QPainter, face: Face, colour: QColor, text: Text, left: float, middle: float) -> None:
    painter.setFont(face.font)
    painter.setPen(colour)
    painter.drawText(QPointF(left, middle + 0.36 * face.pixels), text.words)


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


class _Brush:
    def __init__(self, painter: QPainter, scene: TreeScene, theme: Theme, marks: Marks) -> None:
        self.painter, self.scene, self.theme, self.marks = painter, scene, theme, marks
        self.tree, self.outline, self.sizes = scene.tree, scene.outline, scene.lettering
        self.text, self.accent = QColor(theme.text), QColor(theme.accent)
        # The usual muted colour is too faint on a leaf's tint.
        self.detail = QColor(blend(theme.muted, theme.text, 0.4))
        self.surface, self.raised, self.neutral = QColor(theme.surface), QColor(theme.raised), neutral(theme)
        self.track = QColor(blend(theme.surface, theme.border, 0.7))

    def _inks(self, node: int) -> Inks:
        return inks(self.theme, int(self.outline.hues[node]), self.tree.is_regression)

    def trunk(self, place: int, area: QRectF) -> None:
        scene, pen = self.scene, _pen(self.neutral, 0.25 * self.sizes.em)
        first = scene.first_child[place]
        start, end = (QPointF(*scene.edges[child, :2]) for child in (first, first + scene.child_count[place] - 1))
        self.painter.setPen(pen)
        self.painter.drawLine(scene.outlet(place), (start + end) / 2)
        self.painter.drawLine(QLineF(_within(start, area), _within(end, area)))

    def _edge_path(self, place: int) -> QPainterPath:
        x, y, to_x, to_y = self.scene.edges[place].tolist()
        path = QPainterPath(QPointF(x, y))
        if self.scene.sideways:
            path.cubicTo((x + to_x) / 2, y, (x + to_x) / 2, to_y, to_x, to_y)
        else:
            path.cubicTo(x, (y + to_y) / 2, to_x, (y + to_y) / 2, to_x, to_y)
        path.lineTo(self.scene.inlet(place))
        return path

    def _edge_colour(self, node: int) -> QColor:
        outline = self.outline
        is_clear = self.tree.is_regression or outline.errors[node] <= (1 - _CLEAR_MAJORITY) * outline.totals[node]
        return self._inks(node).edge if is_clear and not self.tree.is_empty[node] else self.neutral

    def edge(self, place: int) -> None:
        colour = self._edge_colour(self.scene.nodes[place])
        self.painter.strokePath(self._edge_path(place), _pen(colour, self.scene.edge_widths[place]))

    def lit_edge(self, place: int, area: QRectF) -> None:
        scene, share = self.scene, self.marks.shares.get(place)
        width = self.sizes.em * (0.14 + 0.3 * share) if share else max(scene.edge_widths[place], 0.2 * self.sizes.em)
        pen, parent, start = _pen(self.accent, width), scene.parents[place], QPointF(*scene.edges[place, :2])
        if scene.has_trunk[parent]:
            outlet = scene.outlet(parent)
            corner = QPointF(start.x(), outlet.y()) if scene.sideways else QPointF(outlet.x(), start.y())
            self.painter.setPen(pen)
            self.painter.drawPolyline([_within(point, area) for point in (outlet, corner, start)])
        self.painter.strokePath(self._edge_path(place), pen)

    def node(self, place: int) -> None:
        scene, node = self.scene, int(self.scene.nodes[place])
        box = scene.box(place)
        if place:
            self._label(place, node)
        self._card(place, node, box)
        self._words(place, node, box)
        if not self.tree.is_empty[node]:
            inset, bottom = self.sizes.padding, box.bottom() - 0.75 * self.sizes.padding
            self._bar(
                node, QRectF(box.left() + inset, bottom - self.sizes.bar, box.width() - 2 * inset, self.sizes.bar)
            )
        if self.tree.is_leaf[node] and self.marks.shares.get(place, 1) < 0.9995:
            self._badge(box, self.marks.shares[place])

    def _rounded(self, box: QRectF, fill: QColor | Qt.BrushStyle, pen: QPen | Qt.PenStyle, radius: float) -> None:
        self.painter.setPen(pen)
        self.painter.setBrush(fill)
        self.painter.drawRoundedRect(box, radius, radius)

    def _label(self, place: int, node: int) -> None:
        box, text = rectangle(self.scene.labels[place]), self.scene.cards.label(node)
        rim = self.accent if self.marks.lights(place) else self._edge_colour(node)
        self._rounded(box, self.surface, QPen(rim, 1), box.height() / 2)
        write(self.painter, self.sizes.detail, self.text, text, box.center().x() - text.width / 2, box.center().y())

    def _card(self, place: int, node: int, box: QRectF) -> None:
        marks, em, radius = self.marks, self.sizes.em, 0.45 * self.sizes.em
        fill, pen = self.raised, QPen(self.neutral, 1)
        if self.tree.is_empty[node]:
            fill, pen = self.surface, QPen(self.neutral, 1, Qt.PenStyle.DashLine)
        elif self.tree.is_leaf[node]:
            fill, pen = self._inks(node).tint, QPen(self._inks(node).rim, 1)
        if self.scene.folded[place]:
            caution = QColor(self.theme.caution)
            behind = (caution, QPen(self.surface, 0.7)) if place in marks.hiding_found else (fill, pen)
            for step in (0.5 * em, 0.25 * em):
                shift = (0, step, step, -step) if self.scene.sideways else (step, 0, -step, step)
                self._rounded(box.adjusted(*shift), *behind, radius)
        for shown, colour in ((place in marks.found, self.theme.caution), (place == marks.selected, self.theme.accent)):
            if shown:
                halo, grown = QColor(blend(self.theme.surface, colour, 0.3)), 0.3 * em
                self._rounded(box.adjusted(-grown, -grown, grown, grown), halo, Qt.PenStyle.NoPen, radius + grown)
                pen = QPen(QColor(colour), 1.8)
        if place != marks.selected and place not in marks.found and marks.lights(place):
            pen = QPen(self.accent, 1.3)
        self._rounded(box, fill, pen, radius)

    def _words(self, place: int, node: int, box: QRectF) -> None:
        sizes, sideways = self.sizes, self.scene.sideways
        card = self.scene.cards.card(node, bool(self.scene.folded[place]), sideways)
        top = box.top() + 0.45 * sizes.padding + sizes.line / 2
        lines = [(sizes.title, self.text, card.title), *((sizes.detail, self.detail, text) for text in card.details)]
        lines += [(sizes.detail, self.text, text) for text in card.tested]
        if card.link and sideways:
            write(
                self.painter, sizes.detail, self.accent, card.link, box.right() - sizes.padding - card.link.width, top
            )
        elif card.link:
            lines.append((sizes.detail, self.accent, card.link))
        for index, (face, colour, text) in enumerate(lines):
            left = box.left() + sizes.padding if sideways else box.center().x() - text.width / 2
            write(self.painter, face, colour, text, left, top + index * sizes.line)

    def _bar(self, node: int, bar: QRectF) -> None:
        """The mix of classes, or where the mean lies between the lowest and the highest."""
        if self.tree.is_regression:
            self.painter.fillRect(bar, self.track)
            bar.setWidth(bar.width() * (self.outline.hues[node] + 1) / SHADES)
            self.painter.fillRect(bar, self._inks(node).full)
            return
        counts, left = self.outline.counts[node], bar.left()
        present = np.flatnonzero(counts)
        widths = counts[present] * bar.width() / self.outline.totals[node]
        for index, width in zip(present.tolist(), widths.tolist(), strict=True):
            # Each reaches a little under the next, or the background would show between them.
            part = QRectF(left, bar.top(), min(width + 1, bar.right() - left), bar.height())
            self.painter.fillRect(part, inks(self.theme, index, False).full)
            left += width

    def _badge(self, box: QRectF, share: float) -> None:
        em = self.sizes.em
        text = self.sizes.detail.fit("< 1%" if share < 0.005 else f"{min(share, 0.99):.0%}", 5 * em)
        badge = QRectF(0, 0, text.width + 0.7 * em, 1.15 * em)
        badge.moveCenter(QPointF(box.right() - 0.8 * em, box.bottom()))
        self._rounded(badge, self.accent, Qt.PenStyle.NoPen, badge.height() / 2)
        left, colour = badge.left() + 0.35 * em, QColor(self.theme.on_accent)
        write(self.painter, self.sizes.detail, colour, text, left, badge.center().y())


def _within(point: QPointF, area: QRectF) -> QPointF:
    """Cuts a level or upright line short, as a trunk can be millions of pixels long."""
    return QPointF(min(max(point.x(), area.left()), area.right()), min(max(point.y(), area.top()), area.bottom()))
