"""A table of rows whose cells can be typed over."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractItemModel, Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from workbench.engine.data.dataset import Dataset
from workbench.engine.filters import FILTERS
from workbench.gui.preprocess.selections import hide_selection_from_headers
from workbench.gui.widgets.rows import Extra, RowsModel, RowsView
from workbench.gui.widgets.tables import Index, Role

_MOST_VALUES_OFFERED = 500


class EditableRows(RowsModel):
    # The step that makes the change. The cell itself changes when the session has taken it.
    edited = Signal(object)
    editable = False

    def flags(self, index: Index) -> Qt.ItemFlag:
        can_edit = self.editable and index.column() >= len(self.extras)
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if can_edit else super().flags(index)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        assert self.table is not None
        if value != self.data(index, Role.EditRole):
            number = int(self.table.row_numbers[self.rows[self.order[index.row()]]])
            name = self.table.attributes[index.column() - len(self.extras)].name
            self.edited.emit(FILTERS["set-cell"].spec(row=number, attribute=name, value=value))
        return False


class CellDelegate(QStyledItemDelegate):
    """Offers a nominal attribute's values, though a new one may be typed."""

    def __init__(self, rows: RowsModel) -> None:
        super().__init__(rows)
        self._rows = rows

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        assert self._rows.table is not None
        values = self._rows.table.attributes[index.column() - len(self._rows.extras)].values
        if not 0 < len(values) <= _MOST_VALUES_OFFERED:
            return QLineEdit(parent, maxLength=2**31 - 1)
        box = QComboBox(parent, editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        box.addItems(values)
        # Completing as one types would turn a new value into an old one that starts alike.
        box.setCompleter(None)  # type: ignore[arg-type]
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        line = _line_of(editor)
        line.setText(index.data(Role.EditRole))
        line.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        model.setData(index, _line_of(editor).text())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        cell = option.rect
        cell.setWidth(max(cell.width(), 6 * editor.fontMetrics().height()))
        editor.setGeometry(cell)


def _line_of(editor: QWidget) -> QLineEdit:
    line = editor.lineEdit() if isinstance(editor, QComboBox) else editor
    assert isinstance(line, QLineEdit)
    return line


class DataTable(RowsView):
    """Keeps its order and the user's place while the cells change under it."""

    def __init__(self) -> None:
        self.editable_rows = EditableRows()
        super().__init__("Data", self.editable_rows)
        self.editable_rows.setParent(self)
        self.setSelectionBehavior(RowsView.SelectionBehavior.SelectItems)
        self.setItemDelegate(CellDelegate(self.rows))
        hide_selection_from_headers(self)

    def list_rows(self, table: Dataset, rows: np.ndarray, extras: Sequence[Extra]) -> None:
        old, header = self.rows.table, self.horizontalHeader()
        if old is None or len(extras) != len(self.rows.extras) or _names(old) != _names(table):
            self.show_rows(table, rows, extras)
        elif np.array_equal(old.row_numbers[self.rows.rows], table.row_numbers[rows]):
            # An edited row stays where it is, even if it now sorts elsewhere.
            self._sorting.stop()
            self.rows.table, self.rows.rows, self.rows.extras = table, rows, extras
            self.viewport().update()
        else:
            self._sorting.stop()
            self.rows.set_rows(table, rows, extras, np.arange(len(rows)))
            if header.sortIndicatorSection() >= 0:
                self._sort(header.sortIndicatorSection(), header.sortIndicatorOrder())


def _names(table: Dataset) -> list[str]:
    return [attribute.name for attribute in table.attributes]
