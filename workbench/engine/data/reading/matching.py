"""Reading a new file as the training table was read, so that a model can score it."""

import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.cells import Cells, read_numbers
from workbench.engine.data.reading.column_places import column_places, twin_notes
from workbench.engine.data.reading.dates import from_day_numbers
from workbench.engine.data.reading.extra_rows import without_extra_rows
from workbench.engine.data.reading.formats import read_file, refusals_about
from workbench.engine.data.reading.grid import Grid, column_texts
from workbench.engine.data.reading.inference import (
    Judged,
    decimal_note,
    map_columns,
    read_plain,
    shown_in,
    stray_note,
    unknown_order,
    usual_decimal,
)
from workbench.engine.data.reading.kinds import ordered_kind
from workbench.engine.data.reading.options import ReadOptions, Source
from workbench.engine.data.reading.words import quoted
from workbench.engine.errors import InputError
from workbench.engine.wording import counted

Tally = dict[str, int]


class MissingColumns(InputError):
    """The file lacks the `missing` attributes. Any of its `offered` columns could be mapped to one."""

    def __init__(self, file: str, missing: list[str], names: list[str], matched: dict[str, str]) -> None:
        super().__init__(f"{file} lacks {quoted(missing, 12)}, which the model needs. It has {quoted(names, 12)}.")
        taken = set(matched.values())
        self.missing, self.matched = missing, matched
        self.offered = sorted(names, key=lambda name: name in taken)


@dataclass(frozen=True, eq=False)
class Matched:
    # Exactly the training attributes, with every row of the file.
    data: Dataset
    # The file's column for each attribute that has one.
    columns: dict[str, str]
    # For each attribute, the class included: the values that training lacked, and the words among numbers or dates.
    unseen: dict[str, Tally]
    unreadable: dict[str, Tally]
    # All that was read, as it is written.
    file: Grid | Dataset = field(repr=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.data.notes

    @property
    def names(self) -> list[str]:
        """The names of all the file's columns."""
        return _names(self.file)


def read_matching(
    path: str | os.PathLike[str],
    attributes: Sequence[Attribute],
    class_name: str | None,
    *,
    had_header: bool = True,
    trained: Source | None = None,
    needed: Collection[str] | None = None,
    wanted: Collection[str] | None = None,
    mapping: Mapping[str, str] | None = None,
    options: ReadOptions | None = None,
    keep_unseen: bool = False,
    context: Context | None = None,
) -> Matched:
    """Read a file into the training table's attributes. Those that it lacks are missing, unless they are `needed`.

    `trained` is how the training table was read. `mapping` names the file's column for an attribute. With
    `keep_unseen`, new nominal values are added after the known ones; otherwise they are missing. Given
    `wanted`, the other attributes are left unread, as missing.
    """
    path, context = Path(path), context or Context()
    trained = trained or Source(found=ReadOptions(header=had_header))
    if needed is None:
        needed = [attribute.name for attribute in attributes if attribute.is_usable and attribute.name != class_name]
    options = _options(options or ReadOptions(), trained)

    def read_placed(options: ReadOptions) -> tuple[Grid | Dataset, dict[str, int]]:
        file = read_file(path, options, context, lone_record=True)
        file = without_extra_rows(file) if isinstance(file, Grid) else file
        return file, column_places(_names(file), attributes, class_name, trained.had_header, mapping or {})

    with refusals_about(path.name):
        file, places = read_placed(options)
    # Where a workbook's first sheet has none of the columns, the sheet that training read may have them.
    if not places and options.table is None and trained.found.table in file.source.tables:
        with refusals_about(path.name):
            file, places = read_placed(replace(options, table=trained.found.table))
    names = _names(file)
    matched = {name: names[place] for name, place in places.items()}
    if absent := [a.name for a in attributes if a.name in needed and a.name not in places]:
        raise MissingColumns(path.name, absent, names, matched)
    places = {name: place for name, place in places.items() if wanted is None or name in wanted}
    with refusals_about(path.name):
        reader = _Reader(file, attributes, places, keep_unseen, context)
        reader.settle(trained, needed)
        read = map_columns(lambda index: reader.column(attributes[index]), len(attributes), len(file), context)
    typed, columns, tallies = zip(*read, strict=True)
    unseen = {a.name: tally for a, tally in zip(attributes, tallies, strict=True) if tally and a.is_nominal}
    unreadable = {a.name: tally for a, tally in zip(attributes, tallies, strict=True) if tally and a.is_ordered}
    notes = [*file.notes, *sorted(reader.notes)]
    notes += [unseen_note(name, tally, name == class_name) for name, tally in unseen.items()]
    notes += [stray_note(a.name, a.kind, unreadable[a.name]) for a in attributes if a.name in unreadable]
    data = Dataset.of(path.name, typed, columns, file.weights if isinstance(file, Dataset) else None)
    used = [name for name in places if name in needed]
    notes += twin_notes({name: matched[name] for name in used if name not in (mapping or ())}, names, matched.values())
    if empty := [name for name in used if name not in unreadable and data.missing(data.index(name)).all()]:
        notes.append(f"No row has a value for {quoted(empty)}, which the model needs.")
    source = file.source.with_found(
        decimal=options.decimal or reader.choices[Kind.NUMERIC],
        date_order=options.date_order or reader.choices[Kind.DATE],
    )
    class_index = None if class_name is None else data.index(class_name)
    data = replace(data, class_index=class_index, notes=tuple(notes), source=source)
    return Matched(data, matched, unseen, unreadable, file)


def _options(asked: ReadOptions, trained: Source) -> ReadOptions:
    # Without a header, a first row that is mostly empty must not be mistaken for a title.
    skip_rows = None if trained.had_header or trained.found.skip_rows else 0
    inherited = {"header": trained.had_header, "missing": trained.asked.missing, "skip_rows": skip_rows}
    inherited["picture_size"] = trained.found.picture_size
    return asked.changed(**{key: value for key, value in inherited.items() if getattr(asked, key) is None})


def _names(file: Grid | Dataset) -> list[str]:
    return file.names if isinstance(file, Grid) else [attribute.name for attribute in file.attributes]


class _Reader:
    def __init__(
        self,
        file: Grid | Dataset,
        attributes: Sequence[Attribute],
        places: dict[str, int],
        keep_unseen: bool,
        context: Context,
    ) -> None:
        self._file, self._places, self._keep_unseen, self._context = file, places, keep_unseen, context
        self.choices: dict[Kind, str | None] = {}
        self.notes: list[str] = []
        self._judged = {
            a.name: Judged(a.name, self._cells(places[a.name]), a.kind)
            for a in attributes
            if a.name in places and not self._is_typed_alike(a)
        }

    def _is_typed_alike(self, attribute: Attribute) -> bool:
        return (
            isinstance(self._file, Dataset)
            and not attribute.is_nominal
            and self._file.attributes[self._places[attribute.name]].kind is attribute.kind
        )

    def _cells(self, place: int) -> Cells:
        if isinstance(self._file, Grid):
            return self._file.cells(place)
        return Cells(column_texts(self._file, place), self._file.source.asked)

    def settle(self, trained: Source, needed: Collection[str]) -> None:
        """Choose the decimal mark and the date order for the columns that do not show them."""
        file, judged = self._file, list(self._judged.values())
        read_plain([column.cells for column in judged if column.kind is Kind.NUMERIC], len(file), self._context)
        is_open = map_columns(lambda index: judged[index].is_open, len(judged), len(file), self._context)
        unsure = [column for column, flag in zip(judged, is_open, strict=True) if flag]
        if unsure and isinstance(file, Grid):
            extras = (file.cells(place) for place in set(range(len(file.columns))) - set(self._places.values()))
            judged += [Judged("", cells, ordered_kind(cells)) for cells in extras]
        decimal = shown_in(judged, Kind.NUMERIC)
        if not decimal and (names := [column.name for column in unsure if column.kind is Kind.NUMERIC]):
            is_alike = file.source.found.separator == trained.found.separator
            decimal = (is_alike and trained.found.decimal) or (usual_decimal(file) if isinstance(file, Grid) else ".")
            self.notes.append(decimal_note(names, decimal))
        order = shown_in(judged, Kind.DATE)
        if not order and (names := [column.name for column in unsure if column.kind is Kind.DATE]):
            if order := trained.found.date_order:
                self.notes.append(f"The dates in {quoted(names)} are read {order.replace('-', ' ')}, as in training.")
            elif wanted := [name for name in names if name in needed]:
                raise unknown_order(wanted)
        self.choices = {Kind.NUMERIC: decimal, Kind.DATE: order}

    def column(self, attribute: Attribute) -> tuple[Attribute, Column, Tally]:
        """The attribute, its cells, and the values that it has no place for."""
        if attribute.name not in self._places:
            return attribute, _all_missing(attribute, len(self._file)), {}
        if attribute.name not in self._judged:
            return attribute, self._file.columns[self._places[attribute.name]], {}
        judged = self._judged[attribute.name]
        cells, readings = judged.cells, judged.readings
        if readings is not None:
            is_dateless = attribute.kind is Kind.DATE and np.isnan(readings.different()).all()
            if (
                is_dateless
                and (dates := from_day_numbers(cells.numbers.column(self.choices[Kind.NUMERIC]))) is not None
            ):
                self.notes.append(f"The numbers in “{attribute.name}” are read as a spreadsheet's dates.")
                return attribute, dates, cells.tally(cells.is_stray(cells.numbers))
            if readings.is_open and not self.choices[attribute.kind]:
                return attribute, _all_missing(attribute, len(self._file)), {}
            return attribute, readings.column(self.choices[attribute.kind]), cells.tally(cells.is_stray(readings))
        if attribute.is_nominal:
            return _nominal(attribute, cells, self._keep_unseen)
        known = np.append(~cells.is_missing, False)[cells.codes]
        return attribute, arrays.taken(cells.values, np.where(known, cells.codes, -1)), {}


def _all_missing(attribute: Attribute, rows: int) -> Column:
    if attribute.kind is Kind.TEXT:
        return pa.nulls(rows, arrays.STRING)
    return np.full(rows, MISSING_CODE, np.int32) if attribute.is_nominal else np.full(rows, np.nan)


def _nominal(attribute: Attribute, cells: Cells, keep_unseen: bool) -> tuple[Attribute, Column, Tally]:
    """A value is the label that it equals; failing that, the one label with its letters, or with its number."""
    labels, values = attribute.values, arrays.to_list(cells.values)
    exact = {label: code for code, label in enumerate(labels) if label}
    codes = np.array([exact.get(value, MISSING_CODE) for value in values], np.int32)
    is_missing = cells.is_gap if attribute.numbers_as_labels else cells.is_missing
    for keys in (_letters, _numbers):
        if (is_new := (codes == MISSING_CODE) & ~is_missing).any():
            known = keys(labels)
            repeats = Counter(known)
            unique = {key: code for code, key in enumerate(known) if repeats[key] == 1}
            codes[is_new] = np.array([unique.get(key, MISSING_CODE) for key in keys(values)])[is_new]
    is_new = (codes == MISSING_CODE) & ~is_missing
    unseen = cells.tally(is_new)
    if keep_unseen and unseen:
        codes[is_new] = len(labels) + np.arange(len(unseen))
        attribute = replace(attribute, values=(*labels, *unseen))
    return attribute, np.append(codes, np.int32(MISSING_CODE))[cells.codes], unseen


def _letters(texts: Sequence[str]) -> list[object]:
    return [text.strip().casefold() for text in texts]


def _numbers(texts: Sequence[str]) -> list[object]:
    """Spreadsheets drop the zeros from 007, and pandas writes 7 as 7.0. NaN equals nothing."""
    written = arrays.strings(texts)
    return np.where(arrays.matches(written, r"-?\d{1,15}(?:[.,]\d*)?"), read_numbers(written), np.nan).tolist()


def unseen_note(name: str, tally: Tally, is_class: bool) -> str:
    rows, values = counted(sum(tally.values()), "row"), quoted(list(tally))
    if is_class:
        return f"The class “{name}” has labels that training lacked, so the model cannot give them ({rows}): {values}."
    return f"Values of “{name}” that training lacked count as missing ({rows}): {values}."
