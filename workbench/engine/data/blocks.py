"""Working on many columns in one numpy call.

A call for each of thousands of short columns is slow, and keeps the interpreter from the window's thread.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset

R = TypeVar("R")

_BLOCK_CELLS = 250_000


def blocks(lines: int, length: int = 1, least: int = 1) -> list[slice]:
    """Stretches of lines of this length: each worth a call, yet small enough for the cache and for Stop."""
    size = max(least, _BLOCK_CELLS // max(length, 1))
    return [slice(start, start + size) for start in range(0, lines, size)]


def stacked(data: Dataset, indexes: Sequence[int], rows: np.ndarray | slice = slice(None)) -> np.ndarray:
    """Some columns of one type, a line each. It may be a view of the table, so it must not be written to."""
    if len(indexes) == 1:
        return data.columns[indexes[0]][rows][None]
    return np.array([data.columns[index][rows] for index in indexes])


def map_blocks(work: Callable[[Sequence[int]], R], indexes: Sequence[int], length: int, context: Context) -> list[R]:
    """What `work` gives for each block of these columns."""
    parts = [indexes[block] for block in blocks(len(indexes), length)]
    return (context if len(parts) > 1 else context.with_threads(1)).map(work, parts)


def by_kind(data: Dataset, indexes: Sequence[int]) -> tuple[list[int], list[int]]:
    """Those of the columns that hold floats, and those that hold codes."""
    attributes = data.attributes
    return [i for i in indexes if attributes[i].is_ordered], [i for i in indexes if attributes[i].is_nominal]


def code_counts(codes: np.ndarray, size: int, weights: np.ndarray | None = None) -> np.ndarray:
    """For each line of codes below `size`, how many rows have each, or how much weight. The missing ones come first."""
    starts = np.arange(len(codes))[:, None] * (size + 1) + 1
    counts = np.zeros(len(codes) * (size + 1), int if weights is None else float)
    for rows in blocks(codes.shape[1], len(codes)):
        own = None if weights is None else np.tile(weights[rows], len(codes))
        counts += np.bincount((codes[:, rows] + starts).ravel(), own, len(counts))
    return counts.reshape(len(codes), size + 1)


def row_counts(marks: np.ndarray) -> np.ndarray:
    """How many rows of each line are marked. Counting along an axis is several times slower than this."""
    return np.bitwise_count(np.packbits(marks, axis=-1)).sum(axis=-1, dtype=np.int64)


def clear_gaps(values: np.ndarray, known: np.ndarray) -> None:
    """Set the floats that are not known to 0. With gaps at random, this is far quicker than assigning by a mask."""
    bits = values.view(np.int64)
    bits *= known
