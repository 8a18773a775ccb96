"""Asking before work is lost."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

Answer = QMessageBox.StandardButton
Then = Callable[[], object]


def ask(parent: QWidget, question: str, consequence: str, actions: Mapping[Answer, Then], default: Answer) -> None:
    """Offers these answers, and Cancel."""
    box = QMessageBox(QMessageBox.Icon.Question, "Unsaved work", question, Answer.Cancel, parent.window())
    for answer in actions:
        box.addButton(answer)
    box.finished.connect(lambda answer: actions.get(answer, lambda: None)())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(consequence)
    box.setDefaultButton(default)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
