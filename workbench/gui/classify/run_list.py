"""Earlier runs, to reopen, rename, delete or take the settings from."""

from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QMenu, QToolButton, QWidget

from workbench.engine.evaluation.decisions import Costs
from workbench.engine.evaluation.result import main_score
from workbench.gui.session import Run, Session
from workbench.gui.widgets.basics import STRETCH, add_action, card, column, label, plain_tip, row, tool_button
from workbench.gui.widgets.tables import Field, Index, RecordModel, RecordTable, Role
from workbench.reports.verdicts import decision_text, main_score_text


def _test_text(run: Run) -> str:
    experiment = run.result.experiment
    decision = "" if not experiment.decision else ", costs" if isinstance(experiment.decision, Costs) else ", threshold"
    return experiment.test.short_title + decision


_FIELDS = (
    Field("Run", lambda run: run.name),
    Field("Test", _test_text),
    Field("Score", lambda run: main_score(run.result.scores), str, "The share correct, or for a number the RMSE."),
)


class _Runs(RecordModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(_FIELDS, parent)
        self._session = session

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if index.column() == 0 else Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        run = self.records[index.row()]
        if role == Role.ToolTipRole:
            return plain_tip(f"{run.name}\n{run.result.experiment}\n{decision_text(run.result)}".strip())
        if role == Role.DisplayRole and index.column() == 0 and self._is_of_another_table(run):
            return f"{run.name} · {run.result.data.name}"
        if role == Role.DisplayRole and index.column() == len(_FIELDS) - 1:
            return ("" if run.result.classes else "RMSE ") + main_score_text(run.result, main_score(run.result.scores))
        return super().data(index, role)

    def _is_of_another_table(self, run: Run) -> bool:
        source = self._session.source
        return source is not None and source.name != run.result.data.name

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self._session.rename_run(self.records[index.row()], value)
        return True


class RunList(QWidget):
    settings_wanted = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        table = self.table = RecordTable("Runs", _FIELDS, model=_Runs(session, self))
        table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        table.setSelectionMode(RecordTable.SelectionMode.SingleSelection)
        table.setEditTriggers(RecordTable.EditTrigger.DoubleClicked | RecordTable.EditTrigger.EditKeyPressed)
        self.use_action = add_action(
            table, "Use these settings", lambda: self.settings_wanted.emit(table.current.result)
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
        session.source_changed.connect(self._list_runs)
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
