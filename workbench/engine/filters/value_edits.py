"""Merging and renaming the values of a nominal attribute, and changing one cell."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from workbench.engine.catalogue import Holds, Parameter, Settings, split_names
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.choosing import attribute_parameter, check_values, find, quoted
from workbench.engine.filters.columns import recoded
from workbench.engine.filters.conversion import typed_value
from workbench.engine.filters.filter import Filter, Group, Timing, Transform

_NOMINAL = (Kind.NOMINAL,)


@dataclass(frozen=True)
class Relabelling(Transform):
    name: str
    # These labels all become the new one.
    old_labels: tuple[str, ...]
    new_label: str
    # What the attribute then lists.
    values: tuple[str, ...]

    def apply(self, data: Dataset) -> Dataset:
        index, old_labels = data.index(self.name), set(self.old_labels)
        attribute = data.attributes[index]
        labels = [self.new_label if label in old_labels else label for label in attribute.values]
        codes = {label: code for code, label in enumerate(dict.fromkeys((*self.values, *labels)))}
        attribute = replace(attribute, values=tuple(codes), declared=True, numbers_as_labels=False)
        return data.with_column(index, attribute, recoded(data.columns[index], [codes[label] for label in labels]))


def _relabelling(data: Dataset, name: str, old_labels: tuple[str, ...], new_label: str) -> Relabelling:
    attribute, merged = data.attributes[find(data, name, _NOMINAL)], set(old_labels)
    check_values(attribute, old_labels)
    values = dict.fromkeys(new_label if label in merged else label for label in attribute.values)
    return Relabelling(name, old_labels, new_label, tuple(values))


def _merged_label(settings: Settings) -> str:
    return settings["to"] or " or ".join(split_names(settings["values"]))


def _merge(data: Dataset, settings: Settings, context: Context) -> Transform:
    return _relabelling(data, settings["attribute"], split_names(settings["values"]), _merged_label(settings))


def _rename(data: Dataset, settings: Settings, context: Context) -> Transform:
    name, old, new = settings["attribute"], settings["value"], settings["to"]
    if new != old and new in data.attributes[find(data, name, _NOMINAL)].values:
        raise InputError(f"“{name}” already has a value “{new}”. Choose another name, or merge the two values.")
    return _relabelling(data, name, (old,), new)


def _list_new_value(data: Dataset, settings: Settings, context: Context) -> Transform | None:
    """Other files keep their cells, but must know a label that was typed in."""
    attribute, value = data.attributes[find(data, settings["attribute"])], settings["value"]
    if not attribute.is_nominal or not value or value in attribute.values:
        return None
    return Relabelling(attribute.name, (), "", (*attribute.values, value))


def _set_cell(data: Dataset, settings: Settings, context: Context) -> Dataset:
    index, is_row = find(data, settings["attribute"]), data.row_numbers == settings["row"]
    # Where rows were removed or set aside for a final test, this one may be among them.
    if not is_row.any() and not data.has_rows_set_aside and len(data) == data.row_numbers.max():
        raise InputError(f"{data.name} has no row {settings['row']:,}. Its rows run from 1 to {len(data):,}.")
    attribute = data.attributes[index]
    return data.with_column(index, attribute, _with_cell(attribute, data.columns[index], is_row, settings["value"]))


def _with_cell(attribute: Attribute, column: Column, is_row: np.ndarray, text: str) -> Column:
    if attribute.kind is Kind.TEXT:
        import pyarrow.compute as pc

        from workbench.engine.data.reading import arrays

        return pc.if_else(
            arrays.from_flags(is_row), arrays.only_where(arrays.strings([text]), np.array([text != ""]))[0], column
        )
    if attribute.is_nominal:
        return np.where(is_row, attribute.values.index(text) if text else MISSING_CODE, column)
    return np.where(is_row, typed_value(text, attribute.kind) if text.strip() else np.nan, column)


def _describe_cell(settings: Settings) -> str:
    value = f"“{settings['value']}”" if settings["value"] else "missing"
    return f"Set “{settings['attribute']}” in row {settings['row']:,} to {value}"


_edit = partial(Filter, timing=Timing.EDIT, group=Group.VALUES)
FILTERS = (
    _edit(
        name="merge-values",
        aliases=("MergeManyValues",),
        title="Merge values",
        summary="Makes one value out of several.",
        parameters=(
            attribute_parameter("The attribute whose values are merged.", _NOMINAL),
            Parameter("values", "Values", "", "The values to merge.", holds=Holds.VALUES),
            Parameter("to", "New name", "", "What they are called together.", blank_means="their names joined"),
        ),
        describe=lambda s: (
            f"Merge {quoted(split_names(s['values']))} of “{s['attribute']}”" + f" into “{s['to']}”" * bool(s["to"])
        ),
        fit=_merge,
    ),
    _edit(
        name="rename-value",
        title="Rename a value",
        summary="Gives a value another name.",
        parameters=(
            attribute_parameter("The attribute that has the value.", _NOMINAL),
            Parameter("value", "Value", "", "The value to rename.", holds=Holds.VALUE),
            Parameter("to", "New name", "", "Its new name."),
        ),
        describe=lambda s: f"Rename “{s['value']}” of “{s['attribute']}” to “{s['to']}”",
        fit=_rename,
    ),
    _edit(
        name="set-cell",
        title="Change a cell",
        summary="Corrects one cell of this table. Other files are not touched.",
        parameters=(
            Parameter("row", "Row", 1, "The row's number in the file.", low=1, high=2**31 - 1),
            attribute_parameter("The cell's attribute."),
            Parameter("value", "Value", "", "What the cell should hold.", blank_means="missing"),
        ),
        describe=_describe_cell,
        comes_first=True,
        fit=_list_new_value,
        change_rows=_set_cell,
    ),
)
