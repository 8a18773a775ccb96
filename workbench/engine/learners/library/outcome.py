"""The class as scikit-learn sees it, and its answers as the rest of Workbench does."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.library.encoding import centre_and_scale
from workbench.engine.learners.sharing import in_batches


@dataclass(frozen=True, eq=False)
class Outcome:
    """Classes are numbered among those that had training rows. A numeric class is standardised."""

    target: Attribute
    classes: np.ndarray
    centre: float = 0.0
    scale: float = 1.0

    @classmethod
    def of(cls, training: Dataset) -> "Outcome":
        if training.target.is_nominal:
            return cls(training.target, np.flatnonzero(training.class_counts()))
        return cls(training.target, np.zeros(0, np.int64), *centre_and_scale(training.labels, training.weights))

    @property
    def is_numeric(self) -> bool:
        return not self.target.is_nominal

    @property
    def class_names(self) -> list[str]:
        return [self.target.values[code] for code in self.classes]

    def targets(self, training: Dataset) -> np.ndarray:
        if self.is_numeric:
            return (training.labels - self.centre) / self.scale
        return np.searchsorted(self.classes, training.labels)

    def numbers(self, standardised: np.ndarray) -> np.ndarray:
        return self.centre + self.scale * standardised

    def answers(self, rows: int, scores_of: Callable[[slice], np.ndarray], context: Context | None) -> np.ndarray:
        """Predictions from standardised numbers, from a score for each class, or from the second class's log odds."""
        answers = np.zeros((rows, len(self.target.values) or 1))

        def fill(batch: slice) -> None:
            if self.is_numeric:
                answers[batch] = self.numbers(scores_of(batch))
            else:
                answers[batch, self.classes] = _probabilities(scores_of(batch))

        in_batches(fill, rows, context or Context())
        return answers


def _probabilities(scores: np.ndarray) -> np.ndarray:
    # numpy is slow to sum along short lines, so each class gets a long one.
    odds = np.zeros((max(scores.shape[1], 2), len(scores)))
    odds[-scores.shape[1] :] = scores.T
    odds -= odds.max(axis=0)
    np.exp(odds, out=odds)
    odds /= odds.sum(axis=0)
    return odds.T
