"""What is known about a column apart from its cells."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    NUMERIC = "numeric"
    NOMINAL = "nominal"
    TEXT = "text"
    DATE = "date"


class Role(StrEnum):
    INPUT = "input"
    IDENTIFIER = "identifier"
    IGNORED = "ignored"


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Kind
    # The labels of a nominal attribute, in the order that its codes count.
    values: tuple[str, ...] = ()
    role: Role = Role.INPUT
    # The file or the user stated the type, so choosing the class does not change it.
    declared: bool = False
    # Whole numbers that are labels only for as long as this is the class.
    numbers_as_labels: bool = False
    # It counts a word, so 0 means that the word is absent.
    is_word: bool = False

    @property
    def is_nominal(self) -> bool:
        return self.kind is Kind.NOMINAL

    @property
    def is_ordered(self) -> bool:
        """Numbers and dates, whose cells are floats."""
        return self.kind in (Kind.NUMERIC, Kind.DATE)

    @property
    def is_usable(self) -> bool:
        return self.role is Role.INPUT and self.kind is not Kind.TEXT
