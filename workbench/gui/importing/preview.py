"""The rows as they would be read, with a way to change each column's type and role."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from workbench.engine.data.attribute import Kind, Role
from workbench.engine.data.dataset import Dataset
from workbench.gui.widgets.basics import STRETCH, card, column, combo_box, label, row
from workbench.gui.widgets.rows import RowsModel, RowsView


class _TypedRows(RowsModel):
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        answer = super().headerData(section, orientation, role)
        if self.table is None or orientation == Qt.Orientation.Vertical or role != Qt.ItemDataRole.DisplayRole:
            return answer
        attribute = self.table.attributes[section]
        return f"{answer} · {attribute.kind if attribute.role is Role.INPUT else attribute.role}"


class Preview(QWidget):
    # A column's name, and its new type or role.
    type_chosen = Signal(str, str)
    role_chosen = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self.rows = RowsView("Preview", _TypedRows(self))
        self.names, self.kind, self.role = (
            combo_box("Column"),
            combo_box("Type", letters=8),
            combo_box("Role", letters=9),
        )
        for box, choices, chosen in ((self.kind, Kind, self.type_chosen), (self.role, Role, self.role_chosen)):
            box.addItems([choice.capitalize() for choice in choices])
            box.textActivated.connect(lambda text, chosen=chosen: chosen.emit(self.names.currentText(), text.lower()))
        self.names.currentIndexChanged.connect(self._show_column)
        self.rows.clicked.connect(lambda index: self.names.setCurrentIndex(index.column()))
        self.rows.horizontalHeader().sectionClicked.connect(self.names.setCurrentIndex)
        self.choosers = QWidget()
        row(*_titled(self.names), *_titled(self.kind), *_titled(self.role), STRETCH, on=self.choosers)
        column(self.choosers, (card(self.rows, margin=2), 1), on=self)
        self.setEnabled(False)

    def show_table(self, data: Dataset) -> None:
        chosen, scrolled_to = self.names.currentText(), self.rows.horizontalScrollBar().value()
        self.setEnabled(True)
        self.rows.show()
        self.rows.show_rows(data)
        self.rows.horizontalScrollBar().setValue(scrolled_to)
        self.names.clear()
        self.names.addItems([attribute.name for attribute in data.attributes])
        self.names.setCurrentText(chosen)

    def _show_column(self, index: int) -> None:
        if index >= 0 and (data := self.rows.rows.table) is not None:
            self.kind.setCurrentText(data.attributes[index].kind.capitalize())
            self.role.setCurrentText(data.attributes[index].role.capitalize())


def _titled(box: QComboBox) -> tuple[QWidget, QWidget]:
    return label(box.accessibleName(), buddy=box), box
