"""Which attributes do the work in a tree."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.trees.importance import importances
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import counted
from workbench.gui.jobs import Lane
from workbench.gui.tree.inspector.shares import Share, ShareTable, largest_first
from workbench.gui.tree.shown import Shown
from workbench.gui.widgets.basics import column, label


class ImportancePanel(QWidget):
    # The highest node that tests the attribute that was clicked.
    node_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._tree: Tree | None = None
        self._lane = Lane(self)
        self.meaning, self.unused = label(look="muted", wrap=True), label(look="muted", wrap=True)
        tip = "Click an attribute to find its first test in the tree."
        self.table = ShareTable("Attribute importance", ("Attribute", "Importance"), of_classes=False, tip=tip)
        self.table.record_chosen.connect(self._find)
        column(self.meaning, (self.table, 1), self.unused, on=self)

    def show_tree(self, shown: Shown) -> None:
        tree = self._tree = shown.tree
        removed = "squared error" if tree.is_regression else "entropy"
        self.meaning.setText(f"Each attribute's share of the {removed} that this tree removes from its training rows.")
        self._show([])
        self._lane.start(lambda _: largest_first([a.name for a in tree.attributes], importances(tree)), self._show)

    def _show(self, shares: list[Share]) -> None:
        assert self._tree is not None
        self.table.records.set_records(shares)
        rest = len(self._tree.attributes) - len(shares)
        self.unused.setText(f"This tree makes no use of {counted(rest, 'attribute')}, though another tree might.")
        self.unused.setVisible(rest > 0 and (bool(shares) or len(self._tree) == 1))

    def _find(self, share: Share) -> None:
        assert self._tree is not None
        self.node_wanted.emit(int(np.argmax((self._tree.nodes.attribute == share.place) & ~self._tree.is_leaf)))
