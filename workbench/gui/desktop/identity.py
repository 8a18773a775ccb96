"""How the desktop knows Workbench's windows, so that the task bar gives them its name and icon."""

import ctypes
import sys

from PySide6.QtGui import QGuiApplication, QIcon, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from workbench.gui.appearance import RESOURCES

APPLICATION_ID = "org.workbench.Workbench"
ICON_FILE = RESOURCES / "icons" / "workbench.svg"
ICON_SIZES = (16, 24, 32, 48, 64, 128, 256)


def icon_picture(size: int) -> QImage:
    picture = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(0)
    with QPainter(picture) as painter:
        QSvgRenderer(str(ICON_FILE)).render(painter)
    return picture


def identify(application: QGuiApplication) -> None:
    # A window manager is given the sizes that an icon lists, and a scalable one lists none.
    icon = QIcon()
    for size in ICON_SIZES:
        icon.addPixmap(QPixmap.fromImage(icon_picture(size)))
    application.setWindowIcon(icon)
    application.setDesktopFileName(APPLICATION_ID)
    if sys.platform == "win32":
        # The task bar would otherwise file the window under Python.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APPLICATION_ID)
