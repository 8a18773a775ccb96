"""The queue of changes to the user's table."""

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.engine.context import Context
from workbench.gui.history import History, Work
from workbench.gui.jobs import Lane

if TYPE_CHECKING:
    from workbench.gui.preparing import HoldBack, Prepared

Change = Callable[[History], History]


class Changes(QObject):
    """Changes take effect in order, each once its table has been worked out. One that is refused changes nothing."""

    source_changed = Signal()
    data_changed = Signal()
    steps_set_aside = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lane = Lane(self)
        self.history = History()
        self.prepared: Prepared | None = None
        self.hidden_rows: HoldBack | None = None
        # The first is being worked out. They are void once the lane has been stopped.
        self._waiting: list[Change] = []
        # Hiding the rows has failed even without the steps, so trying again would never end.
        self._cannot_hide = False
        self.lane.refused.connect(self._start_next)
        self.lane.busy_changed.connect(lambda: QTimer.singleShot(0, self, self._hide_rows_left_in_sight))

    def add(self, change: Change) -> None:
        if self.lane.busy:
            self._waiting.append(change)
        else:
            self._waiting = [change]
            self._start()

    def latest_work(self) -> Work:
        waiting = self._waiting if self.lane.busy else []
        return reduce(lambda history, change: change(history), waiting, self.history).present

    def hold_back(self, rows: "HoldBack | None") -> None:
        if rows != self.hidden_rows:
            self.hidden_rows = rows
            if self.prepared:
                self.add(lambda history: history)

    def start_from(self, prepared: "Prepared") -> None:
        """Drop the history and the changes that wait. This emits nothing."""
        self.lane.stop()
        self.history, self.prepared, self.hidden_rows = History((prepared.work,)), prepared, prepared.hold_back

    def _start(self) -> None:
        change, hold_back, known = self._waiting[0], self.hidden_rows, self.prepared
        history = change(self.history)
        self._cannot_hide = False

        def work_out(context: Context) -> "Prepared":
            from workbench.gui.preparing import prepare

            try:
                return prepare(history.present, hold_back, context, known)
            except Exception:
                self._cannot_hide = change is _set_steps_aside and not context.stopped
                raise

        def show(prepared: "Prepared") -> None:
            self.history, self.prepared = history, prepared
            self._start_next()
            if known is None or prepared.work.source is not known.work.source:
                self.source_changed.emit()
            self.data_changed.emit()
            if change is _set_steps_aside and known and known.work.steps:
                self.steps_set_aside.emit()

        self.lane.start(work_out, show)

    def _start_next(self) -> None:
        del self._waiting[0]
        if self._waiting:
            self._start()

    def _hide_rows_left_in_sight(self) -> None:
        """Running the steps without those rows was cancelled or refused. If this is cancelled, it starts again."""
        in_sight = self.prepared and self.hidden_rows and self.prepared.hold_back != self.hidden_rows
        if in_sight and not (self.lane.busy or self._cannot_hide):
            self.add(_set_steps_aside)


def _set_steps_aside(history: History) -> History:
    return history.with_steps((), "Set the steps aside")
