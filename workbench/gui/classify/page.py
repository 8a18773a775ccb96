"""One tab of a result."""

from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.evaluation.result import Result


class ResultPage(QWidget):
    """A page is given a result only when it is in sight, so that pages nobody opens cost nothing."""

    title: ClassVar[str]
    # Asks for the page with this title to be opened.
    page_wanted = Signal(str)

    @staticmethod
    def suits(result: Result) -> bool:
        return True

    def show_result(self, result: Result) -> None:
        raise NotImplementedError
