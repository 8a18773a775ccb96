"""The immutable table that every part of the engine works on."""

import difflib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.reading.arrays import flags, taken
from workbench.engine.data.reading.options import Source
from workbench.engine.errors import InputError
from workbench.engine.wording import date_text, listed, number_text

# Numbers are float64 with NaN for missing, and so are dates, as seconds since 1970. Nominal cells are int32 codes
# with MISSING_CODE for missing. Text is an Arrow string array with nulls.
Column = Any
MISSING_CODE = -1
_FEW_CELLS = 100_000
# The kernels pack a row's position into 26 bits.
_MOST_TRAINING_ROWS = 2**26 - 1


def check_row_count(rows: int) -> None:
    if rows > _MOST_TRAINING_ROWS:
        raise InputError(f"A model can learn from at most {_MOST_TRAINING_ROWS:,} rows. Take a sample first.")


@dataclass(frozen=True, eq=False)
class Words:
    """Word counts: further numeric inputs, never negative or missing, in a SciPy CSR array with a column a word."""

    attributes: tuple[Attribute, ...]
    counts: Any


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    name: str
    attributes: tuple[Attribute, ...]
    columns: Sequence[Column]
    weights: np.ndarray
    # Each row's place among the data rows of its file, from 1.
    row_numbers: np.ndarray
    class_index: int | None = None
    words: Words | None = None
    # What was decided while reading.
    notes: tuple[str, ...] = ()
    source: Source = field(default_factory=Source)
    # Some rows of the file are being kept out of sight, so a step may name a row that is not here.
    has_rows_set_aside: bool = False

    @classmethod
    def of(
        cls, name: str, attributes: Sequence[Attribute], columns: Sequence[Column], weights: np.ndarray | None = None
    ) -> "Dataset":
        rows = len(columns[0])
        weights = np.ones(rows) if weights is None else weights
        return cls(name, tuple(attributes), tuple(columns), weights, np.arange(1, rows + 1))

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {len(self)} rows, {len(self.attributes)} attributes>"

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {attribute.name: index for index, attribute in enumerate(self.attributes)}

    def index(self, name: str) -> int:
        if name not in self._positions:
            close = difflib.get_close_matches(name, self._positions, n=1)
            hint = f"Did you mean “{close[0]}”?" if close else f"It has {listed(list(self._positions), most=12)}."
            raise InputError(f"{self.name} has no attribute called “{name}”. {hint}")
        return self._positions[name]

    @property
    def target(self) -> Attribute:
        """The class attribute."""
        return self.attributes[self._required_class_index()]

    @property
    def labels(self) -> np.ndarray:
        """The class column."""
        return self.columns[self._required_class_index()]

    @cached_property
    def labelled(self) -> np.ndarray:
        """Which rows have a known class."""
        return ~self.missing(self._required_class_index())

    def _required_class_index(self) -> int:
        if self.class_index is None:
            raise InputError(f"{self.name} has no class. Choose the attribute to predict.")
        return self.class_index

    def class_counts(self) -> np.ndarray:
        return np.bincount(self.labels + 1, self.weights, minlength=len(self.target.values) + 1)[1:]

    @cached_property
    def inputs(self) -> tuple[int, ...]:
        """The positions of the attributes that learners may use, apart from the words."""
        return tuple(i for i, attribute in enumerate(self.attributes) if attribute.is_usable and i != self.class_index)

    @cached_property
    def input_attributes(self) -> tuple[Attribute, ...]:
        """All that learners may use: the inputs, then the words."""
        return tuple(self.attributes[i] for i in self.inputs) + (self.words.attributes if self.words else ())

    def missing(self, index: int) -> np.ndarray:
        attribute, column = self.attributes[index], self.columns[index]
        if attribute.kind is Kind.TEXT:
            return flags(column.is_null())
        return column == MISSING_CODE if attribute.is_nominal else np.isnan(column)

    def numbers(self, index: int) -> np.ndarray:
        """A column that is not text as floats, nominal codes included, with NaN for missing."""
        column = self.columns[index]
        return np.where(column == MISSING_CODE, np.nan, column) if self.attributes[index].is_nominal else column

    def input_values(self, index: int) -> np.ndarray:
        """One of the `input_attributes`, which may be a word, as floats."""
        if self.words and index >= len(self.inputs):
            return self.words.counts[:, [index - len(self.inputs)]].toarray()[:, 0].astype(float)
        return self.numbers(self.inputs[index])

    def input_matrix(self) -> np.ndarray:
        """The inputs as floats, one line an attribute."""
        source, rows = self.origin()
        if rows is not None and len(source) * len(self.inputs) <= _FEW_CELLS:
            return source._small_input_matrix.take(rows, axis=1)
        matrix = np.empty((len(self.inputs), len(self)))
        for line, index in zip(matrix, self.inputs, strict=True):
            line[:] = self.numbers(index)
        return matrix

    @cached_property
    def _small_input_matrix(self) -> np.ndarray:
        """For a small table, going column by column in every fold would cost more than the copying."""
        return self.input_matrix()

    def cell_text(self, row: int, index: int) -> str | None:
        """One cell as people read it, or None where it is missing."""
        source, rows = self.origin()
        attribute, cell = self.attributes[index], source.columns[index][row if rows is None else rows[row]]
        if attribute.kind is Kind.TEXT:
            return cell.as_py()
        if attribute.is_nominal:
            return None if cell == MISSING_CODE else attribute.values[cell]
        if math.isnan(cell):
            return None
        return date_text(cell) if attribute.kind is Kind.DATE else number_text(cell, digits=15)

    def to_frame(self) -> Any:
        """The table as a pandas frame, without its words."""
        import pandas as pd

        def series(attribute: Attribute, column: Column) -> Any:
            if attribute.is_nominal:
                return pd.Categorical.from_codes(column, attribute.values)
            if attribute.kind is Kind.DATE:
                return pd.to_datetime((column * 1000).round(), unit="ms")
            return column.to_pandas() if attribute.kind is Kind.TEXT else column

        return pd.DataFrame({a.name: series(a, self.columns[i]) for i, a in enumerate(self.attributes)})

    def with_column(self, index: int, attribute: Attribute, column: Column) -> "Dataset":
        return replace(
            self,
            attributes=(*self.attributes[:index], attribute, *self.attributes[index + 1 :]),
            columns=tuple(column if i == index else self.columns[i] for i in range(len(self.attributes))),
        )

    def take(self, rows: np.ndarray) -> "Dataset":
        """The rows at these positions, which may repeat. A column is copied only when it is first used."""
        source, source_rows = self.origin()
        words = self.words and Words(self.words.attributes, self.words.counts[rows])
        columns = _TakenColumns(source, rows if source_rows is None else source_rows[rows], words)
        part = replace(
            self, columns=columns, weights=self.weights[rows], row_numbers=self.row_numbers[rows], words=words
        )
        # What depends on the attributes alone is the same for every fold.
        vars(part).update(inputs=self.inputs, input_attributes=self.input_attributes)
        return part

    def without(self, rows: np.ndarray) -> "Dataset":
        """The table with these rows set aside. It has columns of its own, and so no way back to them."""
        if not len(rows):
            return self
        rest = self.take(np.delete(np.arange(len(self)), rows))
        return replace(
            rest, columns=tuple(rest.columns[i] for i in range(len(self.attributes))), has_rows_set_aside=True
        )

    def origin(self) -> "tuple[Dataset, np.ndarray | None]":
        """The table that these rows were taken from and their positions in it, or this table and None.

        Folds can so share work that learns nothing, such as sorting.
        """
        columns = self.columns
        if (
            isinstance(columns, _TakenColumns)
            and columns.source.attributes is self.attributes
            and columns.source.class_index == self.class_index
            and columns.words is self.words
        ):
            return columns.source, columns.rows
        return self, None


class _TakenColumns(Sequence[Column]):
    def __init__(self, source: Dataset, rows: np.ndarray, words: Words | None) -> None:
        self.source, self.rows, self.words = source, rows, words
        self._copied: dict[int, Column] = {}

    def __len__(self) -> int:
        return len(self.source.columns)

    def __getitem__(self, index: Any) -> Column:
        if index not in self._copied:
            column = self.source.columns[index]
            self._copied[index] = column.take(self.rows) if isinstance(column, np.ndarray) else taken(column, self.rows)
        return self._copied[index]
