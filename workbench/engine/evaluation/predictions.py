"""What a model said about each tested row."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

_TIE = 1e-9


def most_probable(probabilities: np.ndarray) -> np.ndarray:
    """The first class whose probability is the highest but for rounding."""
    return (probabilities >= probabilities.max(axis=1, keepdims=True) - _TIE).argmax(axis=1)


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """Parallel arrays over the tested rows that have a class."""

    # Positions in the tested table, and numbers in its file.
    rows: np.ndarray
    row_numbers: np.ndarray
    folds: np.ndarray
    weights: np.ndarray
    actual: np.ndarray
    probabilities: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def predicted(self) -> np.ndarray:
        return most_probable(self.probabilities)
