"""Columns as Arrow arrays, and as text that reads back to the same values."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset
from workbench.engine.data.reading import arrays

TEXT = arrays.STRING
DAY = 86400
_FEW_ROWS = 2000
Speller = Callable[[Column], pa.Array]


def arrow_column(attribute: Attribute, column: Column) -> pa.Array:
    if attribute.kind is Kind.TEXT:
        return arrays.end_to_end([column])
    if attribute.is_nominal:
        codes = arrays.from_numpy(column, column != MISSING_CODE)
        return pa.DictionaryArray.from_arrays(codes, arrays.strings(attribute.values))
    gaps = np.isnan(column)
    if attribute.kind is Kind.NUMERIC:
        return arrays.from_numpy(column, ~gaps)
    fractions, seconds = np.modf(np.where(gaps, 0, column))
    microseconds = seconds.astype(np.int64) * 10**6 + (fractions * 1e6).round().astype(np.int64)
    return arrays.from_numpy(microseconds, ~gaps).cast(pa.timestamp("us"))


def date_unit(seconds: np.ndarray) -> str:
    """The coarsest unit in which these dates are exact: day, s, ms or us."""
    known = seconds[~np.isnan(seconds)]
    microseconds = (known % DAY * 1e6).round()
    units = {"day": DAY * 1e6, "s": 1e6, "ms": 1e3}
    return next((unit for unit, length in units.items() if not (microseconds % length).any()), "us")


def date_texts(seconds: np.ndarray, unit: str) -> pa.Array:
    """`2024-03-09`, or `2024-03-09 14:30:00` with as many decimals as the unit has."""
    moments = arrow_column(Attribute("", Kind.DATE), seconds)
    return moments.cast(pa.date32() if unit == "day" else pa.timestamp(unit), safe=False).cast(TEXT)


def number_texts(numbers: np.ndarray) -> pa.Array:
    """The shortest text that gives each number back exactly. Whole numbers of up to 15 digits have no exponent."""
    is_whole = (numbers == np.floor(numbers)) & (np.abs(numbers) < 1e15)
    gaps = np.isnan(numbers)
    is_all_whole = (is_whole | gaps).all()
    if not is_all_whole:
        # Adding zero drops the sign of a negative zero.
        texts = arrays.from_numpy(numbers + 0.0, ~gaps).cast(TEXT)
        is_whole &= np.abs(numbers) >= 1e10
        if not is_whole.any():
            return texts
    whole = arrays.from_numpy(np.where(is_whole, numbers, 0).astype(np.int64), is_whole).cast(TEXT)
    return whole if is_all_whole else pc.coalesce(whole, texts)


def speller(data: Dataset, attribute: Attribute, spell: Callable[[pa.Array], pa.Array], quote: str = "") -> Speller:
    """From blocks of a column to their text in a file. `spell` writes words, and `quote` goes around a date."""
    if attribute.kind is Kind.TEXT:
        return lambda texts: spell(arrays.end_to_end([texts]))
    if attribute.is_nominal:
        labels = spell(arrays.strings(attribute.values))
        return lambda codes: arrays.taken(labels, codes)
    if attribute.kind is Kind.DATE:
        unit = date_unit(data.columns[data.index(attribute.name)])
        return lambda seconds: joined(quote, date_texts(seconds, unit), quote)
    return number_texts


def spelled(spellers: Sequence[Speller], columns: Sequence[Column]) -> list[pa.Array]:
    """Short columns of numbers are spelled as one, since each call has a fixed cost."""
    rows = len(columns[0])
    numeric = [i for i, spell in enumerate(spellers) if spell is number_texts] if rows <= _FEW_ROWS else []
    texts = number_texts(np.concatenate([np.zeros(0), *(columns[index] for index in numeric)]))
    done = {index: texts.slice(place * rows, rows) for place, index in enumerate(numeric)}
    return [done[i] if i in done else spell(columns[i]) for i, spell in enumerate(spellers)]


def is_sized(texts: pa.Array, size: int) -> pa.Array:
    return arrays.from_flags(arrays.lengths(texts) == size)


def joined(*parts: pa.Array | str, between: str = "", gap: str | None = None) -> pa.Array:
    """The parts side by side in each row. A missing part is written as `gap`, or else makes the whole missing."""
    arguments = (arrays.scalar(part) if isinstance(part, str) else part for part in (*parts, between))
    options = None if gap is None else pc.JoinOptions("replace", gap)
    return pc.binary_join_element_wise(*arguments, options=options)


def replaced(texts: pa.Array, replacements: Mapping[str, str]) -> pa.Array:
    for old, new in replacements.items():
        texts = pc.replace_substring(texts, old, new)
    return texts
