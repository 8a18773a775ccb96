"""The offer to bring back work that a crash left unsaved."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from workbench.gui.projects.questions import Answer, ask
from workbench.gui.projects.recovery import RecoveryFolder, abandoned_folders
from workbench.gui.widgets.basics import button, label, row


class RecoveryOffer(QFrame):
    """Shows one piece of work at a time, the latest first."""

    def __init__(self, recover: Callable[[RecoveryFolder], object]) -> None:
        super().__init__()
        self._folders = abandoned_folders()
        self.setProperty("look", "note-banner")
        self.message = label(wrap=True)
        self.recover_button = button("Recover", lambda: recover(self._folders[0]))
        self.discard_button = button("Discard…", self._discard)
        tip = "Ask again when Workbench next starts."
        self.later_button = button("Later", lambda: self.pass_over(self._folders[0]), tip=tip)
        buttons = self.recover_button, self.discard_button, self.later_button
        row((self.message, 1), *buttons, on=self).setContentsMargins(10, 5, 5, 5)
        self._show_first()

    def pass_over(self, folder: RecoveryFolder | None) -> None:
        self._folders = [other for other in self._folders if other is not folder]
        self._show_first()

    def _show_first(self) -> None:
        if self._folders:
            self.message.setText(f"Workbench ended with unsaved work on {self._folders[0].description()}.")
        else:
            self.hide()

    def _discard(self) -> None:
        folder = self._folders[0]

        def delete() -> None:
            if folder.claim():
                folder.delete()
            self.pass_over(folder)

        question = f"Discard the work on {folder.description()}?"
        ask(self, question, "It cannot be recovered afterwards.", {Answer.Discard: delete}, Answer.Cancel)
