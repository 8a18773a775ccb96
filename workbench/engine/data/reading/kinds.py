"""What kind of column some cells make."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.data.attribute import Kind
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.cells import Cells, Readings

_LEAST_DIFFERENT_BESIDE_STRAYS = 10
_LEAST_IDENTIFIERS = 10
_BLANK_HEADING = re.compile(r"|Unnamed: \d+")
_ENDS_IN_WORD_ID = re.compile(r"(?:(?<![^\W\d_])(?i:id)|(?<=[a-z])I[dD]|(?<=[A-Z])Id)\W*$")
_CODE_ENDING = re.compile(r"(?<![^\W\d_])(?:no|number|ref|reference|code)\W*$", re.IGNORECASE)
_COUNTER_ENDING = re.compile(r"(?:id|no|number|index)\W*$", re.IGNORECASE)


def ordered_kind(cells: Cells) -> Kind | None:
    """Numeric or date, or None for words and codes."""
    kind = quantity_kind(cells)
    if kind is Kind.NUMERIC:
        return None if not cells.plain and _are_codes(cells) else kind
    return kind or (Kind.NUMERIC if cells.is_missing.all() else None)


def quantity_kind(cells: Cells) -> Kind | None:
    """Numeric or date, if a word would stand out among these cells. Codes made of digits count as numbers."""
    if cells.plain or (cells.might_be_numbers() and _fits(cells, cells.numbers)):
        return Kind.NUMERIC
    return Kind.DATE if cells.might_be_dates() and _fits(cells, cells.dates) else None


def _fits(cells: Cells, readings: Readings) -> bool:
    """Whether all known cells are read, but for a few stray words."""
    values = readings.different()
    values, is_stray = values[~np.isnan(values)], cells.is_stray(readings)
    if not is_stray.any():
        return len(values) > 0
    are_few = 10 * cells.counts[is_stray].sum() <= cells.counts[~cells.is_gap].sum()
    return are_few and len(np.unique(values)) >= _LEAST_DIFFERENT_BESIDE_STRAYS


def _are_codes(cells: Cells) -> bool:
    if arrays.matches(cells.values, r"[-+]?\d{16,}").any():
        return True
    if not arrays.matches(cells.values, r"0\d+").any():
        return False
    return bool(cells.is_stray(cells.numbers).any() or not (cells.numbers.different() == 0).any())


def is_text_identifier(heading: str | None, texts: pa.Array) -> bool:
    """Codes such as C-0042 under a heading that says so, which have no words to learn from."""
    is_named_so = heading and (_ENDS_IN_WORD_ID.search(heading) or _CODE_ENDING.search(heading))
    return bool(is_named_so) and not pc.any(pc.match_substring(texts, " ")).as_py()


def is_identifier(heading: str | None, numbers: np.ndarray) -> bool:
    """`heading` is None in a table without a header."""
    is_named_so = heading is not None and (_BLANK_HEADING.fullmatch(heading) or _ENDS_IN_WORD_ID.search(heading))
    if not is_named_so and heading is not None and not _COUNTER_ENDING.search(heading):
        return False
    known = numbers[~np.isnan(numbers)]
    if len(known) < _LEAST_IDENTIFIERS or (known != known.round()).any():
        return False
    return bool((np.diff(known) == 1).all() or (is_named_so and np.diff(np.sort(known)).all()))
