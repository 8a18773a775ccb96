"""Removing, renaming and ignoring attributes, and choosing the class."""

from dataclasses import dataclass, replace
from functools import partial

from workbench.engine.catalogue import Parameter, Settings, split_names
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind, Role
from workbench.engine.data.class_choice import with_class
from workbench.engine.data.dataset import Dataset, Words
from workbench.engine.errors import InputError
from workbench.engine.filters.choosing import (
    all_names,
    attribute_parameter,
    attributes_parameter,
    check_name_is_free,
    find,
    find_all,
    named,
)
from workbench.engine.filters.columns import codes_of_numbers, spliced
from workbench.engine.filters.filter import Filter, Group, Timing, Transform


@dataclass(frozen=True)
class Removal(Transform):
    # Of attributes or words.
    names: tuple[str, ...]

    def apply(self, data: Dataset) -> Dataset:
        names, words = set(self.names), data.words
        if words and any(word.name in names for word in words.attributes):
            kept = [place for place, word in enumerate(words.attributes) if word.name not in names]
            words = Words(tuple(words.attributes[place] for place in kept), words.counts[:, kept]) if kept else None
        gone = {index: () for index, attribute in enumerate(data.attributes) if attribute.name in names}
        return replace(spliced(data, gone), words=words)


@dataclass(frozen=True)
class Renaming(Transform):
    name: str
    new_name: str

    def apply(self, data: Dataset) -> Dataset:
        renamed = (replace(a, name=self.new_name) if a.name == self.name else a for a in data.attributes)
        return replace(data, attributes=tuple(renamed))

    def needs(self, outputs: frozenset[str]) -> frozenset[str]:
        return frozenset(self.name if name == self.new_name else name for name in outputs)


@dataclass(frozen=True)
class RoleChange(Transform):
    names: tuple[str, ...]
    role: str

    def apply(self, data: Dataset) -> Dataset:
        names = set(self.names)
        changed = (replace(a, role=Role(self.role)) if a.name in names else a for a in data.attributes)
        return replace(data, attributes=tuple(changed))


@dataclass(frozen=True)
class ClassChoice(Transform):
    name: str
    # The labels that the class's whole numbers became, if they did. Other rows must get the same ones.
    numbered_labels: tuple[str, ...]

    def apply(self, data: Dataset) -> Dataset:
        index = data.index(self.name)
        if index == data.class_index:
            return data
        attribute, column = data.attributes[index], data.columns[index]
        # A declared type stops these rows from deciding afresh whether the numbers are labels.
        chosen = with_class(data.with_column(index, replace(attribute, declared=True), column), self.name)
        if self.numbered_labels:
            attribute = replace(attribute, kind=Kind.NOMINAL, values=self.numbered_labels, numbers_as_labels=True)
            column = codes_of_numbers(column, [float(label) for label in self.numbered_labels])
        return chosen.with_column(index, attribute, column)


def _listed_names(data: Dataset, settings: Settings) -> tuple[str, ...]:
    """Words count here too."""
    names, known = split_names(settings["attributes"]), all_names(data)
    for name in names:
        if name not in known:
            find(data, name)
    return names


def _removal(data: Dataset, names: set[str]) -> Removal:
    if all(attribute.name in names for attribute in data.attributes):
        raise InputError("This step would remove every attribute. Keep at least one.")
    return Removal(tuple(sorted(names)))


def _remove(data: Dataset, settings: Settings, context: Context) -> Transform:
    return _removal(data, set(_listed_names(data, settings)))


def _keep(data: Dataset, settings: Settings, context: Context) -> Transform:
    kept = {*_listed_names(data, settings), *([] if data.class_index is None else [data.target.name])}
    return _removal(data, all_names(data) - kept)


def _rename(data: Dataset, settings: Settings, context: Context) -> Transform:
    find(data, settings["attribute"])
    if settings["to"] != settings["attribute"]:
        check_name_is_free(data, settings["to"])
    return Renaming(settings["attribute"], settings["to"])


def _give_role(role: Role, data: Dataset, settings: Settings, context: Context) -> Transform:
    if data.class_index in find_all(data, settings) and role is Role.IGNORED:
        raise InputError(f"“{data.target.name}” is the class, so it cannot be ignored. Choose another class first.")
    return RoleChange(split_names(settings["attributes"]), role.value)


def _choose_class(data: Dataset, settings: Settings, context: Context) -> Transform:
    target = with_class(data, settings["attribute"]).target
    return ClassChoice(target.name, target.values if target.numbers_as_labels else ())


_edit = partial(Filter, timing=Timing.EDIT, group=Group.ATTRIBUTES)
FILTERS = (
    _edit(
        name="remove",
        title="Remove attributes",
        summary="Takes attributes out of the table.",
        parameters=(attributes_parameter("The attributes to remove."),),
        describe=lambda settings: f"Remove {named(settings)}",
        fit=_remove,
    ),
    _edit(
        name="keep",
        title="Keep only some attributes",
        summary="Removes every attribute but these and the class.",
        parameters=(attributes_parameter("The attributes to keep beside the class."),),
        describe=lambda settings: f"Keep only {named(settings)}",
        fit=_keep,
    ),
    _edit(
        name="ignore",
        title="Ignore attributes",
        summary="Hides attributes from the learners, and keeps them in the table.",
        parameters=(attributes_parameter("The attributes that learners must not use."),),
        describe=lambda settings: f"Ignore {named(settings)}",
        fit=partial(_give_role, Role.IGNORED),
    ),
    _edit(
        name="use",
        title="Use attributes",
        summary="Lets the learners use attributes that were ignored or taken for identifiers.",
        parameters=(attributes_parameter("The attributes that learners may use again."),),
        describe=lambda settings: f"Use {named(settings)}",
        fit=partial(_give_role, Role.INPUT),
    ),
    _edit(
        name="rename",
        aliases=("RenameAttribute",),
        title="Rename an attribute",
        summary="Gives an attribute another name.",
        parameters=(attribute_parameter("The attribute to rename."), Parameter("to", "New name", "", "Its new name.")),
        describe=lambda settings: f"Rename “{settings['attribute']}” to “{settings['to']}”",
        fit=_rename,
    ),
    _edit(
        name="class",
        title="Choose the class",
        summary="Chooses the attribute to predict.",
        parameters=(attribute_parameter("The attribute to predict.", (Kind.NOMINAL, Kind.NUMERIC)),),
        describe=lambda settings: f"Predict “{settings['attribute']}”",
        comes_first=True,
        fit=_choose_class,
    ),
)
