"""The arguments of every command that reads a table."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import TYPE_CHECKING

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind, Role
from workbench.engine.data.reading.options import (
    DATE_ORDERS,
    DECIMAL_MARKS,
    SEPARATORS,
    USUAL_PICTURE_SIZE,
    AmbiguousFile,
    ReadOptions,
)
from workbench.engine.errors import InputError

if TYPE_CHECKING:
    from workbench.engine.data.dataset import Dataset


def add_table_arguments(parser: ArgumentParser) -> None:
    kinds = "CSV or other text, JSON, ARFF, xlsx, Parquet, SQLite, or a folder of texts or pictures"
    parser.add_argument("file", metavar="FILE", help=f"a table: {kinds}")
    parser.add_argument(
        "--class", dest="class_name", metavar="NAME", help="the attribute to predict (default: the last usable one)"
    )
    add_reading_arguments(parser)


def add_reading_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the file", "Whatever is not set is judged from the content.").add_argument
    add("--separator", metavar="MARK", help=f"one character, or {', '.join(SEPARATORS)}")
    add("--encoding", metavar="NAME", help="such as utf-8, windows-1250 or shift-jis")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--skip-rows", type=int, metavar="N", help="rows above the table, not counting empty ones")
    add("--decimal", metavar="MARK", help=" or ".join(DECIMAL_MARKS))
    add("--date-order", choices=DATE_ORDERS, help="how to read 01/02/2024")
    add("--table", "--sheet", metavar="NAME", help="the sheet, database table or JSON key to read")
    add("--query", metavar="SQL", help="a SELECT to run on a SQLite file")
    add("--missing", action="append", metavar="MARK", help="a mark for missing, in place of the usual ones; repeatable")
    add("--merge-case", action=BooleanOptionalAction, help="whether Yes and YES are one value")
    add("--picture-size", type=int, metavar="N", help=f"pixels along a picture's side (default: {USUAL_PICTURE_SIZE})")
    for flag, choices in (("type", Kind), ("role", Role)):
        hint = f"a column's {flag}: {', '.join(choices)}; repeatable"
        add(f"--{flag}", dest=f"{flag}s", action="append", type=_pair, metavar=f"NAME={flag.upper()}", help=hint)


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError(f"“{text}” needs a column's name, then =, then the setting")
    return name, value


def reading_options(arguments: Namespace) -> ReadOptions:
    given = {field.name: getattr(arguments, field.name) for field in fields(ReadOptions)}
    if given["separator"] == r"\t":
        given["separator"] = "tab"
    return ReadOptions().changed(**{name: value for name, value in given.items() if value is not None})


@contextmanager
def naming_the_flag() -> Iterator[None]:
    """Where the window would ask, say which flag answers."""
    try:
        yield
    except AmbiguousFile as error:
        flag = f"--{error.option.replace('_', '-')}"
        raise InputError(f'{error} Choose with {flag}, as in {flag} "{error.choices[0]}".') from error


def load_table(arguments: Namespace, context: Context) -> "Dataset":
    from workbench.engine.data.reading.files import load

    with naming_the_flag():
        return load(arguments.file, reading_options(arguments), class_name=arguments.class_name, context=context)
