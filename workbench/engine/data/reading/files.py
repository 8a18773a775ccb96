"""Opening a table, whatever its format."""

import io
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind, Role
from workbench.engine.data.class_choice import with_class, with_default_class
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.extra_rows import without_extra_rows
from workbench.engine.data.reading.formats import read_file, read_text, refusals_about
from workbench.engine.data.reading.grid import Grid, column_texts
from workbench.engine.data.reading.inference import typed_dataset
from workbench.engine.data.reading.options import ReadOptions, Source
from workbench.engine.data.reading.words import quoted
from workbench.engine.data.writing.flat import WEIGHT_COLUMN


def load(
    path: str | os.PathLike[str],
    options: ReadOptions | None = None,
    *,
    class_name: str | None = None,
    context: Context | None = None,
    **changes: Any,
) -> Dataset:
    """Read a file or folder. The class is the last usable attribute, unless one is named. Options may be keywords."""
    path, context, options = Path(path), context or Context(), (options or ReadOptions()).changed(**changes)
    with refusals_about(path.name):
        data = _typed(path.name, read_file(path, options, context), context)
    return _finished(data, class_name)


def load_text(
    text: str,
    options: ReadOptions | None = None,
    *,
    name: str = "Pasted cells",
    class_name: str | None = None,
    context: Context | None = None,
    **changes: Any,
) -> Dataset:
    """Read a table from text, such as cells copied from a spreadsheet."""
    context, options = context or Context(), (options or ReadOptions()).changed(**changes, encoding="utf-8")
    content = text.encode(errors="replace")
    with refusals_about(f"“{name}”"):
        data = _typed(name, read_text(name, io.BytesIO(content), options, context), context)
    return _finished(data, class_name)


def from_frame(frame: Any, *, name: str = "frame", class_name: str | None = None) -> Dataset:
    """A table from a pandas frame, whose index is left out."""
    from workbench.engine.data.reading.typed_tables import read_frame

    with refusals_about("the frame"):
        data = read_frame(name, frame, Context())
    return _finished(data, class_name)


def _typed(name: str, table: Grid | Dataset, context: Context) -> Dataset:
    if isinstance(table, Grid):
        return typed_dataset(name, without_extra_rows(table), context)
    asked = table.source.asked
    for index, attribute in enumerate(table.attributes if asked.types else ()):
        if dict(asked.types).get(attribute.name, attribute.kind) != attribute.kind:
            stored = frozenset({0} if attribute.kind is Kind.NUMERIC else ())
            grid = Grid([attribute.name], [column_texts(table, index)], Source(asked=asked), stored_numbers=stored)
            retyped = typed_dataset(name, grid, context)
            table = table.with_column(index, retyped.attributes[0], retyped.columns[0])
            table = replace(table, notes=table.notes + retyped.notes, class_index=None)
    return table


def _with_weights(data: Dataset) -> Dataset:
    """Formats without weights carry them in a first column."""
    first, column = data.attributes[0], data.columns[0]
    if first.name != WEIGHT_COLUMN or first.kind is not Kind.NUMERIC or len(data.columns) < 2 or not column.min() >= 0:
        return data
    notes = (*data.notes, f"“{WEIGHT_COLUMN}” gives the weights of the rows. Rename it to make it an attribute.")
    return replace(
        data, attributes=data.attributes[1:], columns=data.columns[1:], weights=column, notes=notes, class_index=None
    )


def _finished(data: Dataset, class_name: str | None) -> Dataset:
    # Arrow would keep the room that the cells took as text, which is twice the size of the table.
    pa.default_memory_pool().release_unused()
    data = _with_weights(data)
    asked, attributes = data.source.asked, list(data.attributes)
    for name, _ in asked.types:
        data.index(name)
    for name, role in asked.roles:
        attributes[data.index(name)] = replace(attributes[data.index(name)], role=Role(role))
    notes = list(data.notes)
    if names := [a.name for a in attributes if a.role is Role.IDENTIFIER and a.name != class_name]:
        notes.append(f"Learners leave out identifiers: {quoted(names)}. Make one an input to bring it back.")
    if names := [a.name for a in attributes if a.kind is Kind.TEXT and a.role is Role.INPUT]:
        notes.append(f"Learners leave out text: {quoted(names)}. Use the words filter on it, or make it nominal.")
    data = replace(data, attributes=tuple(attributes), notes=tuple(notes))
    if class_name is not None:
        return with_class(data, class_name)
    return with_default_class(data) if data.class_index is None else data
