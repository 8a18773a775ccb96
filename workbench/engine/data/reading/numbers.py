"""Numbers as people write them."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.data.reading.arrays import floats, kept, matches

_SPACES = " \u00a0\u202f\u2009"
_UNIT = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫฿₴₦₱¢%])"
_SIGN = "[-+−]"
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
