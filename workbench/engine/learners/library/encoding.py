"""Any table as a matrix of numbers of a similar size, by figures taken from the training rows alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset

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
    def of(cls, training: Dataset) -> "Encoding":
        figures, codes = np.zeros((2, len(training.inputs))), []
        for place, index in enumerate(training.inputs):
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

    def matrix(self, data: Dataset) -> Matrix:
        if self.has_words or self.width > max(_MOST_DENSE_COLUMNS, _MOST_DENSE_COLUMNS_AN_INPUT * len(self.centres)):
            return self._sparse_matrix(data)
        matrix = np.zeros((len(data), self.width), order="F")
        for place in range(len(self.centres)):
            rows, columns, numbers = self._cells(data, place)
            matrix[rows, columns] = numbers
        return matrix

    def _sparse_matrix(self, data: Dataset) -> Matrix:
        from scipy import sparse

        columns, numbers = (np.zeros((len(data), len(self.centres)), kind) for kind in (np.int32, float))
        for place in range(len(self.centres)):
            rows, columns[rows, place], numbers[rows, place] = self._cells(data, place)
        kept = numbers != 0
        starts = np.append(0, kept.sum(axis=1).cumsum())
        matrix = sparse.csr_array((numbers[kept], columns[kept], starts), (len(data), self.starts[len(self.centres)]))
        if data.words:
            matrix = sparse.hstack([matrix, data.words.counts], "csr", float)
        # libsvm and liblinear take no other kind of index.
        matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
        return matrix

    def _cells(self, data: Dataset, place: int) -> tuple[Any, Any, Any]:
        """The rows, columns and numbers that one input fills."""
        column, start = data.columns[data.inputs[place]], self.starts[place]
        if not self.attributes[place].is_nominal:
            scale = self.scales[place] or np.inf
            with np.errstate(over="ignore", invalid="ignore"):
                numbers = column / scale - self.centres[place] / scale
            return slice(None), start, np.where(np.isfinite(column), numbers.clip(-_FURTHEST, _FURTHEST), 0)
        codes = self.column_codes[start : self.starts[place + 1]]
        # The spare last place serves the code for missing, which is -1.
        column_of = np.full(len(self.attributes[place].values) + 1, -1)
        column_of[codes] = start + np.arange(len(codes))
        columns = column_of[column]
        rows = np.flatnonzero(columns >= 0)
        return rows, columns[rows], 1.0

    def column_name(self, column: int) -> tuple[str, ...]:
        """Its attribute's name, and then its value if it has one."""
        attribute, code = self.attributes[self.column_attributes[column]], self.column_codes[column]
        return (attribute.name,) if code < 0 else (attribute.name, attribute.values[code])
