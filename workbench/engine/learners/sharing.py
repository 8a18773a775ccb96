"""Sharing work among threads, in stretches that are worth a thread each, yet short enough for Stop."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from workbench.engine.context import Context
from workbench.engine.data.blocks import blocks, map_blocks

R = TypeVar("R")
_CELLS_A_ROW = 64


def share_out(work: Callable[[slice], R], items: int, cells_each: int, context: Context) -> list[R]:
    """What `work` makes of each stretch of the items."""
    stretches = blocks(items, cells_each)
    return context.with_threads(min(context.threads, len(stretches))).map(work, stretches)


def in_batches(work: Callable[[slice], R], rows: int, context: Context) -> list[R]:
    """What `work` makes of each batch of a few thousand rows, which stay in the processor's cache."""
    return share_out(work, rows, _CELLS_A_ROW, context)


def each_of(work: Callable[[int], R], indexes: Sequence[int], cells_each: int, context: Context) -> list[R]:
    """What `work` makes of each attribute."""
    made = map_blocks(lambda block: list(map(work, block)), indexes, cells_each, context)
    return [one for block in made for one in block]
