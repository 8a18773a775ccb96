"""Finding a tree's nodes by attribute, value or class."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from workbench.drawing.tree_outline import above
from workbench.drawing.tree_scene import NO_NODES
from workbench.drawing.tree_words import find
from workbench.engine.context import Context
from workbench.gui.jobs import Lane
from workbench.gui.tree.explorer import Explorer
from workbench.gui.widgets.basics import label, plain_tip


class SearchBox(QLineEdit):
    def __init__(self, explorer: Explorer) -> None:
        super().__init__(placeholderText="Find attribute, value or class", clearButtonEnabled=True)
        self._explorer, self._lane = explorer, Lane(self)
        self._found, self._at, self._step_wanted = NO_NODES, -1, 0
        self.tally = label(look="muted")
        self.setAccessibleName("Find in the tree")
        self.setToolTip(plain_tip("Enter goes to the next match, and Shift+Enter to the one before."))
        self.setMinimumWidth(60)
        self.textChanged.connect(self.search)

    def search(self) -> None:
        arrangement, text = self._explorer.arrangement, self.text().strip()
        self._found, self._step_wanted = NO_NODES, 0
        if not (arrangement and text):
            self._lane.stop()
            self._show((NO_NODES, NO_NODES))
            return

        def look(context: Context) -> tuple[np.ndarray, np.ndarray]:
            nodes = find(arrangement.tree, text, context)
            return nodes, np.flatnonzero(above(arrangement.tree, nodes))

        self._lane.start(look, self._show)

    def _show(self, found_and_above: tuple[np.ndarray, np.ndarray]) -> None:
        self._found, self._at = found_and_above[0], -1
        self._explorer.mark_found(*found_and_above)
        self.tally.setText(f"{len(self._found):,} found")
        self.tally.setVisible(bool(self.text().strip()))
        if self._step_wanted:
            self._step(self._step_wanted)

    def _step(self, step: int) -> None:
        self._step_wanted = step if self._lane.busy else 0
        if count := len(self._found):
            self._at = (self._at + step) % count if self._at >= 0 or step > 0 else count - 1
            self.tally.setText(f"{self._at + 1:,} of {count:,}")
            self._explorer.select(int(self._found[self._at]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)
