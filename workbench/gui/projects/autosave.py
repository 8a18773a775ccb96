"""Keeping a recovery folder up to date in the background."""

import time

from PySide6.QtCore import QObject, QTimer

from workbench.engine.context import Context
from workbench.engine.errors import InputError
from workbench.engine.storage.projects import Project
from workbench.gui.jobs import Lane
from workbench.gui.projects.recovery import RecoveryFolder

LEAST_PAUSE_MS = 2000
# After a long write the pause is this many times as long, so that copying never slows the work much.
_PAUSES_A_WRITE = 5


class Autosave(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lane, self.folder = Lane(self), RecoveryFolder()
        self._wanted: tuple[Project, str] | None = None
        self._pause = QTimer(self, singleShot=True, interval=LEAST_PAUSE_MS)
        self._pause.timeout.connect(self._write)

    def copy_soon(self, project: Project, title: str) -> None:
        self._wanted = project, title
        if not self._pause.isActive():
            self._pause.start()

    def forget(self, next_folder: RecoveryFolder | None = None) -> None:
        """Delete the copy. `next_folder` is one whose work has been recovered, and which now serves this window."""
        self._wanted = None
        old, self.folder = self.folder, next_folder or RecoveryFolder()
        self.lane.stop()
        old.delete()

    def _write(self) -> None:
        if self._wanted is None:
            return
        if self.lane.busy:
            self._pause.start()
            return
        folder, (project, title), self._wanted = self.folder, self._wanted, None

        def write(context: Context) -> float:
            start = time.monotonic()
            try:
                folder.path.parent.mkdir(parents=True, exist_ok=True)
                folder.claim()
                folder.path.mkdir(exist_ok=True)
                folder.write(project, title, context)
            except OSError as error:
                raise InputError(f"Cannot write to {folder.path}: {error.strerror}.") from error
            finally:
                # It was forgotten while this ran.
                if folder is not self.folder:
                    folder.delete()
            return 1000 * (time.monotonic() - start)

        self.lane.start(write, lambda ms: self._pause.setInterval(max(LEAST_PAUSE_MS, round(_PAUSES_A_WRITE * ms))))
