"""Numbers, dates and lists as people read them."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

UNDEFINED = "n/a"
_EPOCH = datetime(1970, 1, 1)


def count_text(count: float) -> str:
    """A sum of row weights: whole where it is whole."""
    return f"{count:,.2f}".rstrip("0").rstrip(".")


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{count_text(count)} {noun if count == 1 else plural or noun + 's'}"


def percent_text(share: float, digits: int = 1) -> str:
    return UNDEFINED if math.isnan(share) else f"{100 * share:.{digits}f}%"


def score_text(score: float, digits: int = 3) -> str:
    return UNDEFINED if math.isnan(score) else f"{score:z.{digits}f}"


def number_text(number: float, digits: int = 6) -> str:
    """A measurement with about this many significant digits, and never a whole number cut short."""
    if math.isnan(number):
        return UNDEFINED
    return f"{number:z.0f}" if 10**digits <= abs(number) + 0.5 < 1e15 else f"{number:z.{digits}g}"


def date_text(seconds: float, separator: str = " ") -> str:
    """ISO 8601 for seconds since 1970, with the time only where there is one."""
    moment = _EPOCH + timedelta(seconds=seconds)
    return moment.date().isoformat() if seconds % 86400 == 0 else moment.isoformat(separator)


def seconds_text(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{1000 * seconds:.{0 if seconds >= 0.01 else 1}f} ms"


def listed(items: Sequence[str], most: int = 5, conjunction: str = "and") -> str:
    """`a, b and c`, cut short after `most` items."""
    shown = list(items) if len(items) <= most else [*items[:most], f"{len(items) - most:,} more"]
    return "".join(shown) if len(shown) < 2 else f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}"


def shortened(name: str, letters: int = 22) -> str:
    """One line of at most so many letters."""
    line = " ".join(name.split())
    return line if len(line) <= letters else f"{line[: letters - 1]}…"
