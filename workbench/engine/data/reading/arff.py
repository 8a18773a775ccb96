"""Weka's ARFF format. Arrow reads the blocks of plain rows, and the rest are read token by token."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.data.reading import arrays, limits
from workbench.engine.data.reading.blocks import Span, arrow_block, map_blocks
from workbench.engine.data.reading.declared import (
    KINDS,
    BadRow,
    Part,
    Rows,
    declared_dataset,
    is_written_as_string,
    unquoted,
)
from workbench.engine.data.reading.lines import block_size, line_blocks, line_end, line_number
from workbench.engine.data.reading.sparse_rows import sparse_part
from workbench.engine.errors import InputError

_TOKEN = re.compile(r"""[^\s,{}%'"][^\s,{}%]*+|'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+"|%.*|[{}'"]""", re.ASCII)
# Cells that Arrow reads as the tokens are read.
_REGULAR_CELL = r"""(?:'(?:[^'\\\n]|\\['"%\\])*'|[^\s,{}%'"\\]+)"""
_REGULAR_ROWS = rf"^(?:(?:{_REGULAR_CELL}(?:,{_REGULAR_CELL})*)?(?:\n|$))*$"


def read_arff(name: str, content: bytes, context: Context) -> Dataset:
    attributes, patterns, start = _header(content, context)
    spans = list(line_blocks(content, start, block_size(len(attributes))))
    if content.find(b"{", start) >= 0:
        limits.check_cells(line_number(content, len(content)) - line_number(content, start), len(attributes))
    labels = {index: arrays.strings(a.values) for index, a in enumerate(attributes) if a.is_nominal}

    def read(span: Span) -> Part:
        if content.find(b"{", *span) >= 0 and (part := sparse_part(content[slice(*span)], attributes)):
            return part
        return _regular_part(content, span, attributes, labels) or _part(content, span, attributes, context)

    return declared_dataset(name, attributes, patterns, map_blocks(read, spans, context), context)


def _tokens(line: str) -> list[str]:
    tokens = _TOKEN.findall(line)
    if tokens and tokens[-1][0] == "%":
        tokens.pop()
    if "'" in tokens or '"' in tokens:
        raise BadRow("has a quote that is never closed.")
    return tokens


def _header(content: bytes, context: Context) -> tuple[list[Attribute], list[str], int]:
    """The attributes, their date patterns, and where the rows start."""
    attributes, patterns, end = [], [], 0
    while (start := end) < len(content):
        context.check()
        end = line_end(content, start)
        try:
            keyword, *tokens = _tokens(content[start:end].decode()) or [""]
            if keyword.lower() == "@data":
                break
            if keyword.lower() == "@attribute":
                # A list of labels may go on over several lines.
                while tokens[1:2] == ["{"] and tokens[-1] != "}" and end < len(content) and content[end] != ord("@"):
                    tokens += _tokens(content[end : (end := line_end(content, end))].decode())
                attributes.append(_attribute(tokens))
                patterns.append(unquoted(tokens[2]) if tokens[2:3] not in ([], ["{"]) else "")
                limits.check_width(len(attributes))
            elif keyword.lower() not in ("", "@relation"):
                raise BadRow("should start with @relation, @attribute or @data.")
        except BadRow as fault:
            raise InputError(f"line {line_number(content, start)} {fault}") from None
    return attributes, patterns, end


def _attribute(tokens: list[str]) -> Attribute:
    if tokens[1:2] == ["{"] and "}" in tokens[2:]:
        labels = dict.fromkeys(map(unquoted, tokens[2 : tokens.index("}", 2)]))
        return Attribute(unquoted(tokens[0]), Kind.NOMINAL, tuple(labels), declared=True)
    if len(tokens) < 2 or tokens[1].lower() not in KINDS:
        raise BadRow("does not declare a numeric, nominal, string or date attribute.")
    return Attribute(unquoted(tokens[0]), KINDS[tokens[1].lower()], declared=True)


def _regular_part(content: bytes, span: Span, attributes: list[Attribute], labels: dict[int, pa.Array]) -> Part | None:
    block: bytes | memoryview = memoryview(content)[slice(*span)]
    has_marks = any(content.find(mark, *span) >= 0 for mark in b"'\"%{\\")
    if not has_marks and content.find(b" ", *span) >= 0:
        block = bytes(block).replace(b", ", b",")
    # Otherwise anything irregular shows as a bad number or an unknown label.
    needs_check = has_marks or any(map(is_written_as_string, attributes))
    if needs_check and not pc.match_substring_regex(arrays.one_string(block), _REGULAR_ROWS)[0].as_py():
        return None
    types = [pa.float64() if attribute.kind is Kind.NUMERIC else arrays.STRING for attribute in attributes]
    parse = csv.ParseOptions(quote_char="'", escape_char="\\") if has_marks else csv.ParseOptions(quote_char=False)
    if not types or (columns := arrow_block(block, types, parse, null="?")) is None:
        return None
    rows = len(columns[0])
    for index, (attribute, column) in enumerate(zip(attributes, columns, strict=True)):
        if attribute.kind is Kind.NUMERIC:
            columns[index] = arrays.to_numpy(column, np.float64, np.nan)
        elif attribute.is_nominal:
            codes = pc.index_in(column, value_set=labels[index])
            if codes.null_count > column.null_count:
                return None
            columns[index] = arrays.to_numpy(codes, np.int32, MISSING_CODE)
    return Part(columns, np.ones(rows))


def _part(content: bytes, span: Span, attributes: list[Attribute], context: Context) -> Part:
    rows = Rows(attributes)
    for offset, line in enumerate(content[slice(*span)].decode().split("\n")):
        context.check()
        try:
            if tokens := _tokens(line):
                _add_row(rows, tokens)
        except BadRow as fault:
            raise InputError(f"line {line_number(content, span[0]) + offset} {fault}") from None
    return rows.part()


def _add_row(rows: Rows, tokens: list[str]) -> None:
    weight = "1"
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        tokens, weight = tokens[:-3], tokens[-2]
    if tokens[0] != "{":
        rows.add(tokens, weight)
    elif tokens[-1] == "}" and len(tokens) % 2 == 0:
        rows.add(tokens[2:-1:2], weight, places=tokens[1:-1:2])
    else:
        raise BadRow("is sparse, but is not pairs of a number and a value between braces.")
