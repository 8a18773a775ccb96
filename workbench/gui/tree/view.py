"""A drawn tree with its controls."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.trees.tree import Tree
from workbench.gui.tree.canvas import ZOOM_STEP, TreeCanvas
from workbench.gui.widgets.basics import ElidedLabel, card, column, row, tool_button
from workbench.gui.widgets.legend import Legend


class TreeView(QWidget):
    """A card of its own. Nodes are named by their numbers in the Tree."""

    node_selected = Signal(int)

    def __init__(self, compact: bool = False) -> None:
        super().__init__()
        self.tree: Tree | None = None
        self.selected = -1
        self.caption, self.legend, self.canvas = ElidedLabel(look="muted"), Legend(), TreeCanvas()
        self.zoom_in = tool_button("zoom-in", "Zoom in (+)", lambda: self.canvas.zoom_by(ZOOM_STEP))
        self.zoom_out = tool_button("zoom-out", "Zoom out (-)", lambda: self.canvas.zoom_by(1 / ZOOM_STEP))
        self.fit = tool_button("fit", "Fit the whole tree (0)", self.canvas.fit)
        self._bar = row((self.caption, 1), self.zoom_out, self.zoom_in, self.fit, spacing=2)
        column(card(self._bar, (self.canvas, 1), self.legend), on=self)

    def add_to_bar(self, widget: QWidget) -> None:
        self._bar.addWidget(widget)

    @property
    def root_title(self) -> str:
        return self.canvas.scene.titles[0] if self.canvas.scene else ""

    def show_tree(
        self, tree: Tree, test_counts: np.ndarray | None = None, caption: str = "", keep_view: bool = False
    ) -> None:
        self.tree, self.selected = tree, -1
        self.caption.setText(caption)
        self.legend.set_classes(tree.target.values)
        self.canvas.show_tree(tree)

    def select(self, node: int) -> None:
        if node != self.selected:
            self.selected = node
            self.node_selected.emit(node)

    def light_paths(self, shares: np.ndarray | None) -> None:
        self.lit = shares
