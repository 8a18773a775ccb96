"""CSV and other delimited text."""

import csv
import io
from collections import Counter
from itertools import islice

import pyarrow as pa
from pyarrow import csv as arrow_csv

from workbench.engine.data.reading.grid import Grid
from workbench.engine.errors import InputError

_SEPARATORS = "\t;|,"
_SAMPLE_CHARACTERS = 1 << 20
_SAMPLE_ROWS = 200


def read_delimited(text: str) -> Grid:
    separator = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate))
    width = len(_first_rows(text, separator)[0])
    names = [str(position) for position in range(width)]
    try:
        table = arrow_csv.read_csv(
            pa.py_buffer(text.encode()),
            arrow_csv.ReadOptions(column_names=names),
            arrow_csv.ParseOptions(delimiter=separator, newlines_in_values=True),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        raise InputError(_uneven_row(text, separator, width)) from None
    columns = [column.combine_chunks() for column in table.columns]
    return Grid([column[0].as_py().strip() for column in columns], [column[1:] for column in columns])


def _first_rows(text: str, separator: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text[:_SAMPLE_CHARACTERS]), delimiter=separator)
    try:
        return list(islice(filter(None, rows), _SAMPLE_ROWS)) or [[]]
    except csv.Error as error:
        raise InputError(f"a quote near line {rows.line_num} is never closed.") from error


def _fit(text: str, separator: str) -> int:
    """How many of the first rows a separator cuts into the same number of cells."""
    width, rows = Counter(map(len, _first_rows(text, separator))).most_common(1)[0]
    return rows if width > 1 else 0


def _uneven_row(text: str, separator: str, width: int) -> str:
    rows = csv.reader(io.StringIO(text), delimiter=separator)
    for row in rows:
        if row and len(row) != width:
            return f"line {rows.line_num} has {len(row)} cells, but the first has {width}."
    return "a quote is never closed."
