"""Saying, before the button is pressed, that a job will take long."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.engine.context import Context
from workbench.engine.errors import InputError, Remedy
from workbench.gui.jobs import Lane
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import column

Estimate = Callable[[Context], tuple[str, Remedy | None]]


class Forecast(QWidget):
    """Takes no room while there is nothing to say. Settings that are wrong are refused when the job starts."""

    remedy_wanted = Signal(object)

    def __init__(self, ask: Callable[[], Estimate]) -> None:
        super().__init__()
        self._ask, self._lane, self.banner = ask, Lane(self), Banner()
        column(self.banner, on=self)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._lane.stop()
        self.banner.hide()
        if self.isVisible():
            with suppress(InputError):
                self._lane.start(self._ask(), lambda advice: self._show(*advice))

    def _show(self, message: str, remedy: Remedy | None) -> None:
        self.banner.show_note(message)
        if remedy:
            self.banner.offer(remedy.label, lambda: self.remedy_wanted.emit(remedy))
