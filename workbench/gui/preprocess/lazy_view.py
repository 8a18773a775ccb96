"""A view of the session's table that works only while it can be seen."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.engine.data.dataset import Dataset
from workbench.gui.jobs import Lane
from workbench.gui.session import Session


class LazyView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.lane = session, Lane(self)
        self._stale = True

    @property
    def data(self) -> Dataset:
        assert self.session.data is not None
        return self.session.data

    def refresh(self) -> None:
        """Show the table as it is now, doing the slow part on the lane."""
        raise NotImplementedError

    def invalidate(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.invalidate()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stale |= self.lane.busy
        self.lane.stop()
