"""How much of a tree to unfold, and which way to turn it, so that it is legible in the room there is."""

from bisect import bisect_left
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QSizeF

from workbench.drawing.tree_cards import Cards
from workbench.drawing.tree_outline import above, reached
from workbench.drawing.tree_scene import NO_NODES, TreeScene
from workbench.engine.context import Context

LEGIBLE_ZOOM = 0.83
_MOST_MISFITS = 12
_MOST_TRIALS = 40
# A tree that runs down is the familiar one, so a sideways one has to be this much better.
_SIDEWAYS_HANDICAP = 1.1


def fitting_zoom(scene: TreeScene, room: QSizeF) -> float:
    return min(room.width() / scene.bounds.width(), room.height() / scene.bounds.height())


@dataclass(frozen=True, eq=False)
class Opening:
    cards: Cards
    room: QSizeF
    # None leaves the choice open.
    sideways: bool | None = None
    root: int = 0
    # Nodes that must be seen, whether or not they fit.
    wanted: np.ndarray = field(default_factory=NO_NODES.copy)
    context: Context = field(default_factory=Context)

    def exactly(self, unfolded: np.ndarray) -> TreeScene:
        """With these nodes unfolded, and those on the way to the wanted ones."""
        unfolded = unfolded | above(self.cards.outline.tree, self.wanted)
        if self.sideways is None and self._shown_count(unfolded) > self._capacity():
            # Far too large either way. A long list is easier to follow than a wide one.
            return self._scene(unfolded, sideways=True)
        return max((self._scene(unfolded, way) for way in self._ways()), key=self._legibility)

    def legibly(self, within: np.ndarray | None = None) -> TreeScene:
        """With as much unfolded as is legible, the nodes with most rows first, and none but those `within`."""
        tree = self.cards.outline.tree
        allowed = ~tree.is_leaf if within is None else ~tree.is_leaf & within
        nodes = reached(tree, self.root, allowed)
        nodes = nodes[allowed[nodes]]
        queue = nodes[np.argsort(-tree.totals[nodes], kind="stable")][: self._capacity()]
        needed = above(tree, self.wanted)
        needed[self.root] = True
        if self._shown_count(needed) > self._capacity():
            return self.exactly(needed)
        return max((self._filled(needed, queue, way) for way in self._ways()), key=self._worth)

    def _filled(self, needed: np.ndarray, queue: np.ndarray, sideways: bool) -> TreeScene:
        def with_first(count: int) -> np.ndarray:
            unfolded = needed.copy()
            unfolded[queue[:count]] = True
            return unfolded

        # Leaves are smaller than summaries, so a whole tree may fit where most of it does not.
        if whole := self._if_legible(with_first(len(queue)), sideways):
            return whole
        count = bisect_left(range(1, len(queue)), True, key=lambda n: not self._if_legible(with_first(n), sideways))
        scene, misfits, trials = self._scene(with_first(count), sideways), 0, 0
        for node in queue[count + 1 :].tolist():
            if misfits == _MOST_MISFITS or trials == _MOST_TRIALS:
                break
            if scene.place_of(node) >= 0 and not scene.unfolded[node]:
                unfolded = scene.unfolded.copy()
                unfolded[node] = True
                larger = self._if_legible(unfolded, sideways)
                scene, misfits, trials = larger or scene, misfits + (not larger), trials + 1
        return scene

    def _if_legible(self, unfolded: np.ndarray, sideways: bool) -> TreeScene | None:
        if self._shown_count(unfolded) > self._capacity():
            return None
        scene = self._scene(unfolded, sideways)
        return scene if fitting_zoom(scene, self.room) >= LEGIBLE_ZOOM else None

    def _scene(self, unfolded: np.ndarray, sideways: bool) -> TreeScene:
        return TreeScene(self.cards, unfolded, sideways, self.root, self.wanted, self.context)

    def _shown_count(self, unfolded: np.ndarray) -> int:
        return len(self.cards.outline.shown(self.root, unfolded, self.wanted))

    def _capacity(self) -> int:
        """More nodes than this cannot fit, so they need not be measured."""
        least_slot = 40 * (LEGIBLE_ZOOM * self.cards.lettering.em) ** 2
        return max(round(self.room.width() * self.room.height() / least_slot), 40)

    def _ways(self) -> tuple[bool, ...]:
        return (False, True) if self.sideways is None else (self.sideways,)

    def _legibility(self, scene: TreeScene) -> float:
        return min(fitting_zoom(scene, self.room), 1) / (_SIDEWAYS_HANDICAP if scene.sideways else 1)

    def _worth(self, scene: TreeScene) -> tuple[float, float]:
        """Each node counts, and those that many rows reach count for more."""
        totals = scene.outline.totals[scene.nodes]
        shown = float(np.sqrt(totals / (totals[0] or 1)).sum())
        in_sight = min(fitting_zoom(scene, self.room) / LEGIBLE_ZOOM, 1)
        handicap = _SIDEWAYS_HANDICAP if scene.sideways and scene.folded.any() else 1
        return shown * in_sight**4 / handicap, self._legibility(scene)
