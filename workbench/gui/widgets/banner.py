"""A message in the place that it concerns."""

import traceback
from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame

from workbench import __version__
from workbench.engine.errors import InputError
from workbench.gui.widgets.basics import button, label, literal, row, tool_button


class Banner(QFrame):
    # The user has pressed the button for an error's Remedy.
    remedy_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._pressed: Callable[[], object] = self.hide
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.button = button("", lambda: self._pressed())
        close = tool_button("close", "Close this message", self.hide)
        row((self.message, 1), self.button, close, on=self).setContentsMargins(10, 5, 5, 5)
        self.hide()

    def show_error(self, error: InputError | str) -> None:
        self._show(str(error), "error-banner")
        if isinstance(error, InputError) and error.remedy:
            self.offer(error.remedy.label, lambda: self.remedy_wanted.emit(error.remedy))

    def show_note(self, message: str) -> None:
        self._show(message, "note-banner")

    def show_fault(self, fault: BaseException) -> None:
        details = f"Workbench {__version__}\n{''.join(traceback.format_exception(fault))}"
        message = f"Something went wrong in Workbench itself ({type(fault).__name__}). Your data and runs are kept."
        self._show(message, "error-banner")
        self.offer("Copy details", lambda: QApplication.clipboard().setText(details))

    def offer(self, text: str, pressed: Callable[[], object]) -> None:
        """Put a button beside the message that is showing."""
        self._pressed = pressed
        self.button.setText(literal(text))
        self.button.show()

    def _show(self, message: str, look: str) -> None:
        self.message.setText(message)
        self.button.hide()
        self.setProperty("look", look)
        self.style().polish(self)
        self.setVisible(bool(message))
