"""Where every drawn node, label and edge of a tree lies."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from workbench.drawing.tree_cards import Cards
from workbench.engine.context import Context
from workbench.engine.trees.kernels.layout import tidy_centres

NO_NODES = np.zeros(0, np.int64)
# More branches than this leave one straight trunk, because their curves would run together.
_MOST_CURVES = 24
_CARDS_BETWEEN_CHECKS = 1000


class TreeScene:
    """Arrays here have a line for each drawn node, by its place; `nodes` holds their numbers in the tree.

    The layout is worked out along and across the tree, whichever way that runs. A node's slot holds the fan of edges
    from its parent, its label and its card, and slots never overlap. Rectangles are left, top, right and bottom.
    """

    def __init__(
        self,
        cards: Cards,
        unfolded: np.ndarray,
        sideways: bool,
        root: int = 0,
        wanted: np.ndarray = NO_NODES,
        context: Context | None = None,
    ) -> None:
        self.cards, self.outline, self.tree, self.lettering = cards, cards.outline, cards.outline.tree, cards.lettering
        self.unfolded, self.sideways, self.root = unfolded, sideways, root
        self.nodes = self.outline.shown(root, unfolded, wanted)
        self.parents = np.searchsorted(self.nodes, self.tree.parents[self.nodes])
        self.child_count = np.bincount(self.parents[1:], minlength=len(self))
        self.first_child = 1 + np.cumsum(self.child_count) - self.child_count
        self.depths = self.tree.depths[self.nodes] - self.tree.depths[root]
        self.folded = ~self.tree.is_leaf[self.nodes] & ~unfolded[self.nodes]
        self._measure(context)
        self._lay_out()

    def __len__(self) -> int:
        return len(self.nodes)

    def _measure(self, context: Context | None) -> None:
        sizes, cards = [], self.cards
        for place, (node, folded) in enumerate(zip(self.nodes.tolist(), self.folded.tolist(), strict=True)):
            if context and place % _CARDS_BETWEEN_CHECKS == 0:
                context.check()
            card = cards.card(node, folded, self.sideways)
            sizes.append((card.width, card.height, cards.label(node).width if place else 0))
        widths, heights, label_widths = np.array(sizes).T
        label_heights = np.full(len(self), self.lettering.label_height)
        label_sizes = np.maximum(label_widths + 0.9 * self.lettering.em, 1.3 * label_heights), label_heights
        order = -1 if self.sideways else 1
        self._breadths, self._lengths = (widths, heights)[::order]
        self._label_breadths, self._label_lengths = label_sizes[::order]

    def _lay_out(self) -> None:
        em = self.lettering.em
        # Siblings line up behind the longest of their labels.
        longest_labels = np.zeros(len(self))
        np.maximum.at(longest_labels, self.parents[1:], self._label_lengths[1:])
        self._fans, self._stub = self._fan_lengths(), 0.35 * em
        slots = self._fans + longest_labels[self.parents] + self._stub + self._lengths
        slots[0] = self._lengths[0]
        self._ends = _path_sums(slots, self.parents)
        # The cards that peep out behind a folded one need room too.
        room_ends = self._ends + (self.child_count == 0) * 0.9 * em
        self._slot_breadths = np.maximum(self._breadths, self._label_breadths)
        gap = (0.55 if self.sideways else 0.7) * em
        self._centres = tidy_centres(self.first_child, self.child_count, self._slot_breadths + gap, room_ends)
        low, high = (self._centres - self._slot_breadths / 2).min(), (self._centres + self._slot_breadths / 2).max()
        corners = (0, low, room_ends.max(), high) if self.sideways else (low, 0, high, room_ends.max())
        self.bounds = rectangle(corners).adjusted(-0.6 * em, -0.6 * em, 0.6 * em, 0.6 * em)

    def _fan_lengths(self) -> np.ndarray:
        """Edges get more room at the levels where they have far to spread."""
        level_sizes = np.bincount(self.depths)
        widest_below = np.maximum.accumulate(level_sizes[::-1])[::-1]
        spread = widest_below / np.append(1, level_sizes[:-1])
        return self.lettering.em * np.clip(np.sqrt(spread), 1.7, 14)[self.depths]

    def _rectangles(self, low: np.ndarray, start: np.ndarray, high: np.ndarray, end: np.ndarray) -> np.ndarray:
        return np.column_stack((start, low, end, high) if self.sideways else (low, start, high, end))

    @cached_property
    def boxes(self) -> np.ndarray:
        half = self._breadths / 2
        return self._rectangles(self._centres - half, self._ends - self._lengths, self._centres + half, self._ends)

    @cached_property
    def labels(self) -> np.ndarray:
        """The root has no label, and its line here means nothing."""
        half, end = self._label_breadths / 2, self._ends - self._lengths - self._stub
        return self._rectangles(self._centres - half, end - self._label_lengths, self._centres + half, end)

    @cached_property
    def edge_widths(self) -> np.ndarray:
        totals = self.outline.totals[self.nodes]
        return self.lettering.em * (0.11 + 0.95 * totals / (totals[0] or 1))

    @cached_property
    def largest_first(self) -> np.ndarray:
        return np.argsort(-self.outline.totals[self.nodes], kind="stable")

    @cached_property
    def has_trunk(self) -> np.ndarray:
        return self.child_count > _MOST_CURVES

    @cached_property
    def edges(self) -> np.ndarray:
        """Each edge's start and the end of its curve, as x, y, x, y. Siblings leave their parent side by side."""
        widths, parents = self.edge_widths, self.parents
        passed = np.cumsum(widths)
        before, after = passed[self.first_child - 1], passed[self.first_child + self.child_count - 1]
        squeeze = np.minimum(1, 0.5 * self._breadths / np.maximum(after - before, 1))
        offsets = (passed - widths / 2 - (before + after)[parents] / 2) * squeeze[parents]
        starts = np.where(self.has_trunk[parents], self._centres, self._centres[parents] + offsets)
        fan_starts = self._ends[parents] + self.has_trunk[parents] * self._fans / 2
        return self._rectangles(starts, fan_starts, self._centres, self._ends[parents] + self._fans)

    @cached_property
    def _reaches(self) -> np.ndarray:
        """Around all that is painted for a node: its edge, label and card, and its trunk."""
        half, parents = self._slot_breadths / 2, self.parents
        low, high, end = self._centres - half, self._centres + half, self._ends.copy()
        start = np.append(0, self._ends[parents[1:]])
        curved = ~self.has_trunk[parents]
        low[curved] = np.minimum(low, self._centres[parents] - self._breadths[parents] / 4)[curved]
        high[curved] = np.maximum(high, self._centres[parents] + self._breadths[parents] / 4)[curved]
        trunks = np.flatnonzero(self.has_trunk)
        first, last = self.first_child[trunks], self.first_child[trunks] + self.child_count[trunks] - 1
        low[trunks], high[trunks] = np.minimum(low[trunks], low[first]), np.maximum(high[trunks], high[last])
        end[trunks] += self._fans[first]
        return np.asfortranarray(self._rectangles(low, start, high, end))

    def ready(self) -> "TreeScene":
        """Work out now what painting will need. Scenes that are only tried for size never do."""
        _ = self.boxes, self.labels, self.edges, self.largest_first, self._reaches, self.outline.hues
        return self

    def places_in(self, area: QRectF) -> np.ndarray:
        """The nodes for which something is painted in the area."""
        margin = 2 * self.lettering.em
        return np.flatnonzero(touching(self._reaches, area.adjusted(-margin, -margin, margin, margin)))

    def place_at(self, point: QPointF) -> int:
        """The node whose card or label is at a point, or -1."""
        area = QRectF(point, point)
        near = self.places_in(area)
        hits = near[touching(self.boxes[near], area) | (touching(self.labels[near], area) & (near > 0))]
        return int(hits[0]) if len(hits) else -1

    def place_of(self, node: int) -> int:
        """Where a node of the tree is drawn, or -1."""
        stand_in = self.outline.stand_ins[node]
        place = int(np.searchsorted(self.nodes, stand_in))
        return place if node >= 0 and place < len(self) and self.nodes[place] == stand_in else -1

    def nearest(self, point: QPointF, x_scale: float, y_scale: float) -> int:
        centres = (self.boxes[:, :2] + self.boxes[:, 2:]) / 2
        return int(np.argmin((((centres - (point.x(), point.y())) * (x_scale, y_scale)) ** 2).sum(axis=1)))

    def neighbour(self, node: int, along: int, across: int) -> int:
        """The node one step from another: its parent, its largest branch, or the next on its level."""
        tree, place = self.tree, self.place_of(node)
        if place < 0:
            return self.root
        if along > 0 and not tree.is_leaf[node]:
            children = tree.children(node)
            return children[np.argmax(self.outline.totals[children.start : children.stop])]
        if along < 0:
            return int(self.nodes[self.parents[place]])
        beside = min(max(place + across, 0), len(self) - 1)
        return int(self.nodes[beside]) if self.depths[beside] == self.depths[place] else node

    def box(self, place: int) -> QRectF:
        return rectangle(self.boxes[place])

    def outlet(self, place: int) -> QPointF:
        """Where a node's branches leave it."""
        box = self.box(place)
        return QPointF(box.right(), box.center().y()) if self.sideways else QPointF(box.center().x(), box.bottom())

    def inlet(self, place: int) -> QPointF:
        return self.box(place).center() * 2 - self.outlet(place)

    def around(self, places: np.ndarray) -> QRectF:
        """The rectangle that holds these nodes and their labels."""
        parts = np.vstack([self.boxes[places], self.labels[places[places > 0]]])
        return rectangle((*parts[:, :2].min(axis=0), *parts[:, 2:].max(axis=0)))

    def children(self, place: int) -> np.ndarray:
        return self.first_child[place] + np.arange(self.child_count[place])


def rectangle(corners: np.ndarray | tuple[float, ...]) -> QRectF:
    left, top, right, bottom = map(float, corners)
    return QRectF(left, top, right - left, bottom - top)


def touching(rectangles: np.ndarray, area: QRectF) -> np.ndarray:
    left, top, right, bottom = rectangles.T
    return (right >= area.left()) & (left <= area.right()) & (bottom >= area.top()) & (top <= area.bottom())


def _path_sums(amounts: np.ndarray, parents: np.ndarray) -> np.ndarray:
    """The sum from the root down to each node, in steps that double."""
    sums, ancestors = np.append(0, amounts[1:]), parents
    while ancestors[-1]:
        sums, ancestors = sums + sums[ancestors], ancestors[ancestors]
    return sums + amounts[0]
