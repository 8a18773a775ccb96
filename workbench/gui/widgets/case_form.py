"""A form for the values of one row, however many attributes it has."""

import math
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import islice

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset
from workbench.engine.wording import date_text, number_text
from workbench.gui.widgets.basics import STRETCH, ElidedLabel, column, combo_box, label, scrolled

# A number, a date in seconds, the code of a nominal value, a text, or None for missing.
Cell = float | str | None
_MOST_FIELDS = 25
_LEAST_FIELDS_FOR_SEARCH = 10
_MISSING = "missing"


def case_table(attributes: Sequence[Attribute], cells: Sequence[Cell]) -> Dataset:
    """A table of one row, with no class chosen."""

    def column_of(attribute: Attribute, cell: Cell) -> Column:
        if attribute.kind is Kind.TEXT:
            import pyarrow as pa

            return pa.array([cell], pa.string())
        if attribute.is_nominal:
            return np.array([MISSING_CODE if cell is None else cell], np.int32)
        return np.array([math.nan if cell is None else cell], float)

    return Dataset.of("One case", attributes, list(map(column_of, attributes, cells)))


def _cell_text(attribute: Attribute, cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    return date_text(cell) if attribute.kind is Kind.DATE else number_text(cell, digits=15)


def _read_cell(attribute: Attribute, text: str) -> Cell:
    """Raises ValueError for what is no value of this kind."""
    if attribute.kind is Kind.TEXT:
        return text or None
    if text.strip() in ("", "?"):
        return None
    if attribute.kind is Kind.DATE:
        moment = datetime.fromisoformat(text.strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


class CaseForm(QWidget):
    """Any value may be left missing. Only a few fields exist at a time, and a search brings up the others."""

    # The user has changed `cells`, or typed something that gives a `problem`.
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.attributes: Sequence[Attribute] = ()
        self.cells: list[Cell] = []
        # The fields on screen, by the attribute's place.
        self.editors: dict[int, QLineEdit | QComboBox] = {}
        self._names: dict[int, ElidedLabel] = {}
        self._hints: Mapping[int, str] = {}
        self._order: Sequence[int] = ()
        self._stressed: frozenset[int] = frozenset()
        self._unreadable: dict[int, str] = {}
        self.search = QLineEdit(placeholderText="Find an attribute", clearButtonEnabled=True)
        self.search.setAccessibleName("Find an attribute")
        self.search.textEdited.connect(self._make_fields)
        self.rest = label(look="muted", wrap=True)
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, 1)
        column(self.search, (scrolled(column(self._grid, self.rest, STRETCH)), 1), on=self)

    @property
    def problem(self) -> str:
        """What is wrong with a typed value, if anything. `cells` must not be used while there is something."""
        for index, text in self._unreadable.items():
            attribute = self.attributes[index]
            wanted = "a date such as 2024-12-31" if attribute.kind is Kind.DATE else "a number such as 1250.5"
            return f"“{attribute.name}” needs {wanted}, not “{text}”. Leave it empty for a missing value."
        return ""

    def show_case(
        self,
        attributes: Sequence[Attribute],
        cells: Sequence[Cell],
        first: Sequence[int] = (),
        hints: Mapping[int, str] | None = None,
    ) -> None:
        """The attributes at the places in `first` lead the form. An empty typed field shows its hint."""
        self._hints = hints or {}
        order = list(dict.fromkeys([*first, *range(len(attributes))]))
        if attributes == self.attributes and order == self._order:
            self.set_cells(cells)
        else:
            self.attributes, self.cells, self._order, self._unreadable = attributes, list(cells), order, {}
            self.search.clear()
            self.search.setVisible(len(attributes) >= _LEAST_FIELDS_FOR_SEARCH)
            self._make_fields()

    def set_cells(self, cells: Sequence[Cell]) -> None:
        self.cells, self._unreadable = list(cells), {}
        self._fill_fields()

    def stress(self, places: frozenset[int]) -> None:
        """Make the names of these attributes stand out."""
        self._stressed = places
        for index, name in self._names.items():
            name.setProperty("look", "heading" if index in places else "muted" if places else "")
            name.style().polish(name)

    def _make_fields(self) -> None:
        for old in (*self._names.values(), *self.editors.values()):
            self._grid.removeWidget(old)
            old.hide()
            old.deleteLater()
        sought = self.search.text().strip().casefold()
        found = [index for index in self._order if sought in self.attributes[index].name.casefold()]
        if sought:
            found.sort(key=lambda index: len(self.attributes[index].name))
        self.editors = {index: self._editor(index) for index in islice(found, _MOST_FIELDS)}
        self._names = {index: ElidedLabel(self.attributes[index].name) for index in self.editors}
        for line, (index, editor) in enumerate(self.editors.items()):
            self._grid.addWidget(self._names[index], line, 0)
            self._grid.addWidget(editor, line, 1)
        more = len(found) - len(self.editors)
        self.rest.setText(f"Search to reach {more:,} more." if more else "" if found else "No attribute has that name.")
        self._fill_fields()
        self.stress(self._stressed)

    def _editor(self, index: int) -> QLineEdit | QComboBox:
        attribute = self.attributes[index]
        if not attribute.is_nominal:
            typed = QLineEdit()
            typed.setAccessibleName(attribute.name)
            typed.textEdited.connect(partial(self._take_text, index))
            return typed
        box = combo_box(attribute.name, letters=6)
        box.addItems([f"({_MISSING})", *attribute.values])
        box.activated.connect(lambda line: self._take(index, float(line - 1) if line else None))
        return box

    def _fill_fields(self) -> None:
        for index, editor in self.editors.items():
            cell = self.cells[index]
            if isinstance(editor, QComboBox):
                editor.setCurrentIndex(0 if cell is None else int(cell) + 1)
            else:
                editor.setText(self._unreadable.get(index, _cell_text(self.attributes[index], cell)))
                editor.setCursorPosition(0)
                editor.setPlaceholderText(self._hints.get(index, _MISSING))

    def _take_text(self, index: int, text: str) -> None:
        try:
            cell = _read_cell(self.attributes[index], text)
        except ValueError:
            self._unreadable[index] = text
            self.edited.emit()
        else:
            self._take(index, cell)

    def _take(self, index: int, cell: Cell) -> None:
        self.cells[index] = cell
        self._unreadable.pop(index, None)
        self.edited.emit()
