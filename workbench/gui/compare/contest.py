"""A comparison as it fills in."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from workbench.engine.catalogue import Spec
from workbench.engine.comparing.entrants import Entrant
from workbench.engine.comparing.leaderboard import line_up
from workbench.engine.comparing.running import STOPPED, run_all
from workbench.engine.context import Context
from workbench.engine.data.reading.files import load
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.learners import LEARNERS
from workbench.gui.jobs import Lane
from workbench.gui.session import Session

_KEPT_AS = "comparison"


class Contest(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self.lane = session, Lane(self)
        # Each file's name and entrants.
        self.files: list[tuple[str, list[Entrant]]] = []
        self._arrived: deque[tuple[int, Entrant]] = deque()
        self._unwanted: set[int] = set()
        self.lane.progressed.connect(self._take_arrivals)
        self.lane.busy_changed.connect(self._close)
        session.project_opened.connect(self._restore)
        self._restore()

    def start(self, own: Experiment, learners: Sequence[Spec], other_files: Sequence[Path], scheduler: str) -> None:
        self.lane.stop()
        waiting = [Entrant(experiment.learner) for experiment in line_up(own, learners)]
        self.files = [(name, list(waiting)) for name in (own.data.name, *(path.name for path in other_files))]
        self._arrived, self._unwanted = deque(), set()
        arrived, unwanted, hidden_rows = self._arrived, self._unwanted, self._session.hidden_rows

        def compare(context: Context) -> None:
            in_sight = replace(own, data=own.data.without(hidden_rows(own.data))) if hidden_rows else own
            LEARNERS["zeror"].check(in_sight.divide(context).data)
            plain = replace(own, steps=(), test=replace(own.test, group=""))
            jobs = [in_sight, *(replace(plain, data=load(path, context=context)) for path in other_files)]
            experiments = [experiment for job in jobs for experiment in line_up(job, learners)]
            for outcome in run_all(experiments, context, scheduler, unwanted):
                arrived.append(outcome)

        self.lane.start(compare, lambda _: None)
        self.changed.emit()

    def stop_learner(self, learner: Spec) -> None:
        entrants = (entrant for _, own in self.files for entrant in own)
        self._unwanted.update(place for place, entrant in enumerate(entrants) if entrant.learner == learner)

    def _take_arrivals(self) -> None:
        if self._arrived:
            while self._arrived:
                place, entrant = self._arrived.popleft()
                file, line = divmod(place, len(self.files[0][1]))
                self.files[file][1][line] = entrant
            self.changed.emit()

    def _close(self, busy: bool) -> None:
        if busy:
            return
        self._take_arrivals()
        self._arrived = deque()
        for _, own in self.files:
            own[:] = [e if e.result or e.problem else replace(e, problem=STOPPED) for e in own]
        if any(entrant.result for _, own in self.files for entrant in own):
            self._session.keep(_KEPT_AS, tuple((name, tuple(own)) for name, own in self.files))
        else:
            self._restore()
        self.changed.emit()

    def _restore(self) -> None:
        if self.lane.busy:
            self.files, self._arrived = [], deque()
            self.lane.stop()
        self.files = [(name, list(own)) for name, own in self._session.kept.get(_KEPT_AS, ())]
        self.changed.emit()
