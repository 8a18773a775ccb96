"""Earlier runs, to reopen, rename, delete or take the settings from."""

from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from workbench.engine.wording import percent_text
from workbench.gui.session import Session
from workbench.gui.widgets.basics import STRETCH, add_action, card, column, label, plain_tip, row, tool_button
from workbench.gui.widgets.tables import Field, Index, RecordModel, RecordTable, Role

_FIELDS = (
    Field("Run", lambda run: run.name),
    Field("Test", lambda run: run.result.experiment.test.short_title),
    Field("Correct", lambda run: run.result.scores.accuracy, percent_text),
)


class _Runs(RecordModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(_FIELDS, parent)
        self._session = session

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if index.column() == 0 else Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        run = self.records[index.row()]
        return (
            plain_tip(f"{run.name}\n{run.result.experiment}") if role == Role.ToolTipRole else super().data(index, role)
        )

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self._session.rename_run(self.records[index.row()], value)
        return True


class RunList(QWidget):
    settings_wanted = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        table = self.table = RecordTable("Runs", _FIELDS, model=_Runs(session, self))
        table.setSelectionMode(RecordTable.SelectionMode.SingleSelection)
        table.setEditTriggers(RecordTable.EditTrigger.DoubleClicked | RecordTable.EditTrigger.EditKeyPressed)
        self.use_action = add_action(
            table, "Use these settings", lambda: self.settings_wanted.emit(table.current.result.experiment)
        )
        self.rename_action = add_action(table, "Rename", lambda: table.edit(table.currentIndex().siblingAtColumn(0)))
        self.delete_action = add_action(table, "Delete", lambda: session.delete_run(table.current), "Del")
        self.delete_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        menu = QMenu(self)
        menu.addActions(table.actions())
        more = tool_button("more", "What to do with the chosen run")
        more.setMenu(menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        column(card(row(label("Runs", "heading"), STRETCH, more), table), on=self)

        table.record_chosen.connect(session.show_run)
        session.runs_changed.connect(self._list_runs)
        session.current_run_changed.connect(self._mark_current)
        self._list_runs()

    def _list_runs(self) -> None:
        self.table.records.set_records(self._session.runs[::-1])
        self._mark_current()

    def _mark_current(self) -> None:
        self.table.choose(self._session.current_run)
        for action in self.table.actions():
            action.setEnabled(self.table.current is not None)
