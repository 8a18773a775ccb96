"""Copies of unsaved work. Each window has a folder of its own, which it keeps locked for as long as it lives.

A folder holds `N.wbproject`, which is written when the table or the results change, and `N.changes`, which is small
and has what has happened since.
"""

import shutil
import threading
import uuid
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile

from workbench.engine.context import Context
from workbench.engine.storage.endings import PROJECT_ENDING
from workbench.engine.storage.projects import Project, load_project, save_project
from workbench.gui.preferences import preferences

_SMALL_PARTS = ("steps", "run_names", "current_run", "hidden_rows")
_CHANGES = "list of changes"


def _home() -> Path:
    return Path(preferences().fileName()).parent / "Recovery"


class RecoveryFolder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _home() / uuid.uuid4().hex
        self._lock = QLockFile(f"{self.path}.lock")
        # Age alone does not free a lock: its program must have ended.
        self._lock.setStaleLockTime(0)
        # The window and its autosave both reach the lock.
        self._turn = threading.Lock()
        self._whole: Project | None = None

    def claim(self) -> bool:
        """False if another window has the folder."""
        with self._turn:
            return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        with self._turn:
            self._lock.unlock()

    def delete(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self.release()

    @property
    def newest(self) -> int:
        """The N of the last whole copy, or 0. A draft that a crash left behind has no number."""
        return max((int(file.stem) for file in self.path.glob(f"*{PROJECT_ENDING}") if file.stem.isdigit()), default=0)

    def description(self) -> str:
        """Another window may be deleting the folder."""
        try:
            title = (self.path / "title.txt").read_text(encoding="utf-8", errors="replace")
            written = datetime.fromtimestamp(self.path.stat().st_mtime)
        except OSError:
            return "a table"
        return f"{title}, as it was at {written:%H:%M} on {written.day} {written:%B}"

    def write(self, project: Project, title: str, context: Context) -> None:
        from workbench.engine.storage.archive import write_archive

        number = self.newest
        if self._whole and project.source is self._whole.source and project.keeps_the_same(self._whole):
            changes = {name: getattr(project, name) for name in _SMALL_PARTS}
            write_archive(self.path / f"{number}.changes", _CHANGES, changes, context)
            return
        (self.path / "title.txt").write_text(title, encoding="utf-8", errors="replace")
        save_project(project, self.path / f"{number + 1}{PROJECT_ENDING}", context)
        self._whole = project
        for old in self.path.glob(f"{number}.*"):
            # A virus scanner may have it open. It goes with the folder.
            with suppress(OSError):
                old.unlink()

    def read(self, context: Context) -> Project:
        from workbench.engine.storage.archive import read_archive

        project = load_project(self.path / f"{self.newest}{PROJECT_ENDING}", context)
        changes = self.path / f"{self.newest}.changes"
        return replace(project, **read_archive(changes, _CHANGES, context)) if changes.exists() else project


def abandoned_folders() -> list[RecoveryFolder]:
    """Those with work in them whose window has died, the latest first. They are not claimed."""
    found = []
    for folder in map(RecoveryFolder, _home().glob("*/")):
        if folder.claim():
            if folder.newest:
                found.append((folder.path.stat().st_mtime, folder))
                folder.release()
            else:
                folder.delete()
    return [folder for _, folder in sorted(found, key=lambda pair: -pair[0])]
