"""Sharing work among threads, in stretches that are worth a thread each, yet short enough for Stop."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from workbench.engine.context import Context

T = TypeVar("T")
R = TypeVar("R")
_CELLS_A_STRETCH = 1_000_000
_ROWS_A_BATCH = 4096


def share_out(work: Callable[[slice], R], items: int, cells_each: int, context: Context) -> list[R]:
    """What `work` makes of each stretch of the items."""
    step = max(1, _CELLS_A_STRETCH // max(cells_each, 1))
    stretches = [slice(first, first + step) for first in range(0, items, step)]
    return context.with_threads(min(context.threads, len(stretches))).map(work, stretches)


def each_of(work: Callable[[T], R], items: Sequence[T], cells_each: int, context: Context) -> list[R]:
    """What `work` makes of each item."""
    stretches = share_out(lambda stretch: list(map(work, items[stretch])), len(items), cells_each, context)
    return [made for stretch in stretches for made in stretch]


def in_batches(work: Callable[[slice], R], rows: int, context: Context) -> list[R]:
    """What `work` makes of each batch of rows, which are few enough to stay in the processor's cache."""
    return share_out(work, rows, _CELLS_A_STRETCH // _ROWS_A_BATCH, context)
