"""Running the engine in the background."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from workbench.engine.context import Context
from workbench.engine.errors import InputError, Stopped

T = TypeVar("T")
_running: dict[threading.Thread, Context] = {}


class Lane(QObject):
    """One job at a time, on a thread of its own. Starting a job stops the last, whose result is then dropped.

    Work that must not queue behind other work gets its own lane.
    """

    busy_changed = Signal(bool)
    progressed = Signal(float, str)
    # An InputError, with its plain message. Faults go to `sys.excepthook`.
    refused = Signal(object)
    _posted = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: Context | None = None
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def start(self, work: Callable[[Context], T], done: Callable[[T], Any]) -> None:
        """Run `work`, which must touch no widget, and then call `done` on the window's thread."""

        def post(call: Callable[[], Any]) -> None:
            # The lane may have been deleted with its window.
            with suppress(RuntimeError):
                self._posted.emit(context, call)

        def run() -> None:
            try:
                answer = work(context)
                post(lambda: self._finish(done, answer))
            except Exception as fault:
                post(lambda fault=fault: self._finish(self._fail, fault))  # type: ignore[misc]
            finally:
                del _running[thread]

        if self._wanted:
            self._wanted.stop()
        context = Context(lambda share, doing: post(lambda: self.progressed.emit(share, doing)), interactive=True)
        thread = threading.Thread(target=run, daemon=True)
        self._wanted = _running[thread] = context
        self.busy_changed.emit(True)
        thread.start()

    def stop(self) -> None:
        if self._wanted:
            self._wanted.stop()
            self._wanted = None
            self.busy_changed.emit(False)

    def _deliver(self, context: Context, call: Callable[[], Any]) -> None:
        if context is self._wanted:
            call()

    def _finish(self, then: Callable[[Any], Any], outcome: Any) -> None:
        self._wanted = None
        self.busy_changed.emit(False)
        then(outcome)

    def _fail(self, fault: Exception) -> None:
        if isinstance(fault, InputError):
            self.refused.emit(fault)
        elif isinstance(fault, MemoryError):
            self.refused.emit(
                InputError("There is not enough memory for this. Close other programs, or use fewer rows.")
            )
        elif not isinstance(fault, Stopped):
            raise fault


def jobs_running() -> bool:
    return bool(_running)


def stop_jobs() -> None:
    for context in list(_running.values()):
        context.stop()


def wait_for_jobs(seconds: float) -> bool:
    """Stop every job, and say whether all have ended in time."""
    stop_jobs()
    deadline = time.monotonic() + seconds
    for thread in list(_running):
        thread.join(max(0, deadline - time.monotonic()))
    return not _running
