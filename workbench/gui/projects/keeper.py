"""The window's project: its file, whether anything is unsaved, and opening and saving it."""

import threading
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from workbench.engine.context import Context
from workbench.engine.errors import Stopped
from workbench.engine.storage.endings import PROJECT_ENDING
from workbench.engine.storage.projects import Project, load_project, save_project
from workbench.gui.history import Work
from workbench.gui.jobs import Lane
from workbench.gui.preferences import remember_file
from workbench.gui.projects.autosave import Autosave
from workbench.gui.projects.offer import RecoveryOffer
from workbench.gui.projects.questions import Answer, Then, ask
from workbench.gui.projects.recovery import RecoveryFolder
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background

if TYPE_CHECKING:
    from workbench.gui.main_window import MainWindow
    from workbench.gui.preparing import Prepared


def _same_runs(one: Project, other: Project) -> bool:
    return one.keeps_the_same(other) and one.run_names == other.run_names


def _same_work(one: Project, other: Project) -> bool:
    return one.source is other.source and one.steps == other.steps and _same_runs(one, other)


class ProjectKeeper(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.opening, self.autosave = Lane(self), Autosave(self)
        self.recovery = RecoveryOffer(self.recover)
        # The project that was opened or saved last, and its file. Recovered work has neither.
        self._saved: Project | None = None
        self._path: Path | None = None
        self._is_recovered = False
        # Tells a save that ends late whether its work is still the one in the window.
        self._projects_opened = 0
        self._saves_asked: Counter[Path] = Counter()
        self._saves_written: Counter[Path] = Counter()
        self._saving = threading.Lock()
        session = self._session
        for signal in (session.data_changed, session.runs_changed, session.current_run_changed, session.kept_changed):
            signal.connect(self._refresh)
        session.loading.busy_changed.connect(lambda busy: self.opening.stop() if busy else None)
        self.opening.refused.connect(window.banner.show_error)
        self.autosave.lane.refused.connect(
            lambda error: window.banner.show_error(f"No spare copy of your work can be kept, so save it soon. {error}")
        )

    @property
    def path(self) -> Path | None:
        """There is none while another table is open, so that Save does not put that in place of the project's own."""
        if self._saved is None:
            return None
        now = self._session.project()
        return self._path if (now.file, now.pasted) == (self._saved.file, self._saved.pasted) else None

    @property
    def title(self) -> str:
        return self.path.name if self.path else self._session.history.present.source.name

    def _has_unsaved_work(self, now: Project) -> bool:
        if self._saved and self.path:
            return not _same_work(now, self._saved)
        has_unsaved_runs = bool(now.results or now.kept) and not (self._saved and _same_runs(now, self._saved))
        return self._is_recovered or has_unsaved_runs or now.steps != self._session.history.present.given_steps

    def _refresh(self) -> None:
        if self._session.source is None:
            return
        now = self._session.project()
        is_unsaved = self._has_unsaved_work(now)
        # Qt puts the platform's own mark at [*].
        self._window.setWindowTitle(f"{self.title.replace('[*]', '[*][*]')}{'[*]' * is_unsaved} – Workbench")
        self._window.setWindowModified(is_unsaved)
        if is_unsaved:
            self.autosave.copy_soon(now, self.title)
        else:
            self.autosave.forget()

    def save(self, then: Then = lambda: None) -> None:
        if self.path:
            self._write(self.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        kinds = {PROJECT_ENDING.lstrip("."): "Workbench project"}
        if path := ask_save(self._window, "Save project as", Path(self.title).stem, kinds):
            self._write(path, then)

    def _write(self, path: Path, then: Then) -> None:
        project, opened = self._session.project(), self._projects_opened
        self._saves_asked[path] += 1
        number = self._saves_asked[path]

        def write(context: Context) -> None:
            with self._saving:
                # Threads get a lock in any order, and older work must not replace newer.
                if number < self._saves_written[path]:
                    raise Stopped
                save_project(project, path, context)
                self._saves_written[path] = number

        def written() -> None:
            remember_file(path)
            if opened == self._projects_opened:
                self._saved, self._path, self._is_recovered = project, path, False
                self._refresh()
            then()

        save_in_background(self._window, write, written)

    def ask_first(self, then: Then) -> None:
        """Call `then` once no work would be lost, or once the user has let it go."""
        if not self._window.isWindowModified():
            then()
            return
        # More may be done while the save runs, so the question comes again if it must.
        actions = {Answer.Save: lambda: self.save(lambda: self.ask_first(then)), Answer.Discard: then}
        question = f"Save your work on {self.title} as a project?"
        ask(self._window, question, "Steps and runs that are not saved will be lost.", actions, Answer.Save)

    def open(self, path: Path) -> None:
        self.ask_first(lambda: self._open(partial(load_project, path), path, None))

    def recover(self, folder: RecoveryFolder) -> None:
        def claim() -> None:
            if folder.claim() and folder.newest:
                self._open(folder.read, None, folder)
            else:
                self.recovery.pass_over(folder)
                self._window.banner.show_note("Another Workbench window has taken that work.")

        self.ask_first(claim)

    def _open(self, load: Callable[[Context], Project], path: Path | None, folder: RecoveryFolder | None) -> None:
        let_go = self._session.project() if self._session.source is not None else None

        def read(context: Context) -> "tuple[Project, Prepared]":
            from workbench.gui.preparing import prepare

            project = load(context)
            work = Work(project.source, Path(project.file) if project.file else project.pasted, project.steps)
            return project, prepare(work, project.hidden_rows, context)

        def take(project: Project, prepared: "Prepared") -> None:
            self._saved, self._path, self._is_recovered = project if path else None, path, path is None
            self._projects_opened += 1
            self.autosave.forget(folder)
            self.recovery.pass_over(folder)
            self._window.banner.hide()
            self._session.take_project(project, prepared)
            if path:
                remember_file(path)

        def arrived(opened: "tuple[Project, Prepared]") -> None:
            if let_go and _same_work(let_go, self._session.project()):
                take(*opened)
            else:
                self.ask_first(lambda: take(*opened))

        self._session.loading.stop()
        self.opening.start(read, arrived)
