"""Columns as Arrow arrays, and as text that reads back to the same values."""

from collections.abc import Callable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset

TEXT = pa.large_string()
DAY = 86400


def arrow_column(attribute: Attribute, column: Column) -> pa.Array:
    if attribute.kind is Kind.TEXT:
        return column.cast(TEXT)
    if attribute.is_nominal:
        codes = pa.array(column, mask=column == MISSING_CODE)
        return pa.DictionaryArray.from_arrays(codes, pa.array(attribute.values, TEXT))
    gaps = np.isnan(column)
    if attribute.kind is Kind.NUMERIC:
        return pa.array(column, mask=gaps)
    fractions, seconds = np.modf(np.where(gaps, 0, column))
    microseconds = seconds.astype(np.int64) * 10**6 + (fractions * 1e6).round().astype(np.int64)
    return pa.array(microseconds, pa.timestamp("us"), mask=gaps)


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
        texts = pa.array(numbers + 0.0, mask=gaps).cast(TEXT)
        is_whole &= np.abs(numbers) >= 1e10
        if not is_whole.any():
            return texts
    whole = pa.array(np.where(is_whole, numbers, 0).astype(np.int64), mask=~is_whole).cast(TEXT)
    return whole if is_all_whole else pc.coalesce(whole, texts)


def speller(
    data: Dataset, attribute: Attribute, spell: Callable[[pa.Array], pa.Array], quote: str = ""
) -> Callable[[Column], pa.Array]:
    """From blocks of a column to their text in a file. `spell` writes words, and `quote` goes around a date."""
    if attribute.kind is Kind.TEXT:
        return lambda texts: spell(texts.cast(TEXT))
    if attribute.is_nominal:
        labels = spell(pa.array(attribute.values, TEXT))
        return lambda codes: labels.take(pa.array(codes, mask=codes == MISSING_CODE))
    if attribute.kind is Kind.DATE:
        unit = date_unit(data.columns[data.index(attribute.name)])
        return lambda seconds: joined(quote, date_texts(seconds, unit), quote)
    return number_texts


def joined(*parts: pa.Array | str, between: str = "", gap: str | None = None) -> pa.Array:
    """The parts side by side in each row. A missing part is written as `gap`, or else makes the whole missing."""
    arguments = (pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, between))
    options = None if gap is None else pc.JoinOptions("replace", gap)
    return pc.binary_join_element_wise(*arguments, options=options)


def replaced(texts: pa.Array, replacements: Mapping[str, str]) -> pa.Array:
    for old, new in replacements.items():
        texts = pc.replace_substring(texts, old, new)
    return texts


def as_bytes(texts: pa.Array) -> pa.Buffer:
    """All the texts end to end in UTF-8, which is how Arrow holds them."""
    offsets = np.frombuffer(texts.buffers()[1], np.int64)
    return texts.buffers()[2][offsets[texts.offset] : offsets[texts.offset + len(texts)]]
