"""Which column of a new file holds each attribute of the training table."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from workbench.engine.data.attribute import Attribute
from workbench.engine.data.reading.words import quoted
from workbench.engine.errors import InputError


def _loose(name: str) -> str:
    return re.sub(r"[\s_]+", " ", name).strip().casefold()


def twin_notes(columns: Mapping[str, str], names: Sequence[str], taken: Iterable[str]) -> Iterator[str]:
    """For spare columns with the same heading as one that is read. The reader has numbered exact repeats."""
    read = {_loose(column): (name, column) for name, column in columns.items()}
    for spare in sorted(set(names).difference(taken)):
        if twin := read.get(_loose(re.sub(r" \(\d+\)$", "", spare))):
            yield f"Both “{twin[1]}” and “{spare}” could be “{twin[0]}”. The first is used, unless you map the other."


def column_places(
    names: list[str], attributes: Sequence[Attribute], class_name: str | None, by_name: bool, mapping: Mapping[str, str]
) -> dict[str, int]:
    """The position in the file of each attribute that is there."""
    exact = {name: place for place, name in enumerate(names)}
    if unknown := [column for column in mapping.values() if column not in exact]:
        raise InputError(f"it has no column called {quoted(unknown)}.")
    if by_name:
        places = {a.name: exact[a.name] for a in attributes if a.name in exact}
        free = {_loose(name): place for name, place in reversed(exact.items()) if name not in places}
        for attribute in attributes:
            if attribute.name not in places and _loose(attribute.name) in free:
                places[attribute.name] = free.pop(_loose(attribute.name))
    else:
        places = _places_by_position(len(names), attributes, class_name)
    return places | {name: exact[column] for name, column in mapping.items()}


def _places_by_position(width: int, attributes: Sequence[Attribute], class_name: str | None) -> dict[str, int]:
    # The numbers in the names count the empty columns too, which were dropped.
    numbered = [re.fullmatch(r"column (\d+)", attribute.name) for attribute in attributes]
    places = {a.name: int(n[1]) - 1 if n else i for i, (a, n) in enumerate(zip(attributes, numbered, strict=True))}
    if class_name is not None and width == max(places.values()):
        left_out = places.pop(class_name)
        places = {name: place - (place > left_out) for name, place in places.items()}
    return {name: place for name, place in places.items() if place < width}
