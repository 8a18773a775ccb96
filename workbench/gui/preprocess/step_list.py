"""The steps that change the table, in order."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from workbench.engine.catalogue import Spec
from workbench.engine.filters import FILTERS
from workbench.engine.filters.steps import describe_step, divide_steps
from workbench.gui.appearance import theme
from workbench.gui.session import Session
from workbench.gui.widgets.basics import STRETCH, add_action, button, card, column, label, plain_tip, row, tool_button
from workbench.gui.widgets.tables import Field, Index, RecordModel, RecordTable, Role

EACH_FOLD, TRAINING_ONLY = "each fold", "training only"
TIMING_MEANS = {
    "": "Applied once, to the whole table.",
    EACH_FOLD: "Fitted afresh on the training rows of each fold, so that no test row leaks into a model.",
    TRAINING_ONLY: "Applied to the training rows of each fold. Test rows stay as they are.",
}


def timing_mark(steps: Sequence[Spec], place: int) -> str:
    """An edit that follows a learned step has to be run in each fold too."""
    if place < len(divide_steps(steps)[0]):
        return ""
    return EACH_FOLD if FILTERS[steps[place].name].fit else TRAINING_ONLY


class _Entry(NamedTuple):
    place: int
    text: str
    mark: str


_FIELDS = (
    Field("No.", lambda entry: entry.place + 1, str),
    Field("Step", lambda entry: entry.text),
    Field("When", lambda entry: entry.mark),
)


class _StepsModel(RecordModel):
    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        entry = self.records[index.row()]
        if role == Role.ForegroundRole:
            return (QColor(theme().muted), None, QColor(theme().accent))[index.column()]
        if role == Role.ToolTipRole:
            return plain_tip(f"{entry.text}\n{TIMING_MEANS[entry.mark]}")
        return super().data(index, role)


class StepList(QWidget):
    add_wanted = Signal()
    # The place of a step.
    edit_wanted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._steps: tuple[Spec, ...] = ()
        tip = "Choose a filter, and see what it does before it is applied."
        self.add_button = button("Add step…", self.add_wanted.emit, look="primary", tip=tip, icon_name="add")
        self.undo_button = tool_button("undo", "Undo", session.undo)
        self.redo_button = tool_button("redo", "Redo", session.redo)
        self.edit_button = tool_button("edit", "Edit the selected step", self._edit)
        self.delete_button = tool_button("delete", "Delete the selected step", self._delete)
        self.table = RecordTable("Steps", _FIELDS, wide=1, model=_StepsModel(_FIELDS, self))
        self.table.setSelectionMode(RecordTable.SelectionMode.SingleSelection)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setMinimumSectionSize(0)
        self._empty = label(
            "Each change is listed here, and can be undone. Your file stays as it is.", "muted", wrap=True
        )
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tools = row(self.edit_button, self.delete_button, self.undo_button, self.redo_button, spacing=2)
        heading = row(label("Steps", "heading"), STRETCH, tools, self.add_button)
        column(card(heading, (self.table, 1), (self._empty, 1)), on=self)

        for action in (
            add_action(self.table, "Edit…", self._edit),
            add_action(self.table, "Delete", self._delete, "Del", "Backspace"),
            add_action(self.table, "Move up", partial(self._move, -1), "Alt+Up"),
            add_action(self.table, "Move down", partial(self._move, 1), "Alt+Down"),
        ):
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.table.activated.connect(self._edit)
        session.data_changed.connect(self._show_steps)
        self._show_steps()

    def _show_steps(self) -> None:
        steps, history = self._session.steps, self._session.history
        if steps != self._steps:
            new = [place for place, step in enumerate(steps) if step not in self._steps]
            current = new[-1] if new else min(self.table.currentIndex().row(), len(steps) - 1)
            entries = [_Entry(i, describe_step(step), timing_mark(steps, i)) for i, step in enumerate(steps)]
            self.table.records.set_records(entries)
            # Until it is laid out, the table cannot scroll as far as a new row.
            self.table.doItemsLayout()
            self.table.setCurrentIndex(self.table.records.index(current, 0))
            self._steps = steps
        for part in (self.table, self.edit_button, self.delete_button):
            part.setVisible(bool(steps))
        self._empty.setVisible(not steps)
        self.undo_button.setEnabled(history.can_undo)
        self.redo_button.setEnabled(bool(history.undone))
        self.undo_button.setToolTip(
            plain_tip(f"Undo: {history.present.action}" if history.can_undo else "Nothing to undo")
        )
        self.redo_button.setToolTip(
            plain_tip(f"Redo: {history.undone[-1].action}" if history.undone else "Nothing to redo")
        )

    def _edit(self) -> None:
        if self.table.current:
            self.edit_wanted.emit(self.table.current.place)

    def _delete(self) -> None:
        if entry := self.table.current:
            steps = (*self._steps[: entry.place], *self._steps[entry.place + 1 :])
            self._session.replace_steps(self._steps, steps, f"Delete step {entry.place + 1}")

    def _move(self, by: int) -> None:
        if (entry := self.table.current) and 0 <= entry.place + by < len(self._steps):
            steps = list(self._steps)
            steps.insert(entry.place + by, steps.pop(entry.place))
            self._session.replace_steps(self._steps, tuple(steps), f"Move step {entry.place + 1}")
            self.table.setCurrentIndex(self.table.records.index(entry.place + by, 0))
