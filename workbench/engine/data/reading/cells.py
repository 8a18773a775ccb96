"""One column of text, and the ways in which it can be read. The work is done on its different values."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.dates import MIGHT_BE_DATE, dates_by_order
from workbench.engine.data.reading.numbers import is_number, numbers_with
from workbench.engine.data.reading.options import DATE_ORDERS, AmbiguousFile, ReadOptions
from workbench.engine.data.reading.plain_numbers import plain_numbers
from workbench.engine.data.spreadsheet_text import restored_array

T = TypeVar("T")
MISSING_MARKS = frozenset({"", "?", "na", "n/a", "#n/a", "nan", "null"})
_SPREADSHEET_ERRORS = ("#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!")
# These are missing only among numbers or dates.
GAP_MARKS = MISSING_MARKS | {"none", "-", "--", ".", *_SPREADSHEET_ERRORS}
_FIRST_BYTE_OF_ACCENTS = 0xCC
_UNICODE_FORMS: tuple[tuple[Literal["NFC", "NFKC"], str], ...] = (
    ("NFC", r"[\p{Mn}\x{1160}-\x{11ff}]"),
    ("NFKC", r"^[ -~]*[\x{ff01}-\x{ff5e}][ -~\x{ff01}-\x{ff5e}]*$"),
)
_GLANCE = np.linspace(0.01, 0.99, 21)


class _once(Generic[T]):
    """Like `cached_property`, which in Python 3.11 would let only one thread at a time work on any column."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work = work

    def __get__(self, owner: Any, kind: type) -> T:
        value = owner.__dict__[self._work.__name__] = self._work(owner)
        return value


@dataclass(frozen=True, eq=False)
class Readings:
    """A column as numbers by each decimal mark, or as dates by each order. Only those that fit best are kept."""

    values: dict[str, np.ndarray]
    # Each row's place among the values, unless there is a value for each row.
    codes: np.ndarray | None = None
    # The choice that the cells themselves prove.
    shown: str | None = None

    @_once
    def is_open(self) -> bool:
        first, *others = self.values.values()
        return any(not np.array_equal(first, other, equal_nan=True) for other in others)

    def different(self, choice: str | None = None) -> np.ndarray:
        return self.values[choice] if choice in self.values else next(iter(self.values.values()))

    def column(self, choice: str | None = None) -> np.ndarray:
        return self.different(choice) if self.codes is None else np.append(self.different(choice), np.nan)[self.codes]


def shown_by(columns: Iterable[Readings]) -> str | None:
    """The choice that these columns prove, unless they disagree."""
    shown = {readings.shown for readings in columns} - {None}
    return shown.pop() if len(shown) == 1 else None


def cleaned(texts: pa.Array, from_text_file: bool) -> pa.Array:
    """Without the spaces around each string, nor the apostrophes that text files put there."""
    texts = pc.utf8_trim_whitespace(texts)
    if len(texts) and arrays.text_bytes(texts)[1].max(initial=0) >= _FIRST_BYTE_OF_ACCENTS:
        texts = _composed(texts)
    if not from_text_file or not pc.any(pc.starts_with(texts, "'")).as_py():
        return texts
    inner = pc.utf8_trim_whitespace(pc.utf8_slice_codeunits(texts, 1, -1))
    return pc.if_else(pc.match_substring_regex(texts, "(?s)^'.*'$"), inner, restored_array(texts))


def _composed(texts: pa.Array) -> pa.Array:
    """Macs may write é as e and an accent, and East Asian keyboards 12 as １２. Each pair is one value."""
    for form, pattern in _UNICODE_FORMS:
        if (differs := arrays.flags(pc.match_substring_regex(texts, pattern))).any():
            usual = [unicodedata.normalize(form, text) for text in arrays.to_list(arrays.kept(texts, differs))]
            texts = pc.replace_with_mask(texts, arrays.from_flags(differs), arrays.strings(usual))
    return texts


class Cells:
    def __init__(self, texts: pa.Array, options: ReadOptions, from_text_file: bool = False) -> None:
        self._texts, self.options, self._from_text_file = texts, options, from_text_file
        own = None if options.missing is None else frozenset({"", *(mark.strip().lower() for mark in options.missing)})
        self._missing_marks, self.gap_marks = own or MISSING_MARKS, own or GAP_MARKS

    @_once
    def _encoded(self) -> tuple[pa.Array, np.ndarray]:
        written, codes = arrays.encoded(arrays.whole(self._texts).cast(arrays.STRING))
        values = cleaned(written, self._from_text_file)
        if values.equals(written):
            return values, codes
        values, places = arrays.encoded(values)
        return values, np.append(places, np.int32(-1))[codes]

    @property
    def values(self) -> pa.Array:
        """The different strings, in the order first seen."""
        return self._encoded[0]

    @property
    def codes(self) -> np.ndarray:
        return self._encoded[1]

    @_once
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]

    @_once
    def is_missing(self) -> np.ndarray:
        return arrays.among(self.values, self._missing_marks)

    @_once
    def is_gap(self) -> np.ndarray:
        return arrays.among(self.values, self.gap_marks)

    @_once
    def plain(self) -> Readings | None:
        """The numbers of a column that holds nothing doubtful."""
        return Cells.read_plain([self])[0]

    @staticmethod
    def read_plain(columns: Sequence["Cells"]) -> list[Readings | None]:
        """Find `plain` for several columns of a table at once, which is far quicker if they are short."""
        for decimal in {cells.options.decimal for cells in columns}:
            alike = [cells for cells in columns if cells.options.decimal == decimal]
            gaps, texts = alike[0].gap_marks, [cells._texts for cells in alike]
            is_hopeless = decimal == "," or (gaps is not GAP_MARKS and any(map(is_number, gaps)))
            found = [None] * len(alike) if is_hopeless else plain_numbers(texts, gaps, bool(decimal))
            for cells, plain in zip(alike, found, strict=True):
                vars(cells)["plain"] = plain and Readings(
                    {".": plain.numbers}, shown="." if plain.shows_point else None
                )
        return [cells.plain for cells in columns]

    @_once
    def numbers(self) -> Readings:
        if self.plain:
            return self.plain
        marks = self.options.decimal or ".,"
        return self._best({mark: numbers_with(self.values, mark) for mark in marks})

    @_once
    def dates(self) -> Readings:
        by_order, order = dates_by_order(self.values), self.options.date_order
        return self._best({order: by_order[order]} if order else by_order)

    def _best(self, candidates: dict[str, np.ndarray]) -> Readings:
        for values in candidates.values():
            values[self.is_gap] = np.nan
        fits = {choice: self.counts[~np.isnan(values)].sum() for choice, values in candidates.items()}
        best = {choice: values for choice, values in candidates.items() if fits[choice] == max(fits.values())}
        return Readings(best, self.codes, next(iter(best)) if len(best) < len(candidates) else None)

    @_once
    def _glance(self) -> list[str]:
        """A few of the known cells: enough to spare a column of words the search for numbers and dates."""
        reached = np.cumsum(self.counts * ~self.is_gap)
        if not len(reached) or not reached[-1]:
            return []
        return [self.values[place].as_py() for place in set(np.searchsorted(reached, _GLANCE * reached[-1]).tolist())]

    def has(self, word: str) -> bool:
        return bool(arrays.among(self.values, frozenset({word.lower()})).any())

    def might_be_numbers(self) -> bool:
        return any(map(is_number, self._glance))

    def might_be_dates(self) -> bool:
        return any(map(MIGHT_BE_DATE.match, self._glance))

    def is_stray(self, readings: Readings) -> np.ndarray:
        """Which values are neither read nor missing."""
        return np.zeros(0, bool) if readings.codes is None else np.isnan(readings.different()) & ~self.is_gap

    def tally(self, chosen: np.ndarray) -> dict[str, int]:
        """The chosen values, with the number of rows of each."""
        if not chosen.any():
            return {}
        return dict(zip(arrays.to_list(arrays.kept(self.values, chosen)), self.counts[chosen].tolist(), strict=True))


def read_numbers(texts: pa.Array, decimal: str | None = None) -> np.ndarray:
    """Strings as numbers, with NaN for any that are none. `decimal`, or the point, holds where both marks fit."""
    return Cells(texts, ReadOptions()).numbers.column(decimal or ".")


def read_dates(texts: pa.Array, order: str | None = None) -> np.ndarray:
    """Strings as dates, with NaN for any that are none. `order` holds where both orders fit."""
    dates = Cells(texts, ReadOptions()).dates
    if dates.is_open and not order:
        raise AmbiguousFile("These dates could have the day or the month first.", "date_order", DATE_ORDERS)
    return dates.column(order)


def shown_decimal(texts: pa.Array) -> str | None:
    """The decimal mark that these numbers prove, if they prove one."""
    return Cells(texts, ReadOptions()).numbers.shown


def shown_date_order(texts: pa.Array) -> str | None:
    return Cells(texts, ReadOptions()).dates.shown
