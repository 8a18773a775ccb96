"""Starting the window, or saying why it cannot start."""

import os
import sys

from workbench.engine.errors import InputError
from workbench.gui.system_libraries import missing_libraries


def require_libraries(x11: bool) -> None:
    if packages := " ".join(missing_libraries(x11)):
        raise InputError(f"The window needs system libraries. On Debian or Ubuntu: sudo apt-get install {packages}")


def launch(file: str | None) -> int:
    # Qt would abort the process in these cases, with a message that names no remedy.
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    require_libraries(x11=platform == "xcb")
    if sys.platform == "linux" and platform == "xcb" and not os.environ.get("DISPLAY"):
        raise InputError("There is no display to open the window on. `workbench --help` lists the commands.")
    from workbench.gui.application import run_application

    return run_application(file)
