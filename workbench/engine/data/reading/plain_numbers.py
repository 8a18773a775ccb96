"""The quick way through columns that hold only plain numbers and missing marks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.numbers import LEAST_CODE

_PLAIN = r" *[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)? *"
_PLAIN_EITHER_WAY = r" *[-+]?(?:\d+|[1-9]\d{0,2}\.\d{3})(?:[eE][-+]?\d+)? *"
_NO_PROOF_OF_A_POINT = r"[^.]*|\.|[-+]?[1-9]\d{0,2}\.\d{3}(?:[eE].*)?"
_SAMPLE_ROWS = 24


class Plain(NamedTuple):
    numbers: np.ndarray
    # Whether they prove that the decimal mark is a point.
    shows_point: bool


def plain_numbers(
    columns: Sequence[pa.Array | pa.ChunkedArray], gaps: frozenset[str], point_is_certain: bool
) -> list[Plain | None]:
    """None for a column that holds anything else. The columns are of one length, and are worked on as one array."""
    found: list[Plain | None] = [None] * len(columns)
    if not (rows := len(columns[0])):
        return found
    sample = arrays.end_to_end([column.slice(0, _SAMPLE_ROWS) for column in columns])
    trimmed = pc.utf8_trim_whitespace(sample)
    is_gap = arrays.among(trimmed, gaps).reshape(len(columns), -1)

    def all_match(pattern: str) -> np.ndarray:
        return (arrays.matches(sample, pattern).reshape(is_gap.shape) | is_gap).all(axis=1)

    if not (hopeful := [i for i in np.flatnonzero(all_match(_PLAIN)).tolist() if not columns[i].null_count]):
        return found
    is_padded = (arrays.lengths(trimmed) < arrays.lengths(sample)).reshape(is_gap.shape) & ~is_gap
    texts = arrays.end_to_end([columns[index] for index in hopeful])
    texts = pc.ascii_trim_whitespace(texts) if is_padded[hopeful].any() else texts
    shows_point = ~all_match(_PLAIN_EITHER_WAY)
    for place, (index, numbers) in enumerate(zip(hopeful, _numbers(texts, rows, gaps), strict=True)):
        if numbers is None:
            continue
        if shows_point[index] or point_is_certain or not _has_point(own := texts.slice(place * rows, rows)):
            found[index] = Plain(numbers, bool(shows_point[index]))
        elif not arrays.matches(own, _NO_PROOF_OF_A_POINT).all():
            found[index] = Plain(numbers, True)
    return found


def _numbers(texts: pa.Array, rows: int, gaps: frozenset[str]) -> list[np.ndarray | None]:
    """For each column of this many rows. One with a word or a code has None."""
    offsets, content = arrays.text_bytes(texts)
    if offsets[0] == offsets[-1]:
        return [None] * (len(texts) // rows)
    starts, ends = offsets[:-1], offsets[1:]
    known = _is_digit(content.take(ends - 1, mode="clip")) & (ends > starts)
    is_odd = content.take(starts, mode="clip") == ord("0")
    second = starts[is_odd] + 1
    is_odd[is_odd] = _is_digit(content.take(second, mode="clip")) & (second < ends[is_odd])
    if not known.all():
        others, codes = arrays.encoded(arrays.kept(texts, ~known))
        if not (are_gaps := arrays.among(others, gaps)).all():
            is_odd[~known] |= ~are_gaps[codes]
    fits = ~is_odd.reshape(-1, rows).any(axis=1) & known.reshape(-1, rows).any(axis=1)
    known.reshape(-1, rows)[~fits] = False
    try:
        numbers = arrays.floats(texts if known.all() else arrays.only_where(texts, known)).reshape(-1, rows)
    except pa.ArrowInvalid:
        if len(fits) == 1:
            return [None]
        return [_numbers(texts.slice(start, rows), rows, gaps)[0] for start in range(0, len(texts), rows)]
    fits &= (np.fmax.reduce(numbers, axis=1) < LEAST_CODE) & (np.fmin.reduce(numbers, axis=1) > -LEAST_CODE)
    return [column if is_plain else None for column, is_plain in zip(numbers, fits.tolist(), strict=True)]


def _has_point(texts: pa.Array) -> bool:
    return bool((np.frombuffer(arrays.as_bytes(texts), np.uint8) == ord(".")).any())


def _is_digit(letters: np.ndarray) -> np.ndarray:
    return letters - np.uint8(ord("0")) < 10
