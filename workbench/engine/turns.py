"""Letting threads with small jobs overlap.

numpy lets go of the interpreter lock for even a few microseconds' work, and handing it to another thread costs more.
Threads that take turns hand over only where a kernel runs long enough to pay for it.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
_own = threading.local()


def in_turns(work: Callable[[T], R]) -> Callable[[T], R]:
    """`work`, run by one thread at a time except inside `out_of_turn`."""
    turn = threading.Lock()

    def in_turn(item: T) -> R:
        with turn:
            _own.turn = turn
            try:
                return work(item)
            finally:
                _own.turn = None

    return in_turn


@contextmanager
def out_of_turn() -> Iterator[None]:
    turn = getattr(_own, "turn", None)
    if turn:
        turn.release()
    try:
        yield
    finally:
        if turn:
            turn.acquire()
