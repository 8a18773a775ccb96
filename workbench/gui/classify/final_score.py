"""Getting a run's final score, and knowing whether its hidden rows are still untouched."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.hiding import HiddenRows, UsedRows
from workbench.gui.session import Session
from workbench.reports.verdicts import WHOLE_SET_UP


class FinalScore(QObject):
    """Deleting a run does not undo what it showed, so it still counts."""

    rows_used = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._used = session, UsedRows()
        self._kept: dict[str, object] = {}
        session.runs_changed.connect(self._note_runs)
        session.kept_changed.connect(self._note_other_work)
        session.project_opened.connect(self._note_other_work)
        self._note_runs()
        self._note_other_work()

    def is_touched(self, job: Experiment) -> bool:
        return job.awaits_final_score and self._used.has_used(job.data, HiddenRows(job.test, job.seed))

    def train(self) -> None:
        assert self._session.current_run is not None
        job = self._session.current_run.result.experiment
        self._session.train(replace(job.final(), picked=WHOLE_SET_UP * self.is_touched(job)))

    def _note_runs(self) -> None:
        for run in self._session.runs:
            job = run.result.experiment
            self._used.add(job.data, HiddenRows(job.test, job.seed) if job.awaits_final_score else None)

    def _note_other_work(self) -> None:
        """Comparing learners and ranking attributes use every row that is in sight."""
        source, hidden = self._session.source, self._session.hidden_rows
        before, self._kept = self._kept, self._session.kept
        if source is not None and any(work is not before.get(name) for name, work in self._kept.items()):
            self._used.add(source, hidden if isinstance(hidden, HiddenRows) else None)
            self.rows_used.emit()
