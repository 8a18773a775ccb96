"""Running the engine in the background."""

import threading
import time
from collections import deque
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QMetaMethod, QObject, Qt, Signal
from shiboken6 import isValid

from workbench.engine.context import Context
from workbench.engine.errors import OUT_OF_MEMORY, InputError, Stopped, is_out_of_memory

T = TypeVar("T")
# Qt asks for painting with a low priority.
_AFTER_PAINTING = Qt.EventPriority.LowEventPriority.value - 1
_MOST_SECONDS_FOR_PAINTING = 0.1


class _Postbox(QObject):
    """Carries calls to the window's thread. It outlives every lane: a signal of one that is being deleted crashes."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._waiting: deque[threading.Event] = deque()

    def painted(self) -> threading.Event:
        """It is set once the window has laid out and painted all that it now has to."""
        self._waiting.append(event := threading.Event())
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.User), _AFTER_PAINTING)
        return event

    def customEvent(self, _: QEvent) -> None:
        self._waiting.popleft().set()

    def _deliver(self, call: Callable[[], Any]) -> None:
        call()


_postbox = cache(_Postbox)


class _Job:
    def __init__(self, lane: "Lane", work: Callable[[Context], Any], done: Callable[[Any], Any]) -> None:
        self._lane, self._work, self._done, self._post = lane, work, done, _postbox().posted.emit
        self.context = Context(self._post_progress, interactive=True)
        self.thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        _jobs.add(self)
        self._painted = _postbox().painted()
        self._stop_with_lane = self._lane.destroyed.connect(lambda: self.context.stop())
        try:
            self.thread.start()
        except (RuntimeError, MemoryError) as fault:
            self._outcome = partial(self._lane._fail, fault)
            self._post(self._end)

    def _post_progress(self, share: float, doing: str) -> None:
        self._post(partial(self._show_progress, share, doing))

    def _run(self) -> None:
        # Painting asks for the interpreter thousands of times, and beside a busy thread would wait each time.
        self._painted.wait(_MOST_SECONDS_FOR_PAINTING)
        try:
            self._outcome = partial(self._done, self._work(self.context))
        except Exception as fault:
            self._outcome = partial(self._lane._fail, fault)
        self._post(self._end)

    def _is_wanted(self) -> bool:
        return isValid(self._lane) and self._lane._job is self

    def _show_progress(self, share: float, doing: str) -> None:
        if self._is_wanted():
            self._lane.progressed.emit(share, doing)

    def _end(self) -> None:
        """What the job holds, which may include widgets, is let go here on the window's thread."""
        _jobs.discard(self)
        if isValid(self._lane):
            QObject.disconnect(self._stop_with_lane)
        outcome, is_wanted = self._outcome, self._is_wanted()
        del self._outcome, self._work, self._done, self.context
        if is_wanted:
            self._lane._job = None
            self._lane.busy_changed.emit(False)
            outcome()


_jobs: set[_Job] = set()


class Lane(QObject):
    """One job at a time, on a thread of its own. Starting a job stops the last, whose result is then dropped.

    Work that must not queue behind other work gets its own lane.
    """

    busy_changed = Signal(bool)
    progressed = Signal(float, str)
    # An InputError, with its plain message. Faults go to `sys.excepthook`, as does want of memory if no one listens.
    refused = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: _Job | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[Context], T], done: Callable[[T], Any]) -> None:
        """Run `work`, which must touch no widget, and then call `done` on the window's thread."""
        if self._job:
            self._job.context.stop()
        self._job = _Job(self, work, done)
        self._job.start()
        self.busy_changed.emit(True)

    def stop(self) -> None:
        if self._job:
            self._job.context.stop()
            self._job = None
            self.busy_changed.emit(False)

    def _fail(self, fault: Exception) -> None:
        if isinstance(fault, InputError):
            self.refused.emit(fault)
        elif is_out_of_memory(fault) and self.isSignalConnected(QMetaMethod.fromSignal(self.refused)):
            self.refused.emit(InputError(OUT_OF_MEMORY))
        elif not isinstance(fault, Stopped):
            raise fault


def jobs_running() -> bool:
    """Whether any job is at work, or has a result on its way."""
    return bool(_jobs)


def stop_jobs() -> None:
    for job in _jobs:
        job.context.stop()


def wait_for_jobs(seconds: float) -> bool:
    """Stop every job, and say whether all have ended in time."""
    stop_jobs()
    deadline = time.monotonic() + seconds
    for job in _jobs:
        if job.thread.is_alive():
            job.thread.join(max(0, deadline - time.monotonic()))
    return not any(job.thread.is_alive() for job in _jobs)
