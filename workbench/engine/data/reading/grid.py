"""A table whose cells are still text."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.cells import Cells, cleaned
from workbench.engine.data.reading.options import Source
from workbench.engine.wording import date_text


@dataclass(frozen=True, eq=False)
class Grid:
    # As written, so they may be blank or repeat. None while the first row is among the cells.
    headings: Sequence[str] | None
    # Arrow strings, all of one length.
    columns: Sequence[pa.Array | pa.ChunkedArray]
    source: Source
    notes: tuple[str, ...] = ()
    # The columns that the file holds as real numbers, whose decimal mark is so beyond doubt.
    stored_numbers: frozenset[int] = field(default_factory=frozenset)

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @property
    def names(self) -> list[str]:
        return unique_names(self.headings or [""] * len(self.columns))

    def row(self, place: int) -> list[str]:
        written = arrays.strings([column[place].as_py() for column in self.columns])
        return cleaned(written, from_text_file=self.source.format == "text").to_pylist()

    def cells(self, index: int, rows: slice | None = None) -> Cells:
        options, texts = self.source.asked, self.columns[index]
        if index in self.stored_numbers:
            options = replace(options, decimal=".")
        return Cells(texts[rows] if rows else texts, options, from_text_file=self.source.format == "text")


def unique_names(names: Sequence[str]) -> list[str]:
    """Give blank and repeated names a number."""
    taken, unique, copies = set(names), {}, dict[str, int]()
    for position, name in enumerate(names, 1):
        candidate = stem = name or f"column {position}"
        while candidate in unique or (candidate != name and candidate in taken):
            copies[stem] = copies.get(stem, 1) + 1
            candidate = f"{stem} ({copies[stem]})"
        unique[candidate] = position
    return list(unique)


def column_texts(data: Dataset, index: int) -> pa.Array:
    """A typed column as strings, with null for missing."""
    attribute, column = data.attributes[index], data.columns[index]
    if attribute.kind is Kind.TEXT:
        return column
    if attribute.is_nominal:
        return arrays.taken(arrays.strings(attribute.values), column)
    known = ~np.isnan(column)
    if attribute.kind is Kind.NUMERIC:
        return arrays.from_numpy(column, known).cast(arrays.STRING)
    moments, places = np.unique(np.where(known, column, 0), return_inverse=True)
    return arrays.taken(arrays.strings([date_text(moment) for moment in moments.tolist()]), np.where(known, places, -1))
