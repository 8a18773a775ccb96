"""The top of a window: its message, and the progress of its saves and other jobs."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QVBoxLayout

from workbench.gui.jobs import Lane
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import SPACING
from workbench.gui.widgets.progress import Progress

# Windows would run a script instead of showing it.
_SAFE_TO_OPEN = (".pdf", ".html", ".png", ".svg", ".csv", ".xlsx")


class Notices(QVBoxLayout):
    """A layout, so that it takes no room while there is nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.setSpacing(SPACING)
        self.banner = Banner()
        self.addWidget(self.banner)

    def follow(self, lane: Lane) -> Progress:
        """Show the progress of the lane's later jobs, for as long as it lives."""
        progress = Progress(lane, stop_text="Cancel")
        lane.destroyed.connect(progress.deleteLater)
        self.addWidget(progress)
        return progress

    def show_saved(self, path: Path) -> None:
        self.banner.show_note(f"Saved {path.name} in {path.parent}.")
        text, target = ("Open", path) if path.suffix.lower() in _SAFE_TO_OPEN else ("Open folder", path.parent)
        self.banner.offer(text, lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(target)))
