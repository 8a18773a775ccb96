"""The list of attributes, with the changes that are wanted most often."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QMenu

from workbench.engine.catalogue import join_names
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind, Role
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters import FILTERS
from workbench.gui.preprocess.attribute_lines import (
    FIELDS,
    NAME_COLUMN,
    Line,
    LinesModel,
    LinesTable,
    lines_of,
    longest_texts,
)
from workbench.gui.preprocess.lazy_view import LazyView
from workbench.gui.preprocess.selections import hide_selection_from_headers, selected_lines
from workbench.gui.session import Session
from workbench.gui.widgets.basics import STRETCH, add_action, button, card, column, label, plain_tip, row


class AttributeList(LazyView):
    # The table, and the lines that pass the search, in the order shown.
    listed = Signal(object, object)
    # The table, and the current line.
    chosen = Signal(object, object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lines: list[Line] = []
        self._table: Dataset | None = None
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the attributes")
        self.search.setToolTip(plain_tip("Part of a name, or a type such as numeric or ignored (Ctrl+F)."))
        self._model = LinesModel(self)
        self.table = LinesTable("Attributes", FIELDS, wide=NAME_COLUMN, model=self._model)
        self.table.setEditTriggers(LinesTable.EditTrigger.DoubleClicked)
        hide_selection_from_headers(self.table)
        self._add_actions()
        heading = row(label("Attributes", "heading"), STRETCH, (self.search, 2))
        buttons = row(self.remove_button, self.ignore_button, self.rename_button, self.type_button, STRETCH, spacing=6)
        column(card(heading, (self.table, 1), buttons), on=self)

        self.search.textChanged.connect(self._list)
        self._model.renamed.connect(self._rename)
        self._model.layoutChanged.connect(lambda: self.listed.emit(*self.listing))
        self.table.record_chosen.connect(lambda line: self.chosen.emit(self._table, line))
        self.table.selectionModel().selectionChanged.connect(self._offer)
        session.data_changed.connect(self.invalidate)
        session.source_changed.connect(self.search.clear)
        session.source_changed.connect(self.table.selectionModel().clear)

    def _add_actions(self) -> None:
        remove = partial(self._change_selected, "remove")
        self.remove_button = button("Remove", remove)
        self.ignore_button = button("Ignore", self._ignore_or_use)
        self.rename_button = button("Rename", self._start_renaming)
        self.type_button = button("Type", lambda: None)
        self.types = QMenu("Change type", self)
        for kind in Kind:
            add_action(self.types, kind.capitalize(), partial(self._change_selected, "retype", to=kind.value))
        self.type_button.setMenu(self.types)
        for action in (
            add_action(self.table, "Remove", remove, "Del", "Backspace"),
            add_action(self.table, "Keep only these", partial(self._change_selected, "keep")),
            add_action(self.table, "Ignore or use", self._ignore_or_use),
            add_action(self.table, "Rename", self._start_renaming, "F2"),
            add_action(self.table, "Make this the class", self._make_class),
        ):
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.table.addAction(self.types.menuAction())
        add_action(self, "Search", self.search.setFocus, "Ctrl+F")

    @property
    def selected(self) -> list[Line]:
        return [self._model.records[place] for place in selected_lines(self.table).tolist()]

    @property
    def listing(self) -> tuple[Dataset | None, list[Line]]:
        """What `listed` last said."""
        return self._table, self._model.records

    def choose(self, line: Line) -> None:
        self.table.setCurrentIndex(self._model.index(self._model.records.index(line), NAME_COLUMN))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With little room or large text, the names matter more than their numbers and distinct values."""
        for place in (0, len(FIELDS) - 1):
            self.table.setColumnHidden(place, self.width() < 22 * self.fontMetrics().height())

    def refresh(self) -> None:
        data, earlier = self.data, self._lines

        def count(context: Context) -> tuple[list[Line], list[str]]:
            lines = lines_of(data, earlier, context)
            return lines, longest_texts(lines)

        def show(counted: tuple[list[Line], list[str]]) -> None:
            self._table, (self._lines, self.table.longest) = data, counted
            self._list()

        self.lane.start(count, show)

    def _list(self) -> None:
        current, place = self.table.current, self.table.currentIndex().row()
        wanted = self.search.text().strip().casefold()
        self._model.set_records([line for line in self._lines if not wanted or _matches(line, wanted)])
        lines = self._model.records
        self.listed.emit(*self.listing)
        if lines:
            same = (i for i, line in enumerate(lines) if current and line.attribute.name == current.attribute.name)
            place = next(same, place if 0 <= place < len(lines) else 0)
            self.table.setCurrentIndex(self._model.index(place, NAME_COLUMN))
        self._offer()

    def _offer(self) -> None:
        lines = self.selected
        nothing = "" if lines else "Select attributes in the list first."
        words = "Words can only be removed." if any(line.is_word for line in lines) else ""
        several = "Select one attribute to rename." if len(lines) > 1 else ""
        only_class = "Choose another class first." if [line.is_class for line in lines] == [True] else ""
        self.ignore_button.setText("Use" if _all_set_aside(lines) else "Ignore")
        for control, tip, obstacle in (
            (self.remove_button, "Take the selected attributes out of the table (Delete).", nothing),
            (self.ignore_button, "Learners skip an ignored attribute, but it stays.", nothing or words or only_class),
            (self.rename_button, "Give the attribute another name (F2).", nothing or words or several),
            (self.type_button, "Read the selected attributes as another type.", nothing or words),
        ):
            control.setEnabled(not obstacle)
            control.setToolTip(plain_tip(obstacle or tip))

    def _change_selected(self, filter_name: str, spare_class: bool = False, **settings: str) -> None:
        if names := [line.attribute.name for line in self.selected if not (spare_class and line.is_class)]:
            self.session.add_step(FILTERS[filter_name].spec(attributes=join_names(names), **settings))

    def _ignore_or_use(self) -> None:
        self._change_selected("use" if _all_set_aside(self.selected) else "ignore", spare_class=True)

    def _start_renaming(self) -> None:
        if self.table.current and not self.table.current.is_word:
            self.table.edit(self.table.currentIndex().siblingAtColumn(NAME_COLUMN))

    def _rename(self, name: str, new_name: str) -> None:
        self.session.add_step(FILTERS["rename"].spec(attribute=name, to=new_name))

    def _make_class(self) -> None:
        if self.table.current and not self.table.current.is_class:
            self.session.choose_class(self.table.current.attribute.name)


def _matches(line: Line, wanted: str) -> bool:
    return wanted in line.attribute.name.casefold() or wanted in line.type_text.casefold().split(", ")


def _all_set_aside(lines: list[Line]) -> bool:
    return bool(lines) and all(line.attribute.role is not Role.INPUT for line in lines)
