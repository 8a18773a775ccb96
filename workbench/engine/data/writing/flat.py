"""A table as plain columns, words and weights among them, handed out a block of rows at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.errors import InputError

R = TypeVar("R")
WEIGHT_COLUMN = "(row weight)"
_MOST_WORD_CELLS = 500_000_000
_MOST_BLOCK_ROWS, _MOST_BLOCK_CELLS = 20_000, 1_300_000


def words_place(data: Dataset) -> int:
    """Where the words go among the attributes: at the end, but before a class that is last."""
    return len(data.attributes) - (data.class_index == len(data.attributes) - 1)


def blocks(rows: int, width: int, make: Callable[[slice], R], context: Context) -> Iterator[R]:
    """What is made of each block of rows, in order. Only as many are in memory as there are threads."""
    size = max(1, min(_MOST_BLOCK_ROWS, _MOST_BLOCK_CELLS // width))
    parts = [slice(start, min(start + size, rows)) for start in range(0, rows, size)]
    for first in range(0, len(parts), context.threads):
        context.progress(first / len(parts), "Saving")
        yield from context.map(make, parts[first : first + context.threads])
    context.check()


@dataclass(frozen=True, eq=False)
class Flat:
    """For the formats that have no place of their own for words and weights."""

    data: Dataset
    attributes: tuple[Attribute, ...]
    is_weighted: bool

    @classmethod
    def of(cls, data: Dataset) -> "Flat":
        words, place = data.words.attributes if data.words else (), words_place(data)
        if len(data) * len(words) > _MOST_WORD_CELLS:
            raise InputError(
                f"{len(data):,} rows of {len(words):,} words are too many to write out with their zeros, as the "
                f"limit is {_MOST_WORD_CELLS:,} cells. Save as ARFF, which leaves the zeros out."
            )
        is_weighted = bool((data.weights != 1).any())
        weight = (Attribute(WEIGHT_COLUMN, Kind.NUMERIC),) * is_weighted
        return cls(data, (*weight, *data.attributes[:place], *words, *data.attributes[place:]), is_weighted)

    def blocks(self, make: Callable[[list[Column]], R], context: Context) -> Iterator[R]:
        return blocks(len(self.data), len(self.attributes), lambda rows: make(self.columns(rows)), context)

    def columns(self, rows: slice) -> list[Column]:
        data, place = self.data, words_place(self.data)
        columns = [data.columns[index][rows] for index in range(len(data.attributes))]
        words = data.words.counts[rows].toarray(order="F").T.astype(float, copy=False) if data.words else ()
        return [*[data.weights[rows]] * self.is_weighted, *columns[:place], *words, *columns[place:]]
