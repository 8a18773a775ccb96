"""Telling the user that kernels are being compiled, without importing numba to find out."""

import threading
from collections.abc import Callable
from time import perf_counter

COMPILING_NOTE = "Preparing Workbench for this computer, the first time only"
# Each is called on the compiling thread, as a kernel is begun.
listeners: list[Callable[[], object]] = []
# Kernels that call others are begun before those, and finished after them.
_unfinished = 0


class _Waits(threading.local):
    """One thread's time in the compiler, or waiting while another thread is there."""

    depth = 0
    begun_at = seconds = 0.0

    def begin(self) -> None:
        if not self.depth:
            self.begun_at = perf_counter()
        self.depth += 1

    def end(self) -> None:
        self.depth -= 1
        if not self.depth:
            self.seconds += perf_counter() - self.begun_at


waits = _Waits()


def clock() -> float:
    """Seconds that stand still while this thread waits for kernels, so that a first run's times are like later ones."""
    return (waits.begun_at if waits.depth else perf_counter()) - waits.seconds


def is_compiling() -> bool:
    return _unfinished > 0


def begin_kernel() -> None:
    global _unfinished
    _unfinished += 1
    for listener in listeners:
        listener()


def end_kernel() -> None:
    global _unfinished
    _unfinished -= 1
