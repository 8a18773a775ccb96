"""Changing the type of attributes."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.choosing import attributes_parameter, check_can_be_class, find_all, named
from workbench.engine.filters.columns import Made, with_changed
from workbench.engine.filters.conversion import DAY, codes_of, plain_numbers, real_dates, texts_of, values_of
from workbench.engine.filters.filter import Filter, Group, Timing, Transform
from workbench.engine.wording import counted


@dataclass(frozen=True)
class Retyping(Transform):
    # As they are afterwards.
    attributes: tuple[Attribute, ...]

    def apply(self, data: Dataset) -> Dataset:
        def retyped(place: int, index: int) -> Made:
            before, after, column = data.attributes[index], self.attributes[place], data.columns[index]
            if before.kind is after.kind:
                return replace(after, values=before.values), column
            return after, _converted(before, column, after)

        return with_changed(data, [attribute.name for attribute in self.attributes], retyped)


def _converted(before: Attribute, column: Column, after: Attribute) -> Column:
    if before.is_ordered and after.is_ordered:
        return real_dates(column.clip(-1e9, 1e9) * DAY) if after.kind is Kind.DATE else column / DAY
    texts = texts_of(before, column)
    if after.is_ordered:
        return plain_numbers(texts)
    return codes_of(texts, after.values) if after.is_nominal else texts


def _retyped(data: Dataset, index: int, settings: Settings) -> Attribute:
    before, column, kind = data.attributes[index], data.columns[index], Kind(settings["to"])
    check_can_be_class(data, index, kind)
    after = replace(before, kind=kind, values=(), declared=True, numbers_as_labels=False)
    if before.kind is kind:
        return replace(after, values=before.values)
    if after.is_nominal:
        cells = np.unique(column) if before.is_ordered else column
        return replace(after, values=values_of(texts_of(before, cells), before.name))
    if after.is_ordered and not settings["force"]:
        lost = np.flatnonzero(np.isnan(_converted(before, column, after)) & ~data.missing(index))
        if len(lost):
            raise InputError(
                f"“{before.name}” has {counted(len(lost), 'cell')} that cannot be {kind}, such as "
                f"“{data.cell_text(lost[0], index)!s:.40}” in row {data.row_numbers[lost[0]]:,}. "
                "Change those first, or let them become missing (force=true)."
            )
    return after


def _fit(data: Dataset, settings: Settings, context: Context) -> Transform:
    return Retyping(tuple(context.map(lambda index: _retyped(data, index, settings), find_all(data, settings))))


FILTERS = (
    Filter(
        name="retype",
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
        ),
        timing=Timing.EDIT,
        group=Group.ATTRIBUTES,
        describe=lambda settings: f"Make {named(settings)} {'dates' if settings['to'] == 'date' else settings['to']}",
        fit=_fit,
    ),
)
