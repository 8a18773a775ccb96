"""What the user has asked to see of a tree, and the scene that shows it."""

from dataclasses import dataclass, field, replace

import numpy as np
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QFont

from workbench.drawing.tree_cards import Cards, Lettering
from workbench.drawing.tree_opening import Opening
from workbench.drawing.tree_outline import Outline
from workbench.drawing.tree_scene import NO_NODES, TreeScene
from workbench.engine.context import Context
from workbench.engine.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class Arrangement:
    tree: Tree
    test_counts: np.ndarray | None = None
    every_node: bool = False
    # None leaves it to whichever way shows more.
    sideways: bool | None = None
    root: int = 0
    # The nodes that the user has unfolded; failing that a number of levels; failing that, as much as is legible.
    unfolded: np.ndarray | None = None
    depth: int = 0
    # Nodes that must be seen whatever else is folded.
    wanted: np.ndarray = field(default_factory=NO_NODES.copy)

    @property
    def fills_the_room(self) -> bool:
        return self.unfolded is None and not self.depth and not self.every_node

    def scene(self, cards: Cards | None, font: QFont, room: QSizeF, context: Context) -> TreeScene:
        """`cards` are those of an earlier scene of this tree, if they still hold."""
        cards = cards or Cards(Outline(self.tree, self.test_counts, self.every_node), Lettering(font))
        opening, depths = Opening(cards, room, self.sideways, self.root, self.wanted, context), self.tree.depths
        if self.fills_the_room:
            return opening.legibly()
        if self.unfolded is not None:
            return opening.exactly(self.unfolded)
        return opening.exactly(depths < depths[self.root] + (self.depth or len(depths)))

    def carried_to(self, tree: Tree, test_counts: np.ndarray | None) -> "Arrangement":
        """The same view of a like tree, such as this one pruned further, as far as the two agree."""
        twins = _twins(self.tree, tree)
        unfolded = None if self.unfolded is None else (twins >= 0) & self.unfolded[twins]
        root = int(np.argmax((twins == self.root) & ~tree.is_leaf))
        return replace(self, tree=tree, test_counts=test_counts, root=root, unfolded=unfolded, wanted=NO_NODES)


def _twins(old: Tree, new: Tree) -> np.ndarray:
    """For each node of the new tree, the old node that the same attributes lead to, or -1."""
    twins, news, olds = np.full(len(new), -1), np.zeros(1, np.int64), np.zeros(1, np.int64)
    while len(news):
        twins[news] = olds
        counts = new.nodes.child_count[news]
        alike = (new.nodes.attribute[news] == old.nodes.attribute[olds]) & (counts == old.nodes.child_count[olds])
        counts = counts * alike
        branches = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
        news = np.repeat(new.nodes.first_child[news], counts) + branches
        olds = np.repeat(old.nodes.first_child[olds], counts) + branches
    return twins
