"""Asking which runs go into a report."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from workbench.engine.evaluation.result import main_score
from workbench.engine.wording import counted
from workbench.gui.session import Run
from workbench.gui.widgets.basics import STRETCH, button, column, label, row
from workbench.reports.verdicts import main_score_text

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class RunChooser(QDialog):
    """The runs that predict the same as the current one, in the same table, start ticked."""

    def __init__(self, parent: QWidget, runs: Sequence[Run], current: Run) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Save report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._runs, self._current = list(runs), current
        self.list = QListWidget()
        self.list.setSpacing(2)
        self.list.setAccessibleName("Runs in the report")
        for run in runs:
            result = run.result
            score = ("" if result.classes else "RMSE ") + main_score_text(result, main_score(result.scores))
            item = QListWidgetItem(f"{run.name} · {result.data.name} · {result.experiment.test.title} · {score}")
            item.setCheckState(_TICKED if _question(run) == _question(current) else _UNTICKED)
            self.list.addItem(item)
        self.only_button = button("Only the run on screen", self._tick_current, look="link")
        self.save_button = button("", self.accept, look="primary")
        self.save_button.setDefault(True)
        advice = label("The report sets the ticked runs side by side, and then gives each in full.", wrap=True)
        buttons = row(self.only_button, STRETCH, button("Cancel", self.reject), self.save_button)
        column(advice, self.list, buttons, on=self).setContentsMargins(14, 14, 14, 14)
        self.resize(34 * self.fontMetrics().height(), self.sizeHint().height())
        self.list.itemChanged.connect(self._count)
        self._count()

    @property
    def chosen(self) -> list[Run]:
        return [run for place, run in enumerate(self._runs) if self.list.item(place).checkState() == _TICKED]

    def _tick_current(self) -> None:
        for place, run in enumerate(self._runs):
            self.list.item(place).setCheckState(_TICKED if run is self._current else _UNTICKED)

    def _count(self) -> None:
        self.save_button.setText(f"Report on {counted(len(self.chosen), 'run')}…" if self.chosen else "Tick a run")
        self.save_button.setEnabled(bool(self.chosen))


def _question(run: Run) -> tuple[str, str]:
    return run.result.data.name, run.result.data.target.name
