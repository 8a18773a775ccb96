"""What a model said about each tested row."""

from dataclasses import dataclass, fields

import numpy as np

_TIE = 1e-9


def most_probable(probabilities: np.ndarray) -> np.ndarray:
    """The first class whose probability is the highest but for rounding."""
    highest = probabilities[np.arange(len(probabilities)), probabilities.argmax(axis=1), None]
    return (probabilities >= highest - _TIE).argmax(axis=1)


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """Parallel arrays over the tested rows that have a class, fold after fold. A row may be tested several times."""

    # Positions in the tested table, and numbers in its file.
    rows: np.ndarray
    row_numbers: np.ndarray
    folds: np.ndarray
    # Predictions for one row, or for one group, have the same unit. They count as one piece of evidence.
    units: np.ndarray
    weights: np.ndarray
    # Class codes, or numbers.
    actual: np.ndarray
    predicted: np.ndarray
    # A column for each class, so none for a numeric class.
    probabilities: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, places: slice | np.ndarray) -> "Predictions":
        return Predictions(*(getattr(self, field.name)[places] for field in fields(self)))

    @property
    def are_numbers(self) -> bool:
        return self.probabilities.shape[1] == 0

    def places_of(self, fold: int) -> slice:
        return slice(*np.searchsorted(self.folds, [fold, fold + 1]).tolist())

    def losses(self) -> np.ndarray:
        return losses(self.actual, self.predicted, self.are_numbers)

    def worst_first(self) -> np.ndarray:
        """Places in order: the most confident errors, then the least sure of the rest; or the largest errors."""
        if self.are_numbers:
            return np.argsort(-self.losses(), kind="stable")
        confidence = self.confidence()
        return np.argsort(np.where(self.actual == self.predicted, 1 + confidence, -confidence), kind="stable")

    def confidence(self) -> np.ndarray:
        """The probability of each predicted class."""
        return self.probabilities[np.arange(len(self)), self.predicted]


def losses(actual: np.ndarray, predicted: np.ndarray, are_numbers: bool) -> np.ndarray:
    """Whether each prediction is wrong, or its squared error."""
    return (predicted - actual) ** 2 if are_numbers else predicted != actual
