"""Editors for the parameters of a filter that name attributes and values, or hold a formula."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Property, QAbstractTableModel, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.engine.catalogue import Holds, Parameter, join_names, split_names
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.summary import attributes_and_words
from workbench.engine.filters.filter import Filter, Timing
from workbench.engine.filters.formula import written_name
from workbench.gui.widgets.basics import button, column, combo_box, label, plain_tip, row
from workbench.gui.widgets.parameter_form import Editor, ParameterForm, make_editor
from workbench.gui.widgets.tables import ROOT, Index, Role, TableView

_LINES_IN_SIGHT = 8


class _Ticks(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.listed: Sequence[str] = ()
        self.ticked: set[str] = set()

    def show(self, listed: Sequence[str]) -> None:
        self.beginResetModel()
        self.listed = listed
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.listed)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        name = self.listed[index.row()]
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if name in self.ticked else Qt.CheckState.Unchecked
        return name if role == Role.DisplayRole else plain_tip(name) if role == Role.ToolTipRole else None


class _TickList(TableView):
    toggled = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.setSelectionMode(TableView.SelectionMode.NoSelection)
        self.pressed.connect(lambda index: self.toggled.emit(index.row()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.toggled.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(0, min(self.model().rowCount(), _LINES_IN_SIGHT) * self.verticalHeader().defaultSectionSize())


class NamesPicker(QWidget):
    """A list to tick, whose `text` is the ticked names."""

    textChanged = Signal()

    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self._names: Sequence[str] = ()
        self._blank_means = parameter.blank_means
        self._ticks = _Ticks(self)
        self.list, self.count = _TickList(parameter.label), label(look="muted", wrap=True)
        self.list.setModel(self._ticks)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName(f"Search: {parameter.label}")
        self.all_button = button("All", lambda: self._tick(self._ticks.ticked | set(self._ticks.listed)), look="link")
        none_button = button("None", lambda: self._tick(set()), look="link")
        column(
            self.search, self.list, row((self.count, 1), self.all_button, none_button, spacing=0), on=self, spacing=4
        )
        self.setFocusProxy(self.list)
        self.search.textChanged.connect(self._list)
        self.list.toggled.connect(lambda line: self._tick(self._ticks.ticked ^ {self._ticks.listed[line]}))

    def offer(self, names: Sequence[str]) -> None:
        self._names = names
        self.search.setVisible(len(names) > _LINES_IN_SIGHT)
        self.search.clear()
        self._list()
        self.list.setFixedHeight(self.list.sizeHint().height() + 2)
        self._tick(self._ticks.ticked)

    def _list(self) -> None:
        wanted = self.search.text().casefold()
        self._ticks.show([name for name in self._names if wanted in name.casefold()])

    def _tick(self, names: set[str]) -> None:
        self._ticks.ticked = ticked = names.intersection(self._names)
        nothing = f"With none ticked: {self._blank_means}" if self._blank_means else "None ticked"
        self.count.setText(f"{len(ticked):,} ticked" if ticked else nothing if self._names else "None to choose from")
        self.list.viewport().update()
        self.textChanged.emit()

    def _text(self) -> str:
        return join_names(name for name in self._names if name in self._ticks.ticked)

    def _set_text(self, text: str) -> None:
        self._tick(set(split_names(text)))

    text = Property(str, _text, _set_text)


class FormulaBox(QWidget):
    textChanged = Signal()

    def __init__(self, parameter: Parameter, names: Sequence[str]) -> None:
        super().__init__()
        self.line, self.names = QLineEdit(), combo_box("Insert an attribute")
        self.line.setAccessibleName(parameter.label)
        self.names.setPlaceholderText("Insert an attribute")
        self.names.addItems(names)
        column(self.line, self.names, label(parameter.help, "muted", wrap=True), on=self, spacing=4)
        self.setFocusProxy(self.line)
        self.line.textChanged.connect(self.textChanged)
        self.names.activated.connect(self._insert)

    def _insert(self) -> None:
        self.line.insert(written_name(self.names.currentText()))
        self.names.setCurrentIndex(-1)
        self.line.setFocus()

    def _text(self) -> str:
        return self.line.text()

    def _set_text(self, text: str) -> None:
        self.line.setText(text)

    text = Property(str, _text, _set_text)


def filter_form(entry: Filter, data: Dataset) -> ParameterForm:
    """A form that offers the attributes and values of the table that the step will be given."""

    def make(parameter: Parameter) -> Editor:
        if parameter.holds is Holds.TEXT:
            return make_editor(parameter)
        if parameter.holds is Holds.FORMULA:
            editor = Editor(FormulaBox(parameter, [a.name for a in attributes_and_words(data)]), "text")
        elif parameter.holds in (Holds.ATTRIBUTES, Holds.VALUES):
            editor = Editor(NamesPicker(parameter), "text")
        else:
            editor = Editor(combo_box(parameter.label), "currentText")
            editor.widget.setPlaceholderText(parameter.blank_means or "Choose…")
        if parameter.holds in (Holds.ATTRIBUTE, Holds.ATTRIBUTES):
            _offer(editor, _suitable_names(entry, parameter, data))
        editor.widget.setAccessibleName(parameter.label)
        return editor

    def offer_values() -> None:
        name = str(form.editors["attribute"].value)
        for editor in of_values:
            _offer(editor, data.attributes[data.index(name)].values if name else ())

    form = ParameterForm(entry, make, stacked=True)
    if of_values := [form.editors[p.name] for p in entry.parameters if p.holds in (Holds.VALUE, Holds.VALUES)]:
        form.editors["attribute"].changed.connect(offer_values)
        offer_values()
    return form


def _offer(editor: Editor, names: Sequence[str]) -> None:
    if isinstance(editor.widget, NamesPicker):
        editor.widget.offer(names)
    else:
        editor.widget.clear()
        editor.widget.addItems(names)


def _suitable_names(entry: Filter, parameter: Parameter, data: Dataset) -> list[str]:
    attributes = attributes_and_words(data) if entry.name in ("remove", "keep") else data.attributes
    spared = data.class_index if entry.timing is Timing.LEARNED else None
    return [a.name for index, a in enumerate(attributes) if a.kind in parameter.kinds and index != spared]
