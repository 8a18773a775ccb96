"""A new file, read as a model's training table was, and what is odd about it."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.cells import cleaned
from workbench.engine.data.reading.matching import Matched, read_matching
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.data.reading.words import quoted
from workbench.engine.errors import InputError
from workbench.engine.storage.models import SavedModel
from workbench.engine.wording import counted, date_text, number_text

# A number is far outside the training range when it is beyond an end by this share of the range.
_FAR = 0.5
# Numbers that lose nothing as floats: no leading zeros, which mark a code, and at most 15 digits before the point.
_PLAIN_NUMBER = r"^-?(0|[1-9]\d{0,14})(\.\d+)?([eE][+-]?\d{1,2})?$"


@dataclass(frozen=True, eq=False)
class NewFile:
    model: SavedModel
    path: Path
    matched: Matched
    # For each attribute that has any: how many numbers lie far outside the training range, and the furthest.
    far: dict[str, tuple[int, float]]

    @property
    def has_classes(self) -> bool:
        return self.model.class_sources <= self.matched.columns.keys()

    @property
    def notes(self) -> list[str]:
        return [*self.matched.notes, *far_notes(self.model, self.far)]

    def as_written(self, with_numbers: bool = False) -> Dataset:
        """Every column of the file. Cells stay text, unless `with_numbers` and a column has only plain numbers."""
        file = self.matched.file
        if isinstance(file, Dataset):
            return replace(file, name=self.path.name, class_index=None)
        made = [
            _written(name, arrays.whole(cells), file.source.format == "text", with_numbers)
            for name, cells in zip(file.names, file.columns, strict=True)
        ]
        return Dataset.of(self.path.name, [attribute for attribute, _ in made], [cells for _, cells in made])


def _written(name: str, cells: pa.Array, from_text_file: bool, with_numbers: bool) -> tuple[Attribute, Column]:
    # Writing a text file puts back the apostrophes that guard a cell.
    if from_text_file and pc.any(guarded := pc.starts_with(cells, "'")).as_py():
        cells = pc.if_else(guarded, cleaned(cells, from_text_file), cells)
    cells = arrays.only_where(cells, np.diff(arrays.text_bytes(cells)[0]) > 0)
    if with_numbers and pc.all(pc.match_substring_regex(cells, _PLAIN_NUMBER)).as_py():
        return Attribute(name, Kind.NUMERIC), arrays.floats(cells)
    return Attribute(name, Kind.TEXT), cells


def read_new_file(
    model: SavedModel,
    path: str | os.PathLike[str],
    *,
    mapping: Mapping[str, str] | None = None,
    options: ReadOptions | None = None,
    context: Context | None = None,
) -> NewFile:
    """`mapping` names the file's column for an attribute. Raises MissingColumns if a needed one is not there."""
    names = {attribute.name for attribute in model.attributes}
    if unknown := [name for name in mapping or () if name not in names]:
        needs = quoted(list(model.needed), 12) or "none"
        raise InputError(f"The model has no attribute called {quoted(unknown)}. It needs {needs}.")
    matched = read_matching(
        path,
        model.attributes,
        min(model.class_sources) if len(model.class_sources) == 1 else None,
        trained=model.source,
        needed=frozenset(model.needed),
        wanted=model.class_sources.union(model.needed),
        mapping=mapping,
        options=options,
        keep_unseen=True,
        context=context,
    )
    return NewFile(model, Path(path), matched, far_numbers(model, matched.data))


def far_numbers(model: SavedModel, data: Dataset) -> dict[str, tuple[int, float]]:
    far = {}
    for index in np.flatnonzero(~np.isnan(model.ranges[:, 0])).tolist():
        (low, high), numbers = model.ranges[index].tolist(), data.columns[index]
        margin = _FAR * (high - low)
        if len(outside := numbers[(numbers < low - margin) | (numbers > high + margin)]):
            furthest = outside[np.maximum(low - outside, outside - high).argmax()]
            far[model.attributes[index].name] = len(outside), float(furthest)
    return far


def far_notes(model: SavedModel, far: Mapping[str, tuple[int, float]]) -> Iterator[str]:
    for attribute, ends in zip(model.attributes, model.ranges.tolist(), strict=True):
        if attribute.name in far:
            rows, furthest = far[attribute.name]
            low, high, value = map(date_text if attribute.kind is Kind.DATE else number_text, (*ends, furthest))
            yield (
                f"“{attribute.name}” is far outside its training range of {low} to {high} in {counted(rows, 'row')}, "
                f"as far as {value}. Check its units: the model has seen nothing like this."
            )
