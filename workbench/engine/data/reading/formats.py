"""Telling a file's format from its content, and handing it to that reader, which is imported only then."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading import limits
from workbench.engine.data.reading.aside import read_aside
from workbench.engine.data.reading.decoding import as_utf8
from workbench.engine.data.reading.delimited import read_delimited
from workbench.engine.data.reading.grid import Grid
from workbench.engine.data.reading.lines import BLOCK_BYTES
from workbench.engine.data.reading.options import AmbiguousFile, ReadOptions, Source
from workbench.engine.errors import InputError

_ARFF_START = re.compile(rb"(?:\s*+%[^\n]*+\n)*+\s*+@(?:relation|attribute)\s", re.IGNORECASE)
_ARFF_DATA = re.compile(rb"@data\s", re.IGNORECASE)
_JSON_START = re.compile(rb'\s*+(?:\[\s*+(?:\[|\{\s*+["}]|\]\s*+\Z)|\{\s*+(?:"(?:[^"\\\n]|\\.)*+"\s*+:|\}\s*+\Z))')
_ZIP_AND_OLD_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# The text, where its cells start, and the columns made from them.
_MEMORY_A_BYTE = 4


@contextmanager
def refusals_about(name: str) -> Iterator[None]:
    """The readers' refusals are the ends of sentences. This gives them a start."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot open {name}: {error.strerror or error}.") from error
    except AmbiguousFile as error:
        raise AmbiguousFile(f"Cannot read {name}: {error}", error.option, error.choices, error.format) from error
    except InputError as error:
        raise InputError(f"Cannot read {name}: {error}") from error


def read_file(path: Path, options: ReadOptions, context: Context, lone_record: bool = False) -> Grid | Dataset:
    """A folder is read too. With `lone_record`, the rows are to be scored, so one is enough and none needs a class."""
    context.progress(0, f"Reading {path.name}")
    table = _read_path(path, options, context, lone_record)
    return replace(table, source=replace(table.source, path=str(path.resolve())))


def _read_path(path: Path, options: ReadOptions, context: Context, lone_record: bool) -> Grid | Dataset:
    if path.is_dir():
        from workbench.engine.data.reading.folders import read_folder

        return read_aside(read_folder, math.inf, context, path.absolute(), options, not lone_record)
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.peek(16)
        if start.startswith(b"SQLite format 3\0"):
            from workbench.engine.data.reading.databases import read_database

            source = Source("SQLite", options, options)
            return _with_rows(read_aside(read_database, size, context, path.absolute(), source))
        limits.check_size(size)
        if start.startswith(_ZIP_AND_OLD_OFFICE):
            from workbench.engine.data.reading.workbooks import read_workbook

            source = Source("workbook", options, options)
            return _with_rows(read_aside(read_workbook, size, context, path.absolute(), source))
        if start.startswith(b"PAR1\x15"):
            from workbench.engine.data.reading.typed_tables import read_parquet

            return replace(read_parquet(path, context), source=Source("Parquet", options, options))
        limits.check_memory(_MEMORY_A_BYTE * size)
        # A pipe can be read only once.
        return read_text(path.name, file if file.seekable() else BytesIO(file.read()), options, context, lone_record)


def read_text(
    name: str, file: BinaryIO, options: ReadOptions, context: Context, lone_record: bool = False
) -> Grid | Dataset:
    """Delimited text, JSON or ARFF."""
    content, encoding, notes = as_utf8(file, options.encoding, context)
    if not content or content.isspace():
        raise InputError("it is empty.")
    content, source = _without_fence(content), Source("text", options, replace(options, encoding=encoding))
    table = _with_rows(_read_content(name, content, source, context, lone_record))
    return replace(table, notes=(*notes, *table.notes))


def _without_fence(content: bytes) -> bytes:
    """Tables copied from Markdown come between lines of backticks. An empty line keeps the line numbers right."""
    if not content.startswith(b"```"):
        return content
    return b"\n" + content.partition(b"\n")[2].rstrip().removesuffix(b"```")


def _read_content(name: str, content: bytes, source: Source, context: Context, lone_record: bool) -> Grid | Dataset:
    if _ARFF_START.match(content) or (name.lower().endswith(".arff") and _ARFF_DATA.search(content, 0, BLOCK_BYTES)):
        from workbench.engine.data.reading.arff import read_arff

        return replace(read_arff(name, content, context), source=replace(source, format="ARFF"))
    is_named_json = name.lower().endswith((".json", ".jsonl", ".ndjson"))
    if is_named_json or (source.asked.separator is None and _JSON_START.match(content)):
        from workbench.engine.data.reading.json_tables import read_json

        return read_aside(read_json, len(content), context, name, content, replace(source, format="JSON"), lone_record)
    return read_delimited(content, source, context)


def _with_rows(table: Grid | Dataset) -> Grid | Dataset:
    if not len(table):
        raise InputError("it has a header but no data rows.")
    return table
