"""The user's work: the loaded table and the runs. Widgets show it, and change it only through these methods."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from workbench.engine.context import Context
from workbench.gui.jobs import Lane

if TYPE_CHECKING:
    from workbench.engine.data.dataset import Dataset
    from workbench.engine.evaluation.experiment import Experiment
    from workbench.engine.evaluation.result import Result


@dataclass(eq=False)
class Run:
    name: str
    result: "Result"


class Session(QObject):
    # The engine is imported inside the jobs, so that the window can show before it has loaded.
    opened = Signal(Path)
    data_changed = Signal()
    runs_changed = Signal()
    current_run_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.data: Dataset | None = None
        self.runs: list[Run] = []
        self.current_run: Run | None = None
        self.loading, self.training = Lane(self), Lane(self)

    def open(self, path: Path) -> None:
        def read(context: Context) -> "Dataset":
            from workbench.engine.data.reading.files import load

            return load(path, context=context)

        def show(data: "Dataset") -> None:
            self._set_data(data)
            self.opened.emit(path)

        self.loading.start(read, show)

    def choose_class(self, name: str) -> None:
        """Raises InputError if that attribute cannot be the class."""
        from workbench.engine.data.class_choice import with_class

        if self.data is not None:
            self._set_data(with_class(self.data, name))

    def _set_data(self, data: "Dataset") -> None:
        self.data = data
        self.data_changed.emit()

    def train(self, experiment: "Experiment") -> None:
        from workbench.engine.evaluation.experiment import run

        self.training.start(lambda context: run(experiment, context), self.add_run)

    def add_run(self, result: "Result") -> None:
        from workbench.engine.learners import LEARNERS

        spec = result.experiment.learner
        self.runs.append(Run(f"{LEARNERS[spec.name].short_title} {spec.changes_text}".strip(), result))
        self.runs_changed.emit()
        self.show_run(self.runs[-1])

    def show_run(self, run: Run | None) -> None:
        if run is not self.current_run:
            self.current_run = run
            self.current_run_changed.emit()

    def rename_run(self, run: Run, name: str) -> None:
        run.name = name.strip() or run.name
        self.runs_changed.emit()

    def delete_run(self, run: Run) -> None:
        place = self.runs.index(run)
        self.runs.remove(run)
        self.runs_changed.emit()
        if run is self.current_run:
            self.show_run(self.runs[max(place - 1, 0)] if self.runs else None)
