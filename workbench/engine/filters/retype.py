"""Changing the type of attributes."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.reading.options import DATE_ORDERS, AmbiguousFile
from workbench.engine.errors import InputError
from workbench.engine.filters.choosing import attributes_parameter, check_can_be_class, find_all, named
from workbench.engine.filters.columns import Made, spliced
from workbench.engine.filters.conversion import codes_of, texts_of, values_of
from workbench.engine.filters.filter import Filter, Group, Timing, Transform
from workbench.engine.wording import counted

_AUTOMATIC = "auto"
_KIND_WORDS = {kind: kind.value for kind in Kind} | {Kind.DATE: "dates"}
_DECIMAL_MARKS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class Retyping(Transform):
    # As they are afterwards.
    attributes: tuple[Attribute, ...]
    # Where words become numbers or dates: the decimal mark, or the order of day and month, for cells that fit both.
    readings: tuple[str | None, ...]

    def apply(self, data: Dataset) -> Dataset:
        changes: dict[int, list[Made]] = {}
        for after, reading in zip(self.attributes, self.readings, strict=True):
            index = data.index(after.name)
            before, column = data.attributes[index], data.columns[index]
            if before.kind is after.kind:
                changes[index] = [(replace(after, values=before.values), column)]
            else:
                changes[index] = [(after, _converted(before, column, after, reading))]
        return spliced(data, changes)


def _converted(before: Attribute, column: Column, after: Attribute, reading: str | None) -> Column:
    from workbench.engine.data.reading import arrays
    from workbench.engine.data.reading.cells import read_dates, read_numbers
    from workbench.engine.data.reading.dates import in_calendar
    from workbench.engine.data.writing.cells import DAY

    if before.is_ordered and after.is_ordered:
        return in_calendar(column.clip(-1e9, 1e9) * DAY) if after.kind is Kind.DATE else column / DAY
    texts = texts_of(before, column)
    if not after.is_ordered:
        return codes_of(texts, after.values) if after.is_nominal else texts
    try:
        return (read_dates if after.kind is Kind.DATE else read_numbers)(arrays.null_as_empty(texts), reading)
    except AmbiguousFile:
        raise InputError(
            f"The dates of “{before.name}” could have the day or the month first. "
            "Say which in the step that changes their type: order=day-first or order=month-first."
        ) from None


def _reading(data: Dataset, index: int, kind: Kind, settings: Settings) -> str | None:
    """What was asked, or else what these cells prove, or else how the rest of their file was read."""
    from workbench.engine.data.reading import arrays
    from workbench.engine.data.reading.cells import shown_date_order, shown_decimal

    asked = settings["order" if kind is Kind.DATE else "decimal"]
    if asked != _AUTOMATIC:
        return _DECIMAL_MARKS.get(asked, asked)
    texts, found = arrays.null_as_empty(texts_of(data.attributes[index], data.columns[index])), data.source.found
    return (shown_date_order(texts) or found.date_order) if kind is Kind.DATE else shown_decimal(texts) or found.decimal


def _retyped(data: Dataset, index: int, settings: Settings) -> tuple[Attribute, str | None]:
    before, column, kind = data.attributes[index], data.columns[index], Kind(settings["to"])
    check_can_be_class(data, index, kind)
    after = replace(before, kind=kind, values=(), declared=True, numbers_as_labels=False)
    if before.kind is kind or kind is Kind.TEXT:
        return replace(after, values=before.values if after.is_nominal else ()), None
    if after.is_nominal:
        cells = np.unique(column) if before.is_ordered else column
        return replace(after, values=values_of(texts_of(before, cells), before.name)), None
    reading = None if before.is_ordered else _reading(data, index, kind, settings)
    lost = np.flatnonzero(np.isnan(_converted(before, column, after, reading)) & ~data.missing(index))
    if len(lost) and not settings["force"]:
        raise InputError(
            f"“{before.name}” has {counted(len(lost), 'cell')} that cannot be {_KIND_WORDS[kind]}, such as "
            f"“{data.cell_text(lost[0], index)!s:.40}” in row {data.row_numbers[lost[0]]:,}. "
            "Change those first, or let them become missing (force=true)."
        )
    return after, reading


def _fit(data: Dataset, settings: Settings, context: Context) -> Transform:
    retyped = context.map(lambda index: _retyped(data, index, settings), find_all(data, settings))
    return Retyping(*zip(*retyped, strict=True))


FILTERS = (
    Filter(
        name="retype",
        aliases=("NumericToNominal",),
        title="Change the type",
        summary="Makes attributes numeric, nominal, text or dates.",
        parameters=(
            attributes_parameter("The attributes to change."),
            Parameter("to", "New type", "nominal", "What they become.", choices=tuple(kind.value for kind in Kind)),
            Parameter(
                "force",
                "Unreadable cells become missing",
                False,
                "Otherwise such a cell stops the step.",
                only_if=("to", ("numeric", "date")),
            ),
            Parameter(
                "decimal",
                "Decimal mark",
                _AUTOMATIC,
                "Which one holds in a number such as 1,250.",
                choices=(_AUTOMATIC, *_DECIMAL_MARKS),
                only_if=("to", ("numeric",)),
            ),
            Parameter(
                "order",
                "Day and month",
                _AUTOMATIC,
                "Which comes first in a date such as 01/02/2024.",
                choices=(_AUTOMATIC, *DATE_ORDERS),
                only_if=("to", ("date",)),
            ),
        ),
        timing=Timing.EDIT,
        group=Group.ATTRIBUTES,
        describe=lambda settings: f"Make {named(settings)} {_KIND_WORDS[settings['to']]}",
        fit=_fit,
    ),
)
