"""Deciding each column's type from its cells, and from what the other columns show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind, Role
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.reading.blocks import CUTTING_SHARE
from workbench.engine.data.reading.cells import Cells, Readings, shown_by
from workbench.engine.data.reading.grid import Grid
from workbench.engine.data.reading.kinds import is_identifier, is_text_identifier, ordered_kind
from workbench.engine.data.reading.options import DATE_ORDERS, AmbiguousFile
from workbench.engine.data.reading.words import quoted, words_column
from workbench.engine.wording import counted

R = TypeVar("R")
_LEAST_ROWS_FOR_THREADS = 20_000
_CELLS_A_BATCH = 200_000


@dataclass(frozen=True, eq=False)
class Judged:
    """A column whose kind is known, or is None for words, but whose reading may wait on the other columns."""

    name: str
    cells: Cells
    kind: Kind | None
    declared: bool = False

    @property
    def readings(self) -> Readings | None:
        return self.cells.numbers if self.kind is Kind.NUMERIC else self.cells.dates if self.kind is Kind.DATE else None

    @property
    def is_open(self) -> bool:
        return self.readings is not None and self.readings.is_open


def map_columns(work: Callable[[int], R], columns: int, rows: int, context: Context) -> list[R]:
    def reported(index: int) -> R:
        if index % (1 + columns // 50) == 0:
            context.progress(CUTTING_SHARE + (1 - CUTTING_SHARE) * index / columns, "Reading values")
        return work(index)

    return (context if rows >= _LEAST_ROWS_FOR_THREADS else context.with_threads(1)).map(reported, range(columns))


def read_plain(columns: Sequence[Cells], rows: int, context: Context) -> None:
    """Spare each column of a short table the fixed cost of looking for plain numbers."""
    if (size := _CELLS_A_BATCH // rows) > 1:
        batches = [columns[start : start + size] for start in range(0, len(columns), size)]
        context.with_threads(min(context.threads, len(batches))).map(Cells.read_plain, batches)


def shown_in(columns: Sequence[Judged], kind: Kind) -> str | None:
    """The decimal mark or the date order that the columns of this kind agree on."""
    return shown_by(column.readings for column in columns if column.kind is kind and column.readings)


def usual_decimal(grid: Grid) -> str:
    return "," if grid.source.found.separator == ";" else "."


def decimal_note(names: list[str], decimal: str) -> str:
    mark, other = ("comma", "point") if decimal == "," else ("point", "comma")
    return (
        f"The numbers in {quoted(names)} can be read in two ways, and are read with a decimal {mark}. "
        f"Set the decimal mark to {other} if the {mark} groups thousands."
    )


def unknown_order(names: list[str]) -> AmbiguousFile:
    message = f"the dates in {quoted(names)} could have the day or the month first."
    return AmbiguousFile(message, "date_order", DATE_ORDERS)


def typed_dataset(name: str, grid: Grid, context: Context) -> Dataset:
    names, asked = grid.names, grid.source.asked
    headings: Sequence[str | None] = grid.headings or [None] * len(names)
    declared = {column: Kind(kind) for column, kind in asked.types}
    all_cells = [grid.cells(index) for index in range(len(names))]
    read_plain(all_cells, len(grid), context)

    def judge(index: int) -> Judged | None:
        cells, kind = all_cells[index], declared.get(names[index])
        if not headings[index] and not cells.plain and cells.values[:2].to_pylist() == [""]:
            return None
        return Judged(names[index], cells, kind or ordered_kind(cells), declared=kind is not None)

    judged = dict(enumerate(map_columns(judge, len(names), len(grid), context)))
    columns = {index: column for index, column in judged.items() if column}
    notes = list(grid.notes)
    decimal = asked.decimal or shown_in([c for i, c in columns.items() if i not in grid.stored_numbers], Kind.NUMERIC)
    order = asked.date_order or shown_in(list(columns.values()), Kind.DATE)
    open_columns = [column for column in columns.values() if column.is_open]
    if not decimal and (unsure := [column.name for column in open_columns if column.kind is Kind.NUMERIC]):
        decimal = usual_decimal(grid)
        notes.append(decimal_note(unsure, decimal))
    if not order and (unsure := [column.name for column in open_columns if column.kind is Kind.DATE]):
        if declared.keys() & set(unsure):
            raise unknown_order(unsure)
        notes.append(
            f"The dates in {quoted(unsure)} could have the day or the month first, so they are left as words. "
            "Set the date order to read them as dates."
        )

    def finish(index: int) -> tuple[Attribute, Column, list[str]]:
        attribute, values, remarks = _typed(columns[index], decimal, order)
        if attribute.kind is Kind.NUMERIC and is_identifier(headings[index], values):
            attribute = replace(attribute, role=Role.IDENTIFIER)
        if attribute.kind is Kind.TEXT and not columns[index].declared and is_text_identifier(headings[index], values):
            attribute = replace(attribute, role=Role.IDENTIFIER)
        return replace(attribute, declared=True) if columns[index].declared else attribute, values, remarks

    threads = context.threads if len(grid) >= _LEAST_ROWS_FOR_THREADS else 1
    attributes, values, remarks = zip(*context.with_threads(threads).map(finish, columns), strict=True)
    notes += _naming_notes(grid, [index for index in columns if names[index] != headings[index]])
    notes += [remark for some in remarks for remark in some]
    source = grid.source.with_found(decimal=decimal, date_order=order)
    return replace(Dataset.of(name, attributes, values), notes=tuple(notes), source=source)


def _typed(column: Judged, decimal: str | None, order: str | None) -> tuple[Attribute, Column, list[str]]:
    readings, choice = column.readings, decimal if column.kind is Kind.NUMERIC else order
    if column.kind is None or readings is None:
        return words_column(column.name, column.cells, column.kind)
    if readings.is_open and not choice:
        return words_column(column.name, column.cells)
    strays = column.cells.tally(column.cells.is_stray(readings))
    notes = [f"{stray_note(column.name, column.kind, strays)} Make it nominal to keep them."] if strays else []
    return Attribute(column.name, column.kind), readings.column(choice), notes


def stray_note(name: str, kind: Kind, strays: dict[str, int]) -> str:
    among = "dates" if kind is Kind.DATE else "numbers"
    cells = counted(sum(strays.values()), "cell")
    return f"Words among the {among} in “{name}” count as missing ({cells}): {quoted(list(strays))}."


def _naming_notes(grid: Grid, renamed: list[int]) -> list[str]:
    if not grid.headings or not renamed:
        return []
    names = grid.names
    return [f"Columns with a blank or repeated name are called {quoted([names[index] for index in renamed])}."]
