"""The cells of workbooks and databases, which arrive as Python objects, as columns of text."""

from collections.abc import Iterable, Sequence
from datetime import date, time
from typing import Any

import numpy as np
import pyarrow as pa

from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.numbers import LEAST_CODE
from workbench.engine.data.writing.cells import number_texts

# Python and Arrow spell numbers alike from here up to LEAST_CODE.
_LEAST_WITHOUT_EXPONENT = 1e-4


class StoredRows:
    """Gathers rows, a batch at a time."""

    def __init__(self, width: int) -> None:
        self.rows_a_batch = max(500, 100_000 // width)
        # The columns that hold fractions as numbers.
        self.stored_numbers: frozenset[int] = frozenset()
        self.bytes = 0
        self._parts: list[list[pa.Array]] = [[] for _ in range(width)]

    def add(self, rows: Iterable[Sequence[Any]]) -> None:
        for index, values in enumerate(zip(*rows, strict=True)):
            texts, has_fractions = _texts(values)
            self._parts[index].append(texts)
            self.bytes += texts.nbytes
            if has_fractions and index not in self.stored_numbers:
                self.stored_numbers |= {index}

    def columns(self) -> list[pa.ChunkedArray]:
        return [pa.chunked_array(parts, arrays.STRING) for parts in self._parts]


def _texts(values: Sequence[Any]) -> tuple[pa.Array, bool]:
    types = set(map(type, values))
    if types == {str}:
        return arrays.strings(values), False
    if types <= {float, int, type(None)}:
        numbers = np.array(values, float)
        sizes = abs(numbers[numbers != 0])
        if not ((sizes < _LEAST_WITHOUT_EXPONENT) | (sizes >= LEAST_CODE)).any():
            return arrays.null_as_empty(number_texts(numbers)), bool((numbers > np.floor(numbers)).any())
    has_fractions = float in types and any(isinstance(value, float) and value % 1 for value in values)
    return arrays.strings(list(map(value_text, values))), has_fractions


def value_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return repr(value).removesuffix(".0") if abs(value) < LEAST_CODE else np.format_float_scientific(value)
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, bytes):
        return f"({len(value):,} bytes)"
    return "" if value is None else value.isoformat() if isinstance(value, date | time) else str(value)
