"""Named figures in a line or a grid."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from workbench.gui.widgets.basics import label


class Fact(NamedTuple):
    name: str
    value: str
    tip: str = ""


class Facts(QWidget):
    """Each figure stands under its name."""

    def __init__(self, per_line: int) -> None:
        super().__init__()
        self._per_line = per_line
        self.values: dict[str, QLabel] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(16)

    def show_facts(self, facts: Sequence[Fact]) -> None:
        for old in self.findChildren(QLabel):
            old.hide()
            old.deleteLater()
        self.values = {fact.name: label(fact.value, "heading", tip=fact.tip) for fact in facts}
        for place, fact in enumerate(facts):
            line, position = divmod(place, self._per_line)
            self._grid.addWidget(label(fact.name, "muted", tip=fact.tip), 2 * line, position)
            self._grid.addWidget(self.values[fact.name], 2 * line + 1, position)
