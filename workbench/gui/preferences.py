"""What the window remembers between launches."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_MOST_RECENT_FILES = 8


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Workbench", "Workbench")


def recent_files() -> list[Path]:
    return [Path(name) for name in str(preferences().value("recent", "")).splitlines()]


def remember_file(path: Path) -> None:
    path = path.absolute()
    paths = [path, *(other for other in recent_files() if other != path)]
    preferences().setValue("recent", "\n".join(map(str, paths[:_MOST_RECENT_FILES])))


def last_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(str(name)) for name in (preferences().value("folder"), documents) if name)
    # os.path is content with a drive that has gone or a folder that may not be read, where Path raises.
    return next(filter(os.path.isdir, folders), Path.home())


def remember_folder(folder: Path) -> None:
    preferences().setValue("folder", str(folder))
