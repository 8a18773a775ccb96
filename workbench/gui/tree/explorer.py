"""Folding, focusing, selecting and searching a drawn tree, apart from any widget."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QSizeF, Signal
from PySide6.QtWidgets import QApplication

from workbench.drawing.tree_outline import reached
from workbench.drawing.tree_painter import NO_MARKS, Marks
from workbench.drawing.tree_scene import NO_NODES, TreeScene
from workbench.engine.trees.tree import Tree
from workbench.gui.jobs import Lane
from workbench.gui.tree.arrangement import Arrangement

# A row with many missing values can reach every leaf. Only its main paths are unfolded.
_MOST_PATHS_UNFOLDED = 12


@dataclass
class Aim:
    """Where to look once the next scene is ready."""

    afresh: bool = False
    # The node that stays where it is on the screen.
    anchor: int = -1
    # Nodes to bring into sight with their paths, the main one first.
    sought: tuple[int, ...] = ()
    # A node whose branches to bring into sight.
    opened: int = -1


class Explorer(QObject):
    """Nodes are named by their numbers in the tree. Scenes are laid out in the background, and only while in sight."""

    arranged = Signal(Aim)
    marked = Signal()
    node_selected = Signal(int)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.arrangement: Arrangement | None = None
        self.scene: TreeScene | None = None
        self.marks, self.selected = NO_MARKS, -1
        # The way that the user has turned the tree, which lasts from tree to tree.
        self._chosen_sideways: bool | None = None
        self._shares: np.ndarray | None = None
        self._found, self._above_found = NO_NODES, NO_NODES
        self._room, self._aim, self._in_sight, self._due = QSizeF(), Aim(), False, False
        self._font = QApplication.font()
        self._lane = Lane(self)

    @property
    def current_scene(self) -> TreeScene | None:
        """The scene, unless it is still that of an earlier tree."""
        return self.scene if self.scene and self.arrangement and self.scene.tree is self.arrangement.tree else None

    def show_tree(self, tree: Tree, test_counts: np.ndarray | None, keep_view: bool) -> None:
        self.selected, self._shares, self._found, self._above_found = -1, None, NO_NODES, NO_NODES
        if keep_view and self.arrangement:
            self.arrangement = self.arrangement.carried_to(tree, test_counts)
            self._aim = Aim(self._aim.afresh)
            self._change(sideways=self._steady_way())
        else:
            self.arrangement, self.scene = Arrangement(tree, test_counts, sideways=self._chosen_sideways), None
            self._aim = Aim(afresh=True)
            self.arranged.emit(Aim())
            self._change()

    def set_room(self, room: QSizeF) -> None:
        resized, self._room, self._in_sight = room != self._room, room, True
        if not (asked := self.arrangement):
            return
        if resized and asked.fills_the_room:
            marked = [node for node in (self.selected, *self._lit_leaves()) if node >= 0]
            self._aim.sought = tuple(node for node in marked if asked.root in asked.tree.path(node))
            sideways = self._steady_way() if marked else asked.sideways
            self._change(wanted=np.array(self._aim.sought, np.int64), sideways=sideways)
        elif self._due:
            self._change()

    def leave_sight(self) -> None:
        self._in_sight = False

    def follow_font(self) -> None:
        if self._font != QApplication.font():
            self._font, self.scene = QApplication.font(), None
            self._change(afresh=True)

    def turn(self) -> None:
        if self.scene:
            self._chosen_sideways = not self._steady_way()
            self._change(afresh=True, sideways=self._chosen_sideways)

    def set_depth(self, depth: int) -> None:
        """0 for as much as is legible, or for all if every node is shown."""
        self._change(afresh=True, depth=depth, unfolded=None, wanted=NO_NODES, sideways=self._steady_way())

    def show_every_node(self, every: bool) -> None:
        self._change(afresh=True, every_node=every, depth=0, unfolded=None, sideways=self._chosen_sideways)

    def focus(self, node: int) -> None:
        if self.current_scene:
            self._change(afresh=True, root=node, unfolded=None, wanted=NO_NODES, sideways=self._chosen_sideways)

    def toggle(self, node: int, all_below: bool = False) -> None:
        """Unfold a folded node or fold an unfolded one; or unfold everything below it."""
        if not (scene := self.current_scene) or scene.tree.is_leaf[node]:
            return
        unfolded = scene.unfolded.copy()
        unfolded[node] = not unfolded[node]
        if all_below:
            unfolded[reached(scene.tree, node, ~scene.tree.is_leaf)] = True
        self._aim = Aim(anchor=node, opened=node if unfolded[node] else -1)
        self._change(unfolded=unfolded, depth=0, wanted=NO_NODES, sideways=self._steady_way())

    def select(self, node: int, seek: bool = True) -> None:
        changed, self.selected = node != self.selected, node
        self._mark()
        if seek and node >= 0:
            self._seek([node])
        if changed:
            self.node_selected.emit(node)

    def light_paths(self, shares: np.ndarray | None) -> None:
        self._shares = shares
        self._mark()
        if leaves := self._lit_leaves():
            self._seek(leaves)

    def mark_found(self, nodes: np.ndarray, hiding: np.ndarray) -> None:
        """`hiding` are the nodes above those that were found."""
        self._found, self._above_found = nodes, hiding
        self._mark()

    def _lit_leaves(self) -> list[int]:
        if self._shares is None or not self.arrangement:
            return []
        leaves = np.flatnonzero(self.arrangement.tree.is_leaf & (self._shares > 0))
        return leaves[np.argsort(-self._shares[leaves], kind="stable")[:_MOST_PATHS_UNFOLDED]].tolist()

    def _steady_way(self) -> bool | None:
        """The way that the tree runs now, for changes that should not turn it."""
        return self.scene.sideways if self.scene and self._chosen_sideways is None else self._chosen_sideways

    def _seek(self, nodes: list[int]) -> None:
        if not (arrangement := self.arrangement):
            return
        scene, root = self.current_scene, arrangement.root
        if scene and not (self._due or self._lane.busy) and all(scene.place_of(node) >= 0 for node in nodes):
            self.arranged.emit(Aim(sought=tuple(nodes)))
            return
        wanted = np.array([*nodes, *self._lit_leaves(), max(self.selected, 0)])
        if any(root not in arrangement.tree.path(node) for node in nodes):
            root = 0
        self._aim.sought = tuple(nodes)
        self._change(afresh=root != arrangement.root, wanted=wanted, root=root, sideways=self._steady_way())

    def _change(self, afresh: bool = False, **changes: Any) -> None:
        if not self.arrangement:
            return
        self.arrangement = arrangement = replace(self.arrangement, **changes)
        self._aim.afresh |= afresh
        self._due = not self._in_sight
        if self._due:
            self._lane.stop()
            return
        scene, font, room = self.current_scene, self._font, self._room
        still_hold = scene and scene.outline.shows(arrangement.test_counts, arrangement.every_node)
        cards = scene.cards if scene and still_hold else None
        self._lane.start(lambda context: arrangement.scene(cards, font, room, context).ready(), self._show)

    def _show(self, scene: TreeScene) -> None:
        self.scene, aim, self._aim = scene, self._aim, Aim()
        self.marks = self._marks(scene)
        self.arranged.emit(aim)

    def _mark(self) -> None:
        if scene := self.current_scene:
            self.marks = self._marks(scene)
            self.marked.emit()

    def _marks(self, scene: TreeScene) -> Marks:
        def places(nodes: np.ndarray) -> frozenset[int]:
            return frozenset(np.flatnonzero(np.isin(scene.nodes, stand_ins[nodes])).tolist())

        stand_ins, shares = scene.outline.stand_ins, {}
        path = np.array(scene.tree.path(self.selected)) if self.selected >= 0 else NO_NODES
        if self._shares is not None:
            merged = np.bincount(stand_ins, self._shares, len(stand_ins))[scene.nodes]
            shares = dict(zip(np.flatnonzero(merged).tolist(), merged[merged > 0].tolist(), strict=True))
        hiding = self._above_found[~scene.unfolded[self._above_found]]
        return Marks(scene.place_of(self.selected), places(path), shares, places(self._found), places(hiding))
