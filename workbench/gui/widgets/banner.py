"""A message in the place that it concerns."""

import traceback

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame

from workbench import __version__
from workbench.gui.widgets.basics import button, label, row, tool_button


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._details = ""
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.copy_button = button("Copy details", lambda: QApplication.clipboard().setText(self._details))
        close = tool_button("close", "Close this message", self.hide)
        row((self.message, 1), self.copy_button, close, on=self).setContentsMargins(10, 5, 5, 5)
        self.hide()

    def show_error(self, message: str) -> None:
        self._show(message, "error-banner")

    def show_note(self, message: str) -> None:
        self._show(message, "note-banner")

    def show_fault(self, fault: BaseException) -> None:
        details = f"Workbench {__version__}\n{''.join(traceback.format_exception(fault))}"
        message = f"Something went wrong in Workbench itself ({type(fault).__name__}). Your data and runs are kept."
        self._show(message, "error-banner", details)

    def _show(self, message: str, look: str, details: str = "") -> None:
        self._details = details
        self.message.setText(message)
        self.copy_button.setVisible(bool(details))
        self.setProperty("look", look)
        self.style().polish(self)
        self.setVisible(bool(message))
