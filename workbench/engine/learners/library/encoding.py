"""Any table as a matrix of numbers of a similar size, by figures taken from the training rows alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.blocks import clear_gaps
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.sharing import in_batches

# A numpy array, or a SciPy CSR array where most cells are zero.
Matrix = Any
_MOST_DENSE_COLUMNS = 100
_MOST_DENSE_COLUMNS_AN_INPUT = 6
# Less spread than this, for its size, is a constant's rounding error.
_LEAST_SPREAD = 1e-14
# In standard deviations, so that no new row can overflow a sum.
_FURTHEST = 1e12


def centre_and_scale(numbers: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    """The mean and standard deviation of the known numbers. The second is 0 for a constant."""
    known = np.isfinite(numbers)
    if not known.all():
        numbers, weights = numbers[known], weights[known]
    size = float(np.abs(numbers).max(initial=0))
    if size == 0:
        return 0.0, 0.0
    # In units of the largest, so that no square overflows or vanishes.
    units, shares = numbers / size, weights / weights.sum()
    mean = float((units * shares).sum())
    spread = float(np.sqrt(((units - mean) ** 2 * shares).sum()))
    return mean * size, spread * size if spread > _LEAST_SPREAD else 0.0


@dataclass(frozen=True, eq=False)
class Encoding:
    """A number or date is standardised, and its mean stands in where it is missing. A nominal attribute has a column
    of 0s and 1s for each value seen in training, all 0 for a missing or unseen one. Word counts stay as they are.
    """

    # The training table's `input_attributes`.
    attributes: tuple[Attribute, ...]
    # For each of them but the words. A constant's scale is 0, and its column always 0.
    centres: np.ndarray
    scales: np.ndarray
    had_missing: np.ndarray
    # For each column: its attribute, and its value's code or -1.
    column_attributes: np.ndarray
    column_codes: np.ndarray

    @classmethod
    def of(cls, training: Dataset, context: Context) -> "Encoding":
        figures, codes = np.zeros((2, len(training.inputs))), []
        for place, index in enumerate(training.inputs):
            context.check()
            column = training.columns[index]
            if training.attributes[index].is_nominal:
                figures[1, place] = 1
                codes.append(np.flatnonzero(np.bincount(column + 1)[1:]))
            else:
                figures[:, place] = centre_and_scale(column, training.weights)
                codes.append(np.array([-1]))
        words = len(training.input_attributes) - len(codes)
        widths = [len(some) for some in codes] + [1] * words
        return cls(
            training.input_attributes,
            figures[0],
            figures[1],
            np.array([training.missing(index).any() for index in training.inputs], bool),
            np.repeat(np.arange(len(widths)), widths),
            np.concatenate([*codes, np.full(words, -1)]),
        )

    @property
    def width(self) -> int:
        return len(self.column_codes)

    @cached_property
    def starts(self) -> np.ndarray:
        """Each attribute's first column, and then the width."""
        return np.searchsorted(self.column_attributes, np.arange(len(self.attributes) + 1))

    @property
    def has_words(self) -> bool:
        return len(self.attributes) > len(self.centres)

    @property
    def is_sparse(self) -> bool:
        return self.has_words or self.width > max(_MOST_DENSE_COLUMNS, _MOST_DENSE_COLUMNS_AN_INPUT * len(self.centres))

    def matrix(self, data: Dataset, rows: slice = slice(None)) -> Matrix:
        """Of some of the table's rows, or of all."""
        size, numbers = len(range(len(data))[rows]), self._numbers(data, rows)
        columns_of = {place: own[data.columns[data.inputs[place]][rows]] for place, own in self._value_columns.items()}
        if self.is_sparse:
            return self._sparse_matrix(numbers, columns_of, data.words.counts[rows] if data.words else None)
        if not columns_of:
            return numbers.T
        # The spare last line takes the missing and unseen values, whose column is -1.
        lines = np.zeros((self.width + 1, size))
        lines[self.starts[self._ordered]] = numbers
        for columns in columns_of.values():
            lines.ravel()[columns * size + np.arange(size)] = 1
        return lines[:-1].T

    def sums(self, data: Dataset, rows: slice, weights: np.ndarray) -> np.ndarray:
        """`matrix(data, rows) @ weights`, without making the columns of 0s and 1s."""
        sums = self._numbers(data, rows).T @ weights[self.starts[self._ordered]]
        for place, own in self._value_columns.items():
            of_values = weights.take(own, axis=0) * (own >= 0)[:, None]
            sums += of_values.take(data.columns[data.inputs[place]][rows], axis=0)
        return sums + data.words.counts[rows] @ weights[self.starts[len(self.centres)] :] if data.words else sums

    def whole_matrix(self, data: Dataset, context: Context) -> Matrix:
        """The same for all the rows, made in batches so that Stop is heeded."""
        if not self.is_sparse:
            matrix = np.empty((len(data), self.width), order="F")
            in_batches(lambda rows: np.copyto(matrix[rows], self.matrix(data, rows)), len(data), context)
            return matrix
        from scipy import sparse

        stacked = sparse.vstack(in_batches(lambda rows: self.matrix(data, rows), len(data), context), "csr")
        # libsvm and liblinear take no other kind of index.
        stacked.indices, stacked.indptr = stacked.indices.astype(np.int32), stacked.indptr.astype(np.int32)
        return stacked

    @cached_property
    def _ordered(self) -> np.ndarray:
        """The places of the numbers and dates."""
        return np.flatnonzero([attribute.is_ordered for attribute in self.attributes[: len(self.centres)]])

    @cached_property
    def _value_columns(self) -> dict[int, np.ndarray]:
        """For each nominal input's place: each value's column or -1, and last -1 for missing."""
        tables = {}
        for place, attribute in enumerate(self.attributes[: len(self.centres)]):
            if attribute.is_nominal:
                columns = np.arange(self.starts[place], self.starts[place + 1])
                tables[place] = np.full(len(attribute.values) + 1, -1)
                tables[place][self.column_codes[columns]] = columns
        return tables

    def _numbers(self, data: Dataset, rows: slice) -> np.ndarray:
        """A standardised line for each number and date."""
        lines = np.empty((len(self._ordered), len(range(len(data))[rows])))
        for line, place in zip(lines, self._ordered.tolist(), strict=True):
            line[:] = data.columns[data.inputs[place]][rows]
        scales, known = np.where(self.scales > 0, self.scales, np.inf)[self._ordered, None], np.isfinite(lines)
        with np.errstate(over="ignore", invalid="ignore"):
            lines /= scales
            lines -= self.centres[self._ordered, None] / scales
        lines.clip(-_FURTHEST, _FURTHEST, out=lines)
        clear_gaps(lines, known)
        return lines

    def _sparse_matrix(self, numbers: np.ndarray, columns_of: dict[int, np.ndarray], words: Matrix) -> Matrix:
        from scipy import sparse

        shape = numbers.shape[1], len(self.centres)
        columns, cells = np.empty(shape, np.int32), np.empty(shape)
        columns[:, self._ordered], cells[:, self._ordered] = self.starts[self._ordered], numbers.T
        for place, own in columns_of.items():
            columns[:, place], cells[:, place] = own, own >= 0
        kept = cells != 0
        starts = np.append(0, kept.sum(axis=1).cumsum())
        matrix = sparse.csr_array((cells[kept], columns[kept], starts), (shape[0], self.starts[shape[1]]))
        return matrix if words is None else sparse.hstack([matrix, words], "csr", float)

    def column_name(self, column: int) -> tuple[str, ...]:
        """Its attribute's name, and then its value if it has one."""
        attribute, code = self.attributes[self.column_attributes[column]], self.column_codes[column]
        return (attribute.name,) if code < 0 else (attribute.name, attribute.values[code])
