"""What the window remembers between launches."""

from pathlib import Path

from PySide6.QtCore import QSettings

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
    return Path(str(preferences().value("folder", str(Path.home()))))


def remember_folder(folder: Path) -> None:
    preferences().setValue("folder", str(folder))
