"""One tab of a result."""

from typing import Any, ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.evaluation.result import Result
from workbench.gui.session import Session


class ResultPage(QWidget):
    """A page is given a result only when it is in sight, so that pages nobody opens cost nothing."""

    title: ClassVar[str]
    # Set just after the page is made.
    session: Session
    # Asks for the page with this title to be opened. Its `show_target` is given the object, unless that is None.
    page_wanted = Signal(str, object)
    # The user has picked a tested row, which all pages share: its place in `result.predictions`, or None.
    place_chosen = Signal(object)
    # The user has picked the class that counts as positive on all pages.
    positive_chosen = Signal(int)

    @staticmethod
    def suits(result: Result) -> bool:
        return True

    def show_result(self, result: Result) -> None:
        """No row is chosen in a new result."""
        raise NotImplementedError

    def show_positive(self, positive: int) -> None:
        """This follows `show_result` where there are classes, and any page's `positive_chosen`."""

    def show_place(self, place: int | None) -> None:
        """Another page has chosen a tested row. This follows `show_result`, when this page is in sight."""

    def show_target(self, target: Any) -> None:
        """Another page has opened this one at something, such as a node. This comes last."""
