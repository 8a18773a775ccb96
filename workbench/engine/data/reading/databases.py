"""A table or a query from a SQLite file, which is never changed."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from operator import methodcaller
from pathlib import Path

from workbench.engine.context import Context
from workbench.engine.data.reading import limits
from workbench.engine.data.reading.choosing import chosen_table
from workbench.engine.data.reading.grid import Grid
from workbench.engine.data.reading.options import Source
from workbench.engine.data.reading.stored_values import StoredRows
from workbench.engine.errors import InputError

_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_TABLES = r"SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\'"


def read_database(path: Path, source: Source, context: Context) -> Grid:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.text_factory = methodcaller("decode", "utf-8", "replace")
            database.set_progress_handler(lambda: context.stopped, 10_000)
            source = replace(source, tables=tuple(name for (name,) in database.execute(_TABLES)))
            if not source.tables:
                raise InputError("the database is empty.")
            if not (query := source.asked.query):
                table = chosen_table(source)
                query, source = 'SELECT * FROM "' + table.replace('"', '""') + '"', source.with_found(table=table)
            else:
                # Read-only alone would still let a query attach or write other files.
                database.set_authorizer(lambda act, *_: sqlite3.SQLITE_OK if act in _READING else sqlite3.SQLITE_DENY)
            return _grid(database.execute(query), source, context)
    except (sqlite3.Error, UnicodeError) as error:
        context.check()
        cause = "a query may only read, with SELECT" if "authoriz" in str(error) else f"SQLite says: {error}"
        raise InputError(f"{cause}.") from None


def _grid(cursor: sqlite3.Cursor, source: Source, context: Context) -> Grid:
    if not cursor.description:
        raise InputError("the query gives no table.")
    headings = [description[0].strip() for description in cursor.description]
    table = StoredRows(len(headings))
    while rows := cursor.fetchmany(table.rows_a_batch):
        context.progress(0, "Reading rows")
        table.add(rows)
        limits.check_size(table.bytes)
        limits.check_memory(table.bytes)
    return Grid(headings, table.columns(), source, stored_numbers=table.stored_numbers)
