"""How a file is to be read, and how it was."""

from dataclasses import dataclass, replace
from typing import Any

from workbench.engine.data.attribute import Kind, Role
from workbench.engine.errors import InputError

# A space stands for runs of spaces, and an empty separator for a single column.
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "spaces": " ", "none": ""}
DECIMAL_MARKS = {"point": ".", "comma": ","}
DATE_ORDERS = ("day-first", "month-first")
USUAL_PICTURE_SIZE, MOST_PICTURE_SIZE = 16, 64
ENDINGS = (
    *("csv", "tsv", "tab", "txt", "data", "dat", "json", "jsonl", "ndjson", "arff"),
    *("xlsx", "xlsm", "xls", "ods", "parquet", "sqlite", "sqlite3", "db"),
)


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left as None is judged from the content."""

    separator: str | None = None
    encoding: str | None = None
    header: bool | None = None
    # Rows above the table, not counting empty ones.
    skip_rows: int | None = None
    decimal: str | None = None
    date_order: str | None = None
    # A workbook's sheet, a database's table, or the key of a list in JSON.
    table: str | None = None
    query: str | None = None
    # These replace the usual marks. An empty cell is always missing.
    missing: tuple[str, ...] | None = None
    merge_case: bool | None = None
    # Pairs of a column's name and its Kind, or its Role.
    types: tuple[tuple[str, str], ...] = ()
    roles: tuple[tuple[str, str], ...] = ()
    # The pixels along each side of a picture, in a folder of them.
    picture_size: int | None = None

    def changed(self, **changes: Any) -> "ReadOptions":
        """These options with some replaced. Types and roles may be dictionaries, and marks may be given by name."""
        for key, names in (("separator", SEPARATORS), ("decimal", DECIMAL_MARKS)):
            if changes.get(key) in names:
                changes[key] = names[changes[key]]
        for key in {"types", "roles"} & set(changes):
            changes[key] = tuple(dict(changes[key]).items())
        if (marks := changes.get("missing")) is not None:
            changes["missing"] = (marks,) if isinstance(marks, str) else tuple(marks)
        return replace(self, **changes)

    def __post_init__(self) -> None:
        if self.separator and (len(self.separator) > 1 or not self.separator.isascii() or self.separator in '"\r\n\0'):
            raise InputError(f"The separator must be one plain character, or one of {', '.join(SEPARATORS)}.")
        if self.decimal not in (None, *DECIMAL_MARKS.values()):
            raise InputError("The decimal mark must be a point or a comma.")
        if self.date_order not in (None, *DATE_ORDERS):
            raise InputError(f"The date order must be {' or '.join(DATE_ORDERS)}.")
        if self.skip_rows is not None and self.skip_rows < 0:
            raise InputError("The number of rows to skip cannot be negative.")
        if self.picture_size not in (None, *range(2, MOST_PICTURE_SIZE + 1)):
            raise InputError(f"The picture size must be from 2 to {MOST_PICTURE_SIZE} pixels.")
        for what, pairs, known in (("type", self.types, list(Kind)), ("role", self.roles, list(Role))):
            if wrong := [value for _, value in pairs if value not in known]:
                raise InputError(f"There is no {what} called “{wrong[0]}”. Choose from {', '.join(known)}.")


@dataclass(frozen=True)
class Source:
    """How a table was read."""

    # "text", "JSON", "ARFF", "workbook", "Parquet", "SQLite", "frame", or a folder's "texts" or "pictures".
    format: str = "frame"
    asked: ReadOptions = ReadOptions()
    # What was asked, together with what was then judged from the content.
    found: ReadOptions = ReadOptions()
    # The sheets, tables or keys that could have been read.
    tables: tuple[str, ...] = ()
    # The full path of the file or folder, if there was one.
    path: str = ""

    @property
    def had_header(self) -> bool:
        return self.found.header is not False

    def with_found(self, **decisions: Any) -> "Source":
        return replace(self, found=replace(self.found, **decisions))


class AmbiguousFile(InputError):
    """The file cannot be read until one of `choices` is given for the option named `option`."""

    def __init__(self, message: str, option: str, choices: tuple[str, ...], format: str = "") -> None:
        super().__init__(message)
        self.option, self.choices, self.format = option, choices, format

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can come back from the worker process."""
        return type(self), (str(self), self.option, self.choices, self.format)
