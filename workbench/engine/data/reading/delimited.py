"""CSV and other delimited text.

Arrow reads the blocks that are regular. Only a block with a loose quote or an uneven row is left to `records`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from workbench.engine.context import Context
from workbench.engine.data.reading import arrays, limits
from workbench.engine.data.reading.blocks import CUTTING_SHARE, Span, arrow_block, map_blocks
from workbench.engine.data.reading.grid import Grid
from workbench.engine.data.reading.layout import count_titles, reach, usual, with_header, without_empty_rows
from workbench.engine.data.reading.lines import block_size, line_end, line_number
from workbench.engine.data.reading.numbers import is_number
from workbench.engine.data.reading.options import Source
from workbench.engine.data.reading.records import Record, find_separator, head, records
from workbench.engine.errors import InputError
from workbench.engine.wording import counted

_SEPARATOR_LINE = re.compile(rb'\s*"?sep=([^\n"\x80-\xff])"?[,;\t ]*\n', re.IGNORECASE)
_MOST_LINES_IN_A_CELL = 1000


def read_delimited(content: bytes, source: Source, context: Context) -> Grid:
    asked, named = source.asked, _SEPARATOR_LINE.match(content)
    start, skipped = named.end() if named else 0, asked.skip_rows or 0
    separator = asked.separator
    if separator is None:
        separator = named[1].decode() if named else find_separator(content, start, skipped)
    top = head(content, separator, start, skipped)
    titles, notes = count_titles([record.cells for record in top], asked.skip_rows)
    reader = _Reader.for_rows(content, separator, top[titles:], asked.header)
    columns = reader.read(top[titles], context)
    source = source.with_found(separator=separator, skip_rows=titles)
    return with_header(without_empty_rows(Grid(None, columns, source, (*notes, *reader.notes()))), context)


@dataclass
class _Reader:
    content: bytes
    separator: str
    # The number of columns, and how many of them the first row fills.
    width: int
    named: int
    # The number of cells in most rows, which is more than the width if they end in a separator.
    usual_size: int
    short_rows: list[int] = field(default_factory=list)
    long_rows: list[int] = field(default_factory=list)
    rows_cut: int = 0

    @classmethod
    def for_rows(cls, content: bytes, separator: str, top: list[Record], header: bool | None) -> "_Reader":
        first, sizes = top[0].cells, [len(record.cells) for record in top]
        width, named = len(first), reach(first)
        if header is False or (header is None and any(is_number(cell.strip()) for cell in first)):
            # A first row of data has no more say than the others.
            if width < usual(sizes) or sizes.count(width) == 1 < sizes.count(usual(sizes)):
                width = usual(sizes)
            named = max(min(named, width), usual(reach(record.cells) for record in top))
        limits.check_width(width)
        return cls(content, separator, width, named, max(width, usual(sizes)))

    def read(self, first: Record, context: Context) -> list[pa.ChunkedArray]:
        # The first row goes with the rest if it can, since a part of its own costs time in a wide table.
        is_usual = len(first.cells) == self.usual_size
        spans = [] if is_usual else [(first.start, first.end)]
        spans += self._spans(first.start if is_usual else first.end)
        parts, position = [], first.start
        for (start, end), part in zip(spans, map_blocks(self._regular_block, spans, context), strict=True):
            if part is None or start != position:
                context.progress(CUTTING_SHARE * position / len(self.content), "Reading uneven rows")
                part, end = self._cut(position, end, context)
            parts.append(part)
            position = end
        return [pa.chunked_array(chunks, arrays.STRING) for chunks in zip(*parts, strict=True)]

    def _spans(self, start: int) -> Iterator[Span]:
        """Blocks of lines that are likely to end outside quotes."""
        content = self.content
        while start < len(content):
            end = line_end(content, start + block_size(self.width))
            quotes = content.count(b'"', start, end) if content.find(b'"', start, end) >= 0 else 0
            for _ in range(_MOST_LINES_IN_A_CELL):
                if quotes % 2 == 0:
                    break
                last, end = end, line_end(content, end)
                quotes += content.count(b'"', last, end)
            yield start, end
            start = end

    def _regular_block(self, span: Span) -> list[pa.Array] | None:
        if self.separator in ("", " "):
            return None
        block, has_quotes = memoryview(self.content)[slice(*span)], self.content.find(b'"', *span) >= 0
        if has_quotes and not _has_regular_quotes(block, self.separator):
            return None
        parse = csv.ParseOptions(delimiter=self.separator, quote_char=has_quotes and '"', newlines_in_values=has_quotes)
        columns = arrow_block(block, [arrays.STRING] * self.usual_size, parse)
        if columns is None or any(pc.max(pc.binary_length(extra)).as_py() for extra in columns[self.width :]):
            return None
        return columns[: self.width]

    def _cut(self, start: int, end: int, context: Context) -> tuple[list[pa.Array], int]:
        """The columns of the records that begin in a span, and where the last of those ends."""
        rows, stop = [], start
        for cells, begin, stop in records(self.content, self.separator, start, end):  # noqa: B007
            context.check()
            if len(cells) == self.width:
                rows.append(cells)
            elif reach(cells):
                self._check_uneven(cells, begin)
                rows.append(cells)
        self.rows_cut += len(rows)
        limits.check_cells(self.rows_cut, self.width)
        columns = ([row[i] if i < len(row) else "" for row in rows] for i in range(self.width))
        return context.with_threads(1).map(arrays.strings, columns), stop

    def _check_uneven(self, cells: list[str], start: int) -> None:
        is_long = len(cells) > self.usual_size
        if reach(cells) > (min(self.named, self.width) if is_long else self.width):
            raise InputError(
                f"line {line_number(self.content, start)} has {len(cells):,} cells, which is too many for "
                f"{counted(self.width, 'column')}. Put quotes around a cell that holds the separator."
            )
        if is_long:
            self.long_rows.append(start)
        elif len(cells) < self.named:
            self.short_rows.append(start)

    def notes(self) -> Iterator[str]:
        for starts, what in (
            (self.short_rows, "Too few cells in {}. The rest are taken as missing; check for a lost separator."),
            (self.long_rows, "Spare separators at the end of {}. They are dropped; check that no cell has slipped."),
        ):
            if starts:
                more = f" and {counted(len(starts) - 1, 'more line')}" if len(starts) > 1 else ""
                yield what.format(f"line {line_number(self.content, starts[0])}{more}")


def _has_regular_quotes(block: memoryview, separator: str) -> bool:
    """Whether every cell that opens with a quote does so at once and ends with one, so that Arrow reads it as we do."""
    stop = f"\\x{ord(separator):02x}\\n"
    cell = f'(?:"(?:[^"]|"")*"| *(?:[^ "{stop}][^{stop}]*)?)'
    return pc.match_substring_regex(arrays.one_string(block), f"^(?:{cell}[{stop}])*{cell}$")[0].as_py()
