"""Dates as people write them, as seconds since 1970."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.data.reading.arrays import encoded, flags, kept, matches, to_numpy
from workbench.engine.data.reading.options import DATE_ORDERS
from workbench.engine.errors import InputError

FIRST_SECOND, END_SECOND = -62_135_596_800, 253_402_300_800
SPREADSHEET_DAYS_BEFORE_1970 = 25_569
# From 1913 to 2119, which leaves out years alone.
_LIKELY_DAY_NUMBERS = (5000, 80_000)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAME = (
    "(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_ZONE = r"(?:z|utc|gmt)?(?:(?P<zone_hours>[-+]\d\d?):?(?P<zone_minutes>\d\d)?)?"
_TIME = (
    r"(?:(?:t|,? +(?:at )?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    rf"[ \x{{202f}}]?(?:(?P<half>[ap])\.?m\.?)? ?{_ZONE})?"
)
_ISO = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?"
_EITHER_ORDER = rf"(?P<day>\d\d?)(?:[-/]|\. ?)(?P<month>\d\d?)(?:[-/]|\. ?){_YEAR}{_TIME}"
_FORMS = (
    _EITHER_ORDER,
    rf"(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?){_TIME}",
    rf"{_DAY}[-/. ]*(?:of )?{_MONTH_NAME}[-/, ]*{_YEAR}{_TIME}",
    rf"{_MONTH_NAME}[-/ ]*{_DAY}[-/, ]+{_YEAR}{_TIME}",
    rf"(?P<year>\d{{4}})[-/ ]{_MONTH_NAME}(?:[-/ ]{_DAY}{_TIME})?",
    rf"{_MONTH_NAME}[-/, ]+(?P<year>\d{{4}})",
    r"(?P<year>[12]\d{3})(?:-|/)(?P<month>\d\d?)",
    r"(?P<month>\d\d?)/(?P<year>[12]\d{3})",
)
# A quick first look, which every date passes.
MIGHT_BE_DATE = re.compile(rf"(?:{_WEEKDAY},? +)?(?:\d+[-/. a-z]|{'|'.join(_MONTHS)}).*\d", re.IGNORECASE)
_JAVA_FIELDS = {
    **dict.fromkeys("yYu", ("year", 4)),
    **dict.fromkeys("Hh", ("hour", 2)),
    "M": ("month", 2),
    "d": ("day", 2),
    "m": ("minute", 2),
    "s": ("second", 2),
    "S": ("millisecond", 3),
}
_JAVA_WORDS = {"a": "(?P<half>[ap])m", "E": _WEEKDAY, "z": _ZONE, "Z": _ZONE, "X": _ZONE}


def dates_by_order(texts: pa.Array) -> dict[str, np.ndarray]:
    """Trimmed strings as dates, for each order of day and month, with NaN for any that are none."""
    day_first = _iso_dates(texts)
    month_first, left = day_first.copy(), np.isnan(day_first)
    for form in _FORMS:
        if not left.any():
            break
        found, parts = _parts(kept(texts, left), f"(?:{_WEEKDAY},? +)?{form}")
        if found.any():
            places = np.flatnonzero(left)[found]
            day_first[places] = month_first[places] = _seconds(parts)
            if form is _EITHER_ORDER:
                month_first[places] = _seconds(parts | {"day": parts["month"], "month": parts["day"]})
            left[places] = False
    return dict(zip(DATE_ORDERS, (day_first, month_first), strict=True))


def dates_in_pattern(texts: pa.Array, java_pattern: str) -> np.ndarray:
    """Dates in a pattern such as dd/MM/yyyy, which is how ARFF declares them."""
    found, parts = _parts(texts, _java_form(java_pattern))
    seconds = np.full(len(texts), np.nan)
    if found.any():
        seconds[found] = _seconds(parts)
    return seconds


def _java_form(pattern: str) -> str:
    pieces, letters = [], []
    for piece in re.finditer(r"'([^']*)'|([A-Za-z])\2*|.", pattern):
        letter, size = piece[2], len(piece[0])
        if letter is None:
            pieces.append(re.escape(piece[0] if piece[1] is None else piece[1] or "'"))
        elif letter in _JAVA_WORDS or (letter == "M" and size > 2):
            pieces.append(_JAVA_WORDS.get(letter, _MONTH_NAME))
        elif letter in _JAVA_FIELDS:
            name, most = _JAVA_FIELDS[letter]
            is_packed = pattern[piece.end() : piece.end() + 1] in _JAVA_FIELDS
            pieces.append(f"(?P<{name}>\\d{{{min(size, most)}}})" if is_packed else f"(?P<{name}>\\d{{1,{most}}})")
        else:
            raise InputError(f"the date pattern “{pattern}” uses “{letter}”, which cannot be read.")
        letters += re.findall(r"\?P<(\w+)>", pieces[-1])
    if not letters or len(set(letters)) < len(letters):
        raise InputError(f"“{pattern}” is not a date pattern.")
    return "".join(pieces)


def _iso_dates(texts: pa.Array) -> np.ndarray:
    seconds, is_iso = np.full(len(texts), np.nan), matches(texts, _ISO)
    # One impossible date leaves them all to the slower way.
    with suppress(pa.ArrowInvalid):
        seconds[is_iso] = to_numpy(kept(texts, is_iso).cast(pa.timestamp("us")), np.int64) / 1e6
    return in_calendar(seconds)


def from_day_numbers(days: np.ndarray) -> np.ndarray | None:
    """Dates as a spreadsheet shows them once their format is lost, if all the known numbers could be those."""
    known = days[~np.isnan(days)]
    if not len(known) or known.min() < _LIKELY_DAY_NUMBERS[0] or known.max() > _LIKELY_DAY_NUMBERS[1]:
        return None
    return ((days - SPREADSHEET_DAYS_BEFORE_1970) * 86400).round()


def in_calendar(seconds: np.ndarray) -> np.ndarray:
    """NaN outside the years 1 to 9999."""
    return np.where((seconds >= FIRST_SECOND) & (seconds < END_SECOND), seconds, np.nan)


def _parts(texts: pa.Array, form: str) -> tuple[np.ndarray, dict[str, pa.Array]]:
    extracted = pc.extract_regex(texts, f"(?i)^{form}$")
    found = flags(extracted.is_valid())
    return found, {field.name: kept(extracted.field(field.name), found) for field in extracted.type}


def _part_value(name: str, text: str) -> float:
    if name == "half":
        return "ap".index(text.lower())
    if name == "month" and not text.isdigit():
        return _MONTHS.index(text[:3].casefold()) + 1
    if name == "year" and len(text) == 2:
        return int(text) + (1900 if int(text) >= 69 else 2000)
    return float(text.replace(",", "."))


def _seconds(parts: dict[str, pa.Array]) -> np.ndarray:
    def part(name: str, usual: float = 0) -> np.ndarray:
        if name not in parts:
            return np.full(len(next(iter(parts.values()))), usual, float)
        texts, codes = encoded(parts[name])
        return np.array([_part_value(name, text) if text else usual for text in texts.to_pylist()], float)[codes]

    month, day, hour, half = part("month", 1), part("day", 1), part("hour"), part("half", -1)
    minute, second = part("minute"), part("second") + part("millisecond") / 1000
    months = (12 * (part("year", 1970) - 1970) + month - 1).astype(np.int64).astype("datetime64[M]")
    first_day, next_month = (start.astype("datetime64[D]").astype(np.int64) for start in (months, months + 1))
    is_real = (month >= 1) & (month <= 12) & (day >= 1) & (day <= next_month - first_day)
    is_real &= (hour <= np.where(half < 0, 24, 12)) & (minute < 60) & (second < 61)
    hour = np.where(half < 0, hour, hour % 12 + 12 * half)
    zone = 3600 * part("zone_hours")
    zone += np.copysign(60 * part("zone_minutes"), zone)
    seconds = 86400 * (first_day + day - 1) + 3600 * hour + 60 * minute - zone + second
    return in_calendar(np.where(is_real, seconds, np.nan))
