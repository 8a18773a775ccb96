"""Telling the user that kernels are being compiled, without importing numba to find out."""

from collections.abc import Callable

COMPILING_NOTE = "Preparing Workbench for this computer, the first time only"
# Each is called on the compiling thread, as a kernel is begun.
listeners: list[Callable[[], object]] = []
# Kernels that call others are begun before those, and finished after them.
_unfinished = 0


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
