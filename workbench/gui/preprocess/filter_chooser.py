"""The catalogue of filters, under its headings."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from workbench.engine.filters import FILTERS
from workbench.engine.filters.filter import Filter, Group
from workbench.gui.appearance import theme
from workbench.gui.widgets.basics import column, plain_tip

_NAME = Qt.ItemDataRole.UserRole


class FilterChooser(QWidget):
    # The name of a filter.
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText="Search the filters", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the filters")
        self.list = QListWidget()
        self.list.setSpacing(2)
        self.list.setAccessibleName("Filters")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column(self.search, self.list, on=self)
        self._items: dict[str, QListWidgetItem] = {}
        self._headings = {group: self._add_group(group) for group in Group}
        self.search.textChanged.connect(self._narrow)
        self.list.currentItemChanged.connect(lambda: self.chosen.emit(self.current))

    @property
    def current(self) -> str:
        return self.list.currentItem().data(_NAME)

    def choose(self, name: str) -> None:
        self.list.setCurrentItem(self._items[name])

    def _add_group(self, group: Group) -> QListWidgetItem:
        heading, font = QListWidgetItem(group.value, self.list), self.font()
        font.setBold(True)
        heading.setFont(font)
        heading.setForeground(QColor(theme().muted))
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        for entry in FILTERS:
            if entry.group is group:
                item = self._items[entry.name] = QListWidgetItem(f"  {entry.title}", self.list)
                item.setData(_NAME, entry.name)
                item.setToolTip(plain_tip(entry.summary))
        return heading

    def _narrow(self, text: str) -> None:
        wanted = text.strip().casefold()
        found = [entry for entry in FILTERS if wanted in _searched_text(entry)]
        for entry in FILTERS:
            self._items[entry.name].setHidden(entry not in found)
        for group, heading in self._headings.items():
            heading.setHidden(all(entry.group is not group for entry in found))
        if found and (self.list.currentItem() is None or self.list.currentItem().isHidden()):
            self.choose(found[0].name)


def _searched_text(entry: Filter) -> str:
    choices = (choice for parameter in entry.parameters for choice in parameter.choices)
    return " ".join([entry.title, entry.name, entry.summary, *entry.aliases, *choices]).casefold()
