"""Numbers as people write them."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.data.reading.arrays import among, floats, kept, matches, only_where, text_bytes

_SPACES = " \u00a0\u202f\u2009"
_UNIT = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫฿₴₦₱¢%])"
_SIGN = "[-+−]"
_PLAIN = re.compile(r" *[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)? *", re.ASCII)
_PLAIN_EITHER_WAY = re.compile(r" *[-+]?(?:\d+|[1-9]\d{0,2}\.\d{3})(?:[eE][-+]?\d+)? *", re.ASCII)
_SAMPLE = 24
LEAST_CODE = 1e15


def _pattern(decimal: str, thousands: str) -> str:
    grouped = f"[1-9]\\d{{0,2}}(?:(?:[{thousands}]\\d{{3}})+|(?:[{_SPACES}'’]\\d{{3}})+)"
    if thousands == ",":
        grouped += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # As in India.
    digits = f"(?:(?:\\d+|{grouped})(?:[{decimal}]\\d*)?|[{decimal}]\\d+)(?:[eE]{_SIGN}?\\d+)?"
    gap = f"[{_SPACES}]*"
    before, after = f"{_UNIT}{gap}", f"(?:{gap}{_UNIT})?"
    # Accounts write (1,250.00) or 1,250.00- for a negative amount. Without a mark, (1) and 2- are more likely labels.
    amount = f"(?:(?:{grouped})|(?:\\d+|{grouped})[{decimal}]\\d+)"
    owed = f"(?:{before})?\\((?:{before})?{amount}{after}\\)|(?:{before})?{amount}-"
    return f"{_SIGN}?{digits}{after}|(?:{_SIGN}{gap}{before}|{before}{_SIGN}?){digits}|{owed}"


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_ANY_NUMBER = re.compile("|".join(_PATTERNS.values()), re.ASCII)


def is_number(text: str) -> bool:
    return _ANY_NUMBER.fullmatch(text) is not None


def numbers_with(texts: pa.Array, decimal: str) -> np.ndarray:
    """Trimmed strings as numbers with this decimal mark, and NaN for any that are none."""
    numbers, fits = np.full(len(texts), np.nan), matches(texts, _PATTERNS[decimal])
    if fits.any():
        bare = kept(texts, fits)
        if not matches(bare, f"[-+]?[\\d{decimal}]+").all():
            bare = pc.replace_substring_regex(bare, "[−(]", "-")
            bare = pc.replace_substring_regex(bare, f"[A-Z]*\\$|[^-+\\deE{decimal}]", "")
            if pc.any(pc.ends_with(bare, "-")).as_py():
                bare = pc.replace_substring_regex(bare, "^(.*)-$", r"-\1")
        numbers[fits] = floats(pc.replace_substring(bare, ",", ".") if decimal == "," else bare)
        numbers[np.isinf(numbers)] = np.nan
    return numbers


def plain_numbers(texts: pa.Array, gaps: frozenset[str], point_is_certain: bool) -> tuple[np.ndarray, bool] | None:
    """The quick way through a column of plain numbers and missing marks, or None if it holds anything else.

    With the numbers comes whether they show that the decimal mark is a point.
    """
    sample = [text for text in texts[:_SAMPLE].to_pylist() if text and text.strip().lower() not in gaps]
    if texts.null_count or not all(map(_PLAIN.fullmatch, sample)):
        return None
    if any(text != text.strip() for text in sample):
        texts = pc.ascii_trim_whitespace(texts)
    offsets, content = text_bytes(texts)
    if offsets[0] == offsets[-1]:
        return None
    starts, ends = offsets[:-1], offsets[1:]
    shows_point = not all(map(_PLAIN_EITHER_WAY.fullmatch, sample))
    if not (shows_point or point_is_certain) and (content[offsets[0] : offsets[-1]] == ord(".")).any():
        if matches(texts, r"[^.]*|\.|[-+]?[1-9]\d{0,2}\.\d{3}(?:[eE].*)?").all():
            return None
        shows_point = True
    from_zero = np.flatnonzero(content.take(starts, mode="clip") == ord("0"))
    second = starts[from_zero] + 1
    if (_is_digit(content.take(second, mode="clip")) & (second < ends[from_zero])).any():
        return None
    known = _is_digit(content.take(ends - 1, mode="clip")) & (ends > starts)
    if not known.all():
        if not known.any() or not among(kept(texts, ~known).unique(), gaps).all():
            return None
        texts = only_where(texts, known)
    try:
        numbers = floats(texts)
    except pa.ArrowInvalid:
        return None
    return (numbers, shows_point) if max(np.fmax.reduce(numbers), -np.fmin.reduce(numbers)) < LEAST_CODE else None


def _is_digit(letters: np.ndarray) -> np.ndarray:
    return letters - np.uint8(ord("0")) < 10
