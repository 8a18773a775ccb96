"""The parameters by which a step names attributes and values, and finding what they name."""

from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np

from workbench.engine.catalogue import Holds, Parameter, Settings, split_names
from workbench.engine.data.attribute import Attribute, Kind, Role
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.wording import listed

ANY_KIND = tuple(Kind)
NUMBERS = (Kind.NUMERIC,)
ORDERED = (Kind.NUMERIC, Kind.DATE)


class AbsentAttribute(InputError):
    """A step names an attribute that the table lacks."""


class AbsentValue(InputError):
    """A step names a value that its attribute lacks."""


def attribute_parameter(help_text: str, kinds: tuple[Kind, ...] = ANY_KIND) -> Parameter:
    return Parameter("attribute", "Attribute", "", help_text, holds=Holds.ATTRIBUTE, kinds=kinds)


def attributes_parameter(help_text: str, kinds: tuple[Kind, ...] = ANY_KIND, blank_means: str = "") -> Parameter:
    return Parameter(
        "attributes", "Attributes", "", help_text, holds=Holds.ATTRIBUTES, kinds=kinds, blank_means=blank_means
    )


def quoted(names: Iterable[str], conjunction: str = "and") -> str:
    return listed([f"“{name}”" for name in names], 3, conjunction)


def named(settings: Settings, otherwise: str = "") -> str:
    """The attributes of a step, for its description."""
    return quoted(split_names(settings["attributes"])) or otherwise


def names_at(data: Dataset, places: Iterable[int]) -> tuple[str, ...]:
    return tuple(data.attributes[index].name for index in places)


def value_counts(data: Dataset, places: Iterable[int]) -> np.ndarray:
    return np.array([len(data.attributes[index].values) for index in places], np.int32)


def word_places(data: Dataset) -> dict[str, int]:
    return {word.name: place for place, word in enumerate(data.words.attributes)} if data.words else {}


def all_names(data: Dataset) -> set[str]:
    return {attribute.name for attribute in data.attributes} | set(word_places(data))


def find(data: Dataset, name: str, kinds: Collection[Kind] = ANY_KIND) -> int:
    """The position of an attribute, which must be of one of these kinds."""
    try:
        index = data.index(name)
    except InputError as error:
        if name in word_places(data):
            raise InputError(f"“{name}” is a word count, which can only be removed or used in a formula.") from None
        raise AbsentAttribute(str(error)) from None
    kind = data.attributes[index].kind
    if kind not in kinds:
        wanted = listed(list(kinds), conjunction="or")
        raise InputError(f"This step needs a {wanted} attribute, but “{name}” is {kind}. Change its type first.")
    return index


def find_all(data: Dataset, settings: Settings, kinds: Collection[Kind] = ANY_KIND) -> list[int]:
    """The positions of the attributes that a step lists, in the table's order."""
    return sorted({find(data, name, kinds) for name in split_names(settings["attributes"])})


def chosen_inputs(
    data: Dataset, settings: Settings, kinds: Collection[Kind], suits: Callable[[int], bool] = lambda index: True
) -> list[int]:
    """What a learned filter works on: the attributes listed, or else every input that suits. Never the class."""
    chosen = find_all(data, settings, kinds)
    if data.class_index in chosen:
        raise InputError(
            f"This step learns from the data, so it cannot change the class “{data.target.name}”. "
            "Use a formula or bands for that."
        )
    return chosen or [
        index
        for index, attribute in enumerate(data.attributes)
        if attribute.role is Role.INPUT and attribute.kind in kinds and index != data.class_index and suits(index)
    ]


def check_values(attribute: Attribute, values: Sequence[str]) -> None:
    known = set(attribute.values)
    if absent := [value for value in values if value not in known]:
        has = listed([f"“{value}”" for value in attribute.values], most=8) or "none"
        raise AbsentValue(f"“{attribute.name}” has no value “{absent[0]}”. It has {has}.")


def check_can_be_class(data: Dataset, index: int, kind: Kind) -> None:
    if index == data.class_index and kind in (Kind.TEXT, Kind.DATE):
        raise InputError(f"“{data.target.name}” is the class, so it cannot become {kind}. Choose another class first.")


def check_name_is_free(data: Dataset, name: str) -> None:
    if name in all_names(data):
        raise InputError(f"There is already an attribute called “{name}”. Choose another name.")


def free_names(wanted: Iterable[str], taken: Iterable[str]) -> tuple[str, ...]:
    """The names, with a number after each one that is in use."""
    used, names = set(taken), []
    for stem in wanted:
        name, number = stem, 1
        while name in used:
            number += 1
            name = f"{stem} ({number})"
        used.add(name)
        names.append(name)
    return tuple(names)
