"""Telling the user that kernels are being compiled, without importing numba to find out."""

from collections.abc import Callable
from time import perf_counter

COMPILING_NOTE = "Preparing Workbench for this computer, the first time only"
# Each is called on the compiling thread, as a kernel is begun.
listeners: list[Callable[[], object]] = []
# Kernels that call others are begun before those, and finished after them.
_unfinished = 0
_begun_at = _seconds_compiling = 0.0


def is_compiling() -> bool:
    return _unfinished > 0


def clock() -> float:
    """Seconds that stand still during compiling, so that a first run's times can be compared with later ones."""
    return (_begun_at if is_compiling() else perf_counter()) - _seconds_compiling


def begin_kernel() -> None:
    global _unfinished, _begun_at
    if not _unfinished:
        _begun_at = perf_counter()
    _unfinished += 1
    for listener in listeners:
        listener()


def end_kernel() -> None:
    global _unfinished, _seconds_compiling
    _unfinished -= 1
    if not _unfinished:
        _seconds_compiling += perf_counter() - _begun_at
