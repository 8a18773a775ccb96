"""Cutting delimited text into cells, by the full rules for quotes, and finding its separator."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from workbench.engine.data.reading.layout import HEAD_ROWS, reach, usual
from workbench.engine.data.reading.lines import BLOCK_BYTES, line_end, line_number
from workbench.engine.data.reading.numbers import is_number
from workbench.engine.errors import InputError

_CANDIDATES = "\t;|,"
_ANY_CANDIDATE = re.compile(r'[\t;|,"]')
_LEAST_HEAD_ROWS = 10


class Record(NamedTuple):
    cells: list[str]
    start: int
    end: int


class UnclosedQuote(InputError):
    pass


@cache
def _cell_pattern(separator: str) -> re.Pattern[bytes]:
    """Groups: the inside of a quoted cell, a quote that never closes, an unquoted cell, and the separator after."""
    stop = re.escape(separator) + r"\n"
    after = " *+" if separator != " " else ""
    ending = r" ++(?!\n|\Z)" if separator == " " else re.escape(separator) or "(?!)"
    inside = r'(?:[^"]++|"")*+'
    cell = rf' *+(?:"({inside})"{after}(?=[{stop}]|\Z)|(")(?={inside}\Z)|([^{stop}]*+))'
    return re.compile(rf"{cell}(?:({ending})| *+\n|)".encode())


def records(content: bytes, separator: str, start: int, end: int) -> Iterator[Record]:
    """The records that begin in this span. The last may reach beyond it."""
    while start < end:
        stop = line_end(content, start)
        if content.find(b'"', start, stop) >= 0:
            cells, stop = _quoted_record(content, separator, start)
        else:
            line = content[start:stop].decode().removesuffix("\n")
            cells = line.split(separator) if separator else [line]
            if separator == " ":
                cells = [cell for cell in cells if cell]
        yield Record(cells, start, stop)
        start = stop


def _quoted_record(content: bytes, separator: str, position: int) -> tuple[list[str], int]:
    cells, match = [], _cell_pattern(separator).match
    while found := match(content, position):
        inside, unclosed, bare, goes_on = found.groups()
        if unclosed:
            line = line_number(content, position)
            raise UnclosedQuote(f"the quote that opens on line {line} is never closed. Close it, or remove it.")
        cells.append((bare if inside is None else inside.replace(b'""', b'"')).decode())
        position = found.end()
        if not goes_on:
            break
    return cells, position


def head(content: bytes, separator: str, start: int, extra: int = 0) -> list[Record]:
    """The first records that hold anything. A fault among them is left for the full reading to report."""
    found: list[Record] = []
    filled = (record for record in records(content, separator, start, len(content)) if reach(record.cells))
    try:
        for record in islice(filled, HEAD_ROWS + extra):
            found.append(record)
            if len(found) >= _LEAST_HEAD_ROWS + extra and record.end > start + BLOCK_BYTES // 8:
                break
    except UnclosedQuote:
        if len(found) <= extra:
            raise
    return found


def find_separator(content: bytes, start: int, skipped: int) -> str:
    def rows(separator: str) -> list[list[str]]:
        try:
            return [record.cells for record in head(content, separator, start, skipped)[skipped:]]
        except UnclosedQuote:
            return []

    present = [mark for mark in _CANDIDATES if content.find(mark.encode(), start, start + BLOCK_BYTES) >= 0]
    fits = {mark: _fit(rows(mark), mark) for mark in present}
    if any(fits.values()):
        return max(fits, key=fits.__getitem__)
    sizes = [len(row) for row in rows(" ")]
    return " " if sizes and usual(sizes) > 1 and 10 * sizes.count(usual(sizes)) >= 9 * len(sizes) else ""


def _fit(rows: list[list[str]], separator: str) -> float:
    """Higher the more rows are cut alike, and the fewer of their cells look as if they needed more cutting."""
    sizes = [len(row) for row in rows]
    if not rows or (separator == "," and _is_column_of_decimals(rows)):
        return 0
    if usual(sizes) == 1:
        # Under a header, rows may be mostly short. A lone column has separators in the odd cell only.
        return 0.1 if sizes[0] == max(sizes) > 1 and sum(size > 1 for size in sizes) > max(1, len(sizes) / 4) else 0
    cells = [cell.strip() for row in rows[-20:] for cell in row[:50]]
    tidy = sum(not _ANY_CANDIDATE.search(cell) or is_number(cell) for cell in cells) / len(cells)
    alike = sizes.count(usual(sizes)) / len(sizes)
    # A header has the separator too, and few of the commas that cells have.
    return alike + tidy + (sizes[0] == usual(sizes)) / 2


def _is_column_of_decimals(rows: list[list[str]]) -> bool:
    """One heading above numbers such as 1,5."""
    return len(rows[0]) == 1 and all(len(row) <= 2 and is_number(",".join(row).strip()) for row in rows[1:])
