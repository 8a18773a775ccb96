"""An entry for this copy of Workbench in the user's menu of programs, on each kind of desktop."""

import os
import platform
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path

from platformdirs import user_data_path
from PySide6.QtCore import QFile, QStandardPaths

from workbench import __version__
from workbench.engine.errors import InputError
from workbench.gui.desktop.identity import APPLICATION_ID, ICON_FILE, ICON_SIZES, icon_picture

_SUMMARY = "Train and test decision trees and other learners on a table"
_WINDOWS_PROGRAM = "workbench-window.exe"


class Shortcut(ABC):
    # What users of this desktop call the place.
    menu: str
    file_name: str

    def __init__(self, folder: Path) -> None:
        self.path = folder / self.file_name

    @abstractmethod
    def exists(self) -> bool:
        """Whether the entry is there, and is not another program's of the same name."""

    @abstractmethod
    def _write(self) -> None: ...

    def _delete(self) -> None:
        self.path.unlink()

    def add(self) -> str:
        """Make the entry, or point it at this copy. Returns what to tell the user."""
        try:
            if self.exists():
                self._delete()
            elif os.path.lexists(self.path):
                raise InputError(f"{self.path} belongs to another program. Rename it, and try again.")
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._write()
        except OSError as error:
            raise InputError(f"Cannot write {self.path}: {error.strerror or error}.") from error
        return f"Workbench is now in {self.menu}."

    def remove(self) -> str:
        if not self.exists():
            return f"Workbench is not in {self.menu}."
        try:
            self._delete()
        except OSError as error:
            raise InputError(f"Cannot remove {self.path}: {error.strerror or error}.") from error
        return f"Workbench is no longer in {self.menu}. It is still installed."


class DesktopEntry(Shortcut):
    """As freedesktop.org specifies, for Linux."""

    menu = "the applications menu"
    file_name = f"{APPLICATION_ID}.desktop"

    def exists(self) -> bool:
        return os.path.isfile(self.path)  # noqa: PTH113 (Path.is_file raises in a folder that may not be read)

    def _write(self) -> None:
        # The program's own path may hold no "=", nor for GNOME a "%", but an argument may.
        words = ["sh", "-c", 'exec "$0" "$@"', *_command()]
        quoted = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"' for word in words)
        keys = {
            "Type": "Application",
            "Name": "Workbench",
            "Comment": _SUMMARY,
            "Exec": f"{' '.join(quoted)} %f",
            # The menu hides the entry once this has gone.
            "TryExec": sys.executable,
            "Icon": str(ICON_FILE),
            "Categories": "Science;ArtificialIntelligence;",
            "Keywords": "machine learning;data mining;Weka;",
            "StartupWMClass": "Workbench",
        }
        escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t", "\r": r"\r"})
        lines = [f"{key}={value.translate(escapes)}\n" for key, value in keys.items()]
        self.path.write_bytes(os.fsencode("".join(["[Desktop Entry]\n", *lines])))


class ApplicationBundle(Shortcut):
    """For macOS."""

    menu = "your Applications folder"
    file_name = "Workbench.app"

    def exists(self) -> bool:
        with suppress(OSError):
            return APPLICATION_ID.encode() in (self.path / "Contents" / "Info.plist").read_bytes()
        return False

    def _write(self) -> None:
        contents = self.path / "Contents"
        script, icon = contents / "MacOS" / "Workbench", contents / "Resources" / "Workbench.icns"
        for folder in (script.parent, icon.parent):
            folder.mkdir(parents=True)
        description = {
            "CFBundleIdentifier": APPLICATION_ID,
            "CFBundleName": "Workbench",
            "CFBundlePackageType": "APPL",
            "CFBundleShortVersionString": __version__,
            "CFBundleExecutable": script.name,
            "CFBundleIconFile": icon.name,
            "NSHighResolutionCapable": True,
            # A script has no architecture, so Apple silicon would otherwise run it as an Intel program.
            "LSArchitecturePriority": [platform.machine()],
        }
        (contents / "Info.plist").write_bytes(plistlib.dumps(description))
        script.write_bytes(os.fsencode(f"#!/bin/sh\nexec {shlex.join(_command())}\n"))
        script.chmod(0o755)
        _save_icon(icon, (1024,))

    def _delete(self) -> None:
        shutil.rmtree(self.path)


class StartMenuLink(Shortcut):
    """For Windows."""

    menu = "the Start menu"
    file_name = "Workbench.lnk"
    # Qt makes a shortcut but cannot give it an icon. The paths come in variables, so that none is read as code.
    _SET_ICON = (
        "$link = (New-Object -ComObject Shell.Application).NameSpace($env:LINK_FOLDER).ParseName($env:LINK).GetLink;"
        "$link.SetIconLocation($env:LINK_ICON, 0); $link.Save()"
    )

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._icon = user_data_path("workbench", appauthor=False) / "Workbench.ico"

    def exists(self) -> bool:
        return Path(QFile.symLinkTarget(str(self.path))).name == _WINDOWS_PROGRAM

    def _write(self) -> None:
        program = QFile(str(_windows_program()))
        self._icon.parent.mkdir(parents=True, exist_ok=True)
        _save_icon(self._icon, ICON_SIZES)
        if not program.link(str(self.path)):
            raise OSError(program.errorString())
        paths = {"LINK_FOLDER": str(self.path.parent), "LINK": self.path.name, "LINK_ICON": str(self._icon)}
        # Schools often forbid PowerShell. The shortcut then works with a plain icon.
        with suppress(OSError, subprocess.TimeoutExpired):
            subprocess.run(
                ["powershell", "-NoProfile", "-NonInteractive", "-Command", self._SET_ICON],
                env=os.environ | paths,
                capture_output=True,
                timeout=20,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def _delete(self) -> None:
        self.path.unlink()
        self._icon.unlink(missing_ok=True)


def shortcut_here() -> Shortcut:
    if sys.platform == "darwin":
        return ApplicationBundle(Path.home() / "Applications")
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.ApplicationsLocation))
    return StartMenuLink(folder) if sys.platform == "win32" else DesktopEntry(folder)


def _command() -> list[str]:
    # With -P, a file in the folder that it starts in cannot pass for a library.
    return [sys.executable, "-P", "-m", "workbench"]


def _windows_program() -> Path:
    """Wherever pip put it, which is not beside Python after `pip install --user`."""
    for installation in distributions(name="workbench"):
        for file in installation.files or ():
            if file.name == _WINDOWS_PROGRAM:
                return Path(file.locate()).resolve()
    raise InputError(f"This copy of Workbench has no {_WINDOWS_PROGRAM}. Install it again with pip.")


def _save_icon(path: Path, sizes: tuple[int, ...]) -> None:
    """In the format that the ending names."""
    from PIL import Image

    pictures = []
    for size in sizes:
        picture = icon_picture(size)
        picture.convertTo(picture.Format.Format_RGBA8888)
        pictures.append(Image.frombytes("RGBA", (size, size), bytes(picture.constBits())))
    pictures[-1].save(path, append_images=pictures[:-1])
