"""Sharing work among threads that are kept, since starting one takes as long as a small job."""

import itertools
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from typing import Any, Generic, TypeVar

T = TypeVar("T")
# A thread is started only when none is idle. Jobs within jobs must never wait for one.
_MOST_THREADS = 10_000


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, as a forked child has none of its parent's threads."""
    return ThreadPoolExecutor(_MOST_THREADS)


def start(work: Callable[..., T], *arguments: Any) -> Future[T]:
    return _pool(os.getpid()).submit(work, *arguments)


class WorkList(Generic[T]):
    """Items that are worked on in order, by several threads. The work on one may give further items."""

    def __init__(self, work: Callable[[T], Iterable[T]], items: Iterable[T]) -> None:
        self._work, self._waiting = work, deque(items)
        self._changed, self._busy, self._numbers = threading.Condition(), 0, itertools.count()
        self._faults: dict[int, BaseException] = {}

    def finish(self, threads: int, takes_part: bool) -> None:
        """Return when all is done, or raise the earliest item's fault once no thread is at work.

        A caller that takes part waits for no thread to wake, but sees Ctrl+C only between items.
        """
        helpers = [start(self._serve) for _ in range(threads - takes_part)]
        if takes_part:
            self._serve()
        else:
            wait(helpers)
        with self._changed:
            self._changed.wait_for(lambda: not self._busy)
            self._waiting.clear()
        if self._faults:
            try:
                raise self._faults[min(self._faults)]
            finally:
                # Its traceback leads back here, and such a circle would keep the job's tables in memory.
                self._faults.clear()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._faults or not self._busy)
                if self._faults or not self._waiting:
                    return
                number, item = next(self._numbers), self._waiting.popleft()
                self._busy += 1
            try:
                self._waiting.extend(self._work(item))
            except BaseException as fault:
                self._faults[number] = fault
            finally:
                del item
                with self._changed:
                    self._busy -= 1
                    self._changed.notify_all()
