"""What a running job needs from its caller: a stop switch, a place for progress, and cores."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from workbench.engine.errors import Stopped
from workbench.engine.threads import WorkList

T = TypeVar("T")
R = TypeVar("R")
_PAUSE_SECONDS, _SECONDS_BETWEEN_PAUSES = 0.0001, 0.01
_own = threading.local()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _let_the_window_in() -> None:
    """A thread that lets go of the interpreter lock often, but only for an instant, always gets it back first."""
    if time.monotonic() > getattr(_own, "next_pause", 0):
        time.sleep(_PAUSE_SECONDS)
        _own.next_pause = time.monotonic() + _SECONDS_BETWEEN_PAUSES


@dataclass(frozen=True)
class Context:
    """Lives for one job. Copies made by `with_threads` share the stop switch and the memo."""

    on_progress: Callable[[float, str], None] | None = None
    threads: int = field(default_factory=usable_cores)
    # For whatever a learner or a filter does at random.
    seed: int = 1
    # Stop must work at once, so code that cannot watch the stop flag has to run in a worker process.
    interactive: bool = False
    # One byte, so that compiled kernels can watch it without the interpreter.
    stop_flag: bytearray = field(default_factory=lambda: bytearray(1))
    _memo: WeakKeyDictionary[Any, Any] = field(default_factory=WeakKeyDictionary)
    _memo_lock: threading.Lock = field(default_factory=threading.Lock)

    def stop(self) -> None:
        self.stop_flag[0] = 1

    @property
    def stopped(self) -> bool:
        return bool(self.stop_flag[0])

    def check(self) -> None:
        if self.stopped:
            raise Stopped
        if self.interactive:
            _let_the_window_in()

    def progress(self, share: float, doing: str) -> None:
        """Report how far the job is, and end it if it has been stopped."""
        self.check()
        if self.on_progress:
            self.on_progress(share, doing)

    def with_threads(self, threads: int) -> "Context":
        return self if max(1, threads) == self.threads else replace(self, threads=max(1, threads))

    def shared(self, source: Any, build: Callable[..., R], *options: Hashable) -> R:
        """`build(source, context, *options)`, made once in this job. It is let go when the source is."""
        with self._memo_lock:
            lock, built = self._memo.get(source) or self._memo.setdefault(source, (threading.RLock(), {}))
        with lock:
            if (build, options) not in built:
                built[build, options] = build(source, self, *options)
            return built[build, options]

    def map(self, work: Callable[[T], R], items: Iterable[T], are_short: bool = False) -> list[R]:
        """Run `work` over the items on this context's threads, keeping their order."""
        results: dict[int, R] = {}

        def keep(job: tuple[int, T]) -> tuple[()]:
            results[job[0]] = work(job[1])
            return ()

        self.share_out(keep, enumerate(items), are_short)
        return [results[place] for place in range(len(results))]

    def share_out(self, work: Callable[[T], Iterable[T]], items: Iterable[T], are_short: bool) -> None:
        """Run `work` over the items, and over those that it returns. This thread takes part if they are short."""

        def checked(item: T) -> Iterable[T]:
            self.check()
            return work(item)

        if self.threads == 1:
            waiting = deque(items)
            while waiting:
                waiting.extend(checked(waiting.popleft()))
            return
        try:
            WorkList(checked, items).finish(self.threads, takes_part=are_short)
        except KeyboardInterrupt:
            self.stop()
            raise
