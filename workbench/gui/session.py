"""The user's work: the table, its steps and the runs. Widgets show it, and change it only through these methods."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.samples import Sample
from workbench.engine.storage.projects import Project
from workbench.gui.changes import Change, Changes
from workbench.gui.history import History, Work
from workbench.gui.jobs import Lane

if TYPE_CHECKING:
    from workbench.engine.data.dataset import Dataset
    from workbench.engine.evaluation.experiment import Experiment
    from workbench.engine.evaluation.methods import Method
    from workbench.engine.evaluation.result import Result
    from workbench.gui.preparing import HoldBack, Prepared


@dataclass(eq=False)
class Run:
    name: str
    result: "Result"


class Session(QObject):
    # The engine is imported inside the methods, so that the window can show before it has loaded.
    # Another table has become the source, by opening or by undo. `data_changed` follows.
    source_changed = Signal()
    data_changed = Signal()
    change_asked = Signal()
    learner_suggested = Signal()
    runs_changed = Signal()
    current_run_changed = Signal()
    # Another tab has opened a run, and Classify should come to the front.
    run_wanted_in_sight = Signal()
    kept_changed = Signal()
    # Everything has been replaced, `kept` and `hidden_rows` too. The other signals follow.
    project_opened = Signal()
    # The steps had to go, so that the rows held back would not stay in sight.
    steps_set_aside = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._changes = Changes(self)
        self.loading, self.changing, self.training = Lane(self), self._changes.lane, Lane(self)
        # The spec of the learner that shows the sample opened last at its best.
        self.suggested_learner = ""
        # What the loading lane was last asked to read, and how.
        self.last_asked: tuple[Path | str, ReadOptions] = "", ReadOptions()
        self.runs: list[Run] = []
        self.current_run: Run | None = None
        self.in_training: Experiment | None = None
        # What tabs have asked to `keep`.
        self.kept: dict[str, Any] = {}
        self.training.busy_changed.connect(self._forget_training)
        self._changes.source_changed.connect(self.source_changed)
        self._changes.data_changed.connect(self.data_changed)
        self._changes.steps_set_aside.connect(self.steps_set_aside)

    @property
    def history(self) -> History:
        return self._changes.history

    @property
    def prepared(self) -> "Prepared | None":
        return self._changes.prepared

    @property
    def hidden_rows(self) -> "HoldBack | None":
        return self._changes.hidden_rows

    @property
    def source(self) -> "Dataset | None":
        return self.prepared.work.source if self.prepared else None

    @property
    def steps(self) -> tuple[Spec, ...]:
        return self.prepared.work.steps if self.prepared else ()

    @property
    def data(self) -> "Dataset | None":
        """The table after all steps, less the rows held back. It is for looking at: train on an `experiment`."""
        return self.prepared.data if self.prepared else None

    @property
    def held_back(self) -> int:
        return self.prepared.held_back if self.prepared else 0

    def open(self, origin: Path | str, options: ReadOptions | None = None) -> None:
        """Read a file, or text that was pasted."""

        def read(context: Context) -> Work:
            from workbench.gui import opening

            return opening.read(origin, options, context)

        self.last_asked = origin, options or ReadOptions()
        self.loading.start(read, self._take_table)

    def open_sample(self, sample: Sample) -> None:
        def read(context: Context) -> Work:
            from workbench.gui import opening

            work = opening.read_sample(sample, context)
            return replace(work, given_steps=work.steps)

        self.last_asked = sample.path, ReadOptions()
        self.loading.start(read, lambda work: self._take_table(work, sample.learner))

    def read_again(self, options: ReadOptions) -> None:
        """Read the open table another way, keeping its steps if they still fit."""
        from workbench.gui import opening

        work, learner = self.latest_work(), self.suggested_learner
        self.last_asked = work.origin, options
        self.loading.start(partial(opening.read_again, work, options), lambda new: self._take_table(new, learner))

    def _take_table(self, work: Work, learner: str = "") -> None:
        self._change(lambda history: history.with_table(work))
        if learner != self.suggested_learner:
            self.suggested_learner = learner
            self.learner_suggested.emit()

    def add_step(self, step: Spec) -> None:
        self.add_steps([step])

    def add_steps(self, steps: Sequence[Spec], before_folds: bool = False) -> None:
        """Add steps as one change: as late as each may come, or else before those that are run in each fold."""
        from workbench.engine.filters.steps import add_step, describe_step, divide_steps

        def added(present: tuple[Spec, ...]) -> tuple[Spec, ...]:
            assert self.data is not None
            if before_folds:
                once, in_folds = divide_steps(present)
                return (*once, *steps, *in_folds)
            for step in steps:
                present = add_step(present, step, self.data)
            return present

        self.change_steps(added, describe_step(steps[-1]))

    def change_steps(self, change: Callable[[tuple[Spec, ...]], tuple[Spec, ...]], action: str) -> None:
        """`change` is given the steps as they are when its turn comes, unless another table has come by then."""
        meant_for = self.source

        def changed(history: History) -> History:
            present = history.present
            return history.with_steps(change(present.steps), action) if present.source is meant_for else history

        self._change(changed)

    def replace_steps(self, old: tuple[Spec, ...], new: tuple[Spec, ...], action: str) -> None:
        """Does nothing if an earlier change has meanwhile made `old` out of date, as a second click would."""
        self.change_steps(lambda present: new if present == old else present, action)

    def choose_class(self, name: str) -> None:
        from workbench.engine.filters import FILTERS
        from workbench.engine.filters.steps import describe_step, divide_steps

        step = FILTERS["class"].spec(attribute=name)

        def chosen(steps: tuple[Spec, ...]) -> tuple[Spec, ...]:
            once, in_folds = divide_steps(steps)
            # Trying one class after another leaves one step, not a trail.
            return (*(once[:-1] if once and once[-1].name == step.name else once), step, *in_folds)

        self.change_steps(chosen, describe_step(step))

    def undo(self) -> None:
        self._change(History.undo)

    def redo(self) -> None:
        self._change(History.redo)

    def hold_back(self, rows: "HoldBack | None") -> None:
        """Keep test rows out of `data`, now and after any change. `rows` runs on a lane, and is compared by ==."""
        self._changes.hold_back(rows)

    def keep(self, name: str, records: Any) -> None:
        """Put a tab's engine records, or tuples of them, in the project. None takes them out."""
        self.kept = {key: value for key, value in (self.kept | {name: records}).items() if value is not None}
        self.kept_changed.emit()

    def project(self) -> Project:
        """Everything as it is now."""
        work = self.history.present
        return Project(
            work.source,
            file=str(work.origin.absolute()) if isinstance(work.origin, Path) else "",
            pasted=work.origin if isinstance(work.origin, str) else "",
            steps=work.steps,
            results=tuple(run.result for run in self.runs),
            run_names=tuple(run.name for run in self.runs),
            current_run=self.runs.index(self.current_run) if self.current_run in self.runs else None,
            hidden_rows=self.hidden_rows,
            kept=self.kept,
        )

    def take_project(self, project: Project, prepared: "Prepared") -> None:
        """Replace everything. `prepared` is the project's table after its steps."""
        self.training.stop()
        self._changes.start_from(prepared)
        self.runs = [Run(name, result) for name, result in zip(project.run_names, project.results, strict=True)]
        self.current_run = None if project.current_run is None else self.runs[project.current_run]
        self.kept = dict(project.kept)
        self.project_opened.emit()
        for signal in (self.source_changed, self.data_changed, self.runs_changed, self.current_run_changed):
            signal.emit()

    def latest_work(self) -> Work:
        """The work with every change that has been asked for, even those still being worked out."""
        return self._changes.latest_work()

    def experiment(self, learner: Spec, method: "Method", seed: int = 1) -> "Experiment":
        from workbench.engine.evaluation.experiment import Experiment

        work = self.latest_work()
        return Experiment(work.source, learner, method, seed, work.steps)

    def _change(self, change: Change) -> None:
        self.change_asked.emit()
        self._changes.add(change)

    def _forget_training(self, busy: bool) -> None:
        if not busy:
            self.in_training = None

    def train(self, experiment: "Experiment") -> None:
        from workbench.engine.evaluation.experiment import run

        # A second press of Train must not throw away the work so far.
        if experiment != self.in_training:
            self.in_training = experiment
            self.training.start(lambda context: run(experiment, context), self.add_run)

    def add_run(self, result: "Result") -> None:
        from workbench.engine.learners import LEARNERS

        spec = result.experiment.learner
        settings = "tuned" if result.experiment.tuning else spec.changes_text
        title, taken = f"{LEARNERS[spec.name].short_title} {settings}".strip(), {run.name for run in self.runs}
        names = chain([title], (f"{title} ({number})" for number in count(2)))
        self.runs.append(Run(next(name for name in names if name not in taken), result))
        self.runs_changed.emit()
        self.show_run(self.runs[-1])

    def show_run(self, run: Run | None) -> None:
        if run is not self.current_run:
            self.current_run = run
            self.current_run_changed.emit()

    def rename_run(self, run: Run, name: str) -> None:
        run.name = name.strip() or run.name
        self.runs_changed.emit()

    def revise_run(self, run: Run, result: "Result") -> None:
        """The same models with another threshold or costs."""
        run.result = result
        self.runs_changed.emit()
        if run is self.current_run:
            self.current_run_changed.emit()

    def delete_run(self, run: Run) -> None:
        place = self.runs.index(run)
        self.runs.remove(run)
        self.runs_changed.emit()
        if run is self.current_run:
            self.show_run(self.runs[max(place - 1, 0)] if self.runs else None)
