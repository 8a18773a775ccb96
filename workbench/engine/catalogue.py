"""Declarations of learners and filters, from which forms, parsing and the reference are made."""

import difflib
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic, TypeVar

from workbench.engine.data.attribute import Kind
from workbench.engine.errors import InputError

Value = bool | int | float | str
Settings = Mapping[str, Any]

_FLAG_WORDS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_SETTING = re.compile(r'\s*([^=,]+?)\s*=\s*(?:"((?:[^"]|"")*)"\s*|([^,]*))(?:,|$)')
_LISTED_NAME = re.compile(r"\s*'((?:[^']|'')*)'\s*(?:;|\Z)|([^;]*)(?:;|\Z)")


class Holds(StrEnum):
    """What the text of a parameter stands for. Lists are written by `join_names`."""

    TEXT = "text"
    ATTRIBUTE = "the name of an attribute"
    ATTRIBUTES = "names of attributes, with ; between them"
    # These two are of the attribute that the entry's parameter `attribute` names.
    VALUE = "a value of the attribute"
    VALUES = "values of the attribute, with ; between them"
    FORMULA = "a formula"


def join_names(names: Iterable[str]) -> str:
    """`a;b`, with single quotes around a name that would otherwise be misread."""
    return ";".join("'" + n.replace("'", "''") + "'" if re.search(r";|^['\s]|\s\Z|^\Z", n) else n for n in names)


def split_names(text: str) -> tuple[str, ...]:
    found = (match.groups() for match in _LISTED_NAME.finditer(text))
    return tuple(
        bare.strip() if quoted is None else quoted.replace("''", "'")
        for quoted, bare in found
        if quoted is not None or bare.strip()
    )


@dataclass(frozen=True)
class Parameter:
    """One setting. Its type is that of its default."""

    name: str
    label: str
    default: Value
    help: str
    low: float = -math.inf
    high: float = math.inf
    step: float = 1
    choices: tuple[str, ...] = ()
    # What the lowest value means where it is special, such as "no limit".
    lowest_means: str = ""
    advanced: bool = False
    # Another parameter, and the values it must have for this one to matter.
    only_if: tuple[str, tuple[Value, ...]] | None = None
    # It matters only where the class is a number.
    for_numbers: bool = False
    # The values worth trying in a curve or a search, in rising order.
    tried: tuple[Value, ...] = ()
    holds: Holds = Holds.TEXT
    # The kinds of attribute that it may name.
    kinds: tuple[Kind, ...] = tuple(Kind)
    # What leaving a text blank means, such as "all numeric inputs". Without this, a filter refuses a blank.
    blank_means: str = ""

    @property
    def usual_values(self) -> tuple[Value, ...]:
        return (True, False) if isinstance(self.default, bool) else self.tried or self.choices

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.default, str):
            return " or ".join(self.choices) or self.holds.value
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        lower = f" from {self.low:.10g}" if math.isfinite(self.low) else ""
        upper = f" to {self.high:.10g}" if math.isfinite(self.high) else ""
        return kind + lower + upper

    def read(self, given: Value) -> Value:
        """The typed and checked form of a value or its text."""
        value = self._convert(given)
        if value is None:
            raise InputError(f"{self.name} must be {self.allowed}, not “{given}”.")
        return value

    def _convert(self, given: Value) -> Value | None:
        if isinstance(self.default, bool):
            return _FLAG_WORDS.get(str(given).lower())
        if isinstance(self.default, str):
            return str(given) if not self.choices or given in self.choices else None
        try:
            number = float(given)
        except ValueError:
            return None
        if not (math.isfinite(number) and self.low <= number <= self.high):
            return None
        if isinstance(self.default, int):
            return int(number) if number.is_integer() else None
        return number


@dataclass(frozen=True, kw_only=True)
class Entry:
    name: str
    title: str
    summary: str
    parameters: tuple[Parameter, ...] = ()
    aliases: tuple[str, ...] = ()

    @property
    def defaults(self) -> dict[str, Value]:
        return {parameter.name: parameter.default for parameter in self.parameters}

    def parameter(self, name: str) -> Parameter:
        for parameter in self.parameters:
            if parameter.name == name:
                return parameter
        known = f"Its options are {', '.join(self.defaults)}." if self.parameters else "It has none."
        raise InputError(f"{self.name} has no option “{name}”. {known}")

    def spec(self, /, **settings: Value) -> "Spec":
        """This entry with the given settings, checked. Those at their defaults are left out."""
        read = {name: self.parameter(name).read(value) for name, value in settings.items()}
        return Spec(self.name, tuple((n, read[n]) for n, usual in self.defaults.items() if read.get(n, usual) != usual))

    def varied(self, spec: "Spec", name: str, value: Value) -> "Spec":
        """A spec with one setting changed, and with whatever that setting needs in order to matter."""
        settings, needs = dict(spec.changes) | {name: value}, self.parameter(name).only_if
        if needs and (self.defaults | settings)[needs[0]] not in needs[1]:
            settings[needs[0]] = needs[1][0]
        return self.spec(**settings)


@dataclass(frozen=True)
class Spec:
    """A learner or filter with its settings, written `name:key=value,key=value`."""

    name: str
    changes: tuple[tuple[str, Value], ...] = ()

    def __str__(self) -> str:
        return f"{self.name}:{self.changes_text}" if self.changes else self.name

    @property
    def changes_text(self) -> str:
        return ",".join(f"{name}={write_value(value)}" for name, value in self.changes)


def write_value(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    text = str(value)
    return '"' + text.replace('"', '""') + '"' if re.search(r'[,"]|^\s|\s$', text) else text


E = TypeVar("E", bound=Entry)


@dataclass(frozen=True)
class Catalogue(Generic[E]):
    noun: str
    entries: tuple[E, ...] = field(repr=False)

    def __iter__(self) -> Iterator[E]:
        return iter(self.entries)

    @cached_property
    def _by_name(self) -> dict[str, E]:
        return {known.lower(): entry for entry in self for known in (entry.name, *entry.aliases)}

    def __getitem__(self, name: str) -> E:
        """By its name or an alias, which may be one of Weka's with its package in front."""
        by_name, key = self._by_name, name.lower().rpartition(".")[2] if name.startswith("weka.") else name.lower()
        if key in by_name:
            return by_name[key]
        # PART is no slip for CART.
        close = difflib.get_close_matches(key, [known for known in by_name if known[0] == key[:1]], n=1)
        hint = f"Did you mean {by_name[close[0]].name}?" if close else f"Choose from {', '.join(e.name for e in self)}."
        raise InputError(f"There is no {self.noun} called “{name}”. {hint}")

    def parse(self, text: str | Spec) -> Spec:
        """Read `name:key=value,...`. A value with a comma in it goes in double quotes."""
        name, _, rest = str(text).partition(":")
        entry, settings, position = self[name.strip()], {}, 0
        while position < len(rest):
            found = _SETTING.match(rest, position)
            if not found:
                raise InputError(f"Write the options of {entry.name} as key=value,key=value, not “{rest}”.")
            key, quoted, bare = found.groups()
            settings[key.replace("-", "_")] = bare.strip() if quoted is None else quoted.replace('""', '"')
            position = found.end()
        return entry.spec(**settings)

    def settings(self, spec: Spec) -> dict[str, Any]:
        """Every setting of a spec, the defaults included."""
        return self[spec.name].defaults | dict(spec.changes)
