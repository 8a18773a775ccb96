"""The system libraries that Qt needs on Linux. Only the standard library is used, since `start.py` asks too."""

import ctypes
import sys
from pathlib import Path

# Library: the Debian or Ubuntu package that holds it.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}
_FONT_PACKAGE = "fonts-dejavu-core"
_FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_libraries(x11: bool) -> list[str]:
    """The packages to install before Qt can start."""
    needed = {**_ALWAYS, **(_FOR_X11 if x11 else {})} if sys.platform == "linux" else {}
    return [package for library, package in needed.items() if not _loads(library)]


def missing_fonts() -> list[str]:
    has_font = sys.platform != "linux" or any(any(Path(f).expanduser().rglob("*.[ot]tf")) for f in _FONT_FOLDERS)
    return [] if has_font else [_FONT_PACKAGE]
