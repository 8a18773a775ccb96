"""A searchable list in which to tick a few of any number of attributes."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.gui.widgets.basics import button, card, column, label, plain_tip, row
from workbench.gui.widgets.tables import ROOT, Index, Role, TableView


class _Names(QAbstractTableModel):
    def __init__(self, owner: "AttributeTicks") -> None:
        super().__init__(owner)
        self._owner = owner
        self.names: list[str] = []

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.names)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        name = self.names[index.row()]
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if name in self._owner.ticked else Qt.CheckState.Unchecked
        return name if role == Role.DisplayRole else plain_tip(name) if role == Role.ToolTipRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self._owner.toggle(self.names[index.row()])
        return True


class AttributeTicks(QWidget):
    changed = Signal()

    def __init__(self, most: int) -> None:
        super().__init__()
        self.ticked: list[str] = []
        self._most, self._by_hand = most, False
        self._offered: Sequence[str] = ()
        self._names, self.table = _Names(self), TableView("Attributes to plot")
        self.table.setModel(self._names)
        self.table.setEditTriggers(TableView.EditTrigger.NoEditTriggers)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.search = QLineEdit(placeholderText="Find an attribute", clearButtonEnabled=True)
        self.search.setAccessibleName("Find an attribute")
        self.search.textChanged.connect(self._list)
        self.order = label(look="muted", wrap=True)
        self.first = button(f"First {most}", lambda: self._tick(self._names.names[:most]), look="link")
        self.none = button("None", lambda: self._tick([]), look="link")
        column(card(self.search, self.order, (self.table, 1), row(self.first, self.none, None)), on=self)

    def list_names(self, names: Sequence[str]) -> None:
        self._offered = names
        self._list()

    def suggest(self, names: Sequence[str]) -> None:
        """The user's own ticks stay for as long as all those attributes do."""
        self._by_hand &= bool(self.ticked) and set(self.ticked) <= set(self._offered)
        self.ticked = self.ticked if self._by_hand else list(names)
        self.table.viewport().update()

    def toggle(self, name: str) -> None:
        """One tick too many takes the place of the oldest."""
        others = [other for other in self.ticked if other != name]
        self._tick(others if name in self.ticked else [*others, name][-self._most :])

    def _tick(self, names: list[str]) -> None:
        self.ticked, self._by_hand = names, True
        self.table.viewport().update()
        self.changed.emit()

    def _list(self) -> None:
        wanted = self.search.text().casefold()
        self._names.beginResetModel()
        self._names.names = [name for name in self._offered if wanted in name.casefold()]
        self._names.endResetModel()
