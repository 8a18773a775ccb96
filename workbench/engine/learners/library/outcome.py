"""The class as scikit-learn sees it, and its answers as the rest of Workbench does."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.library.encoding import centre_and_scale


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

    def answers(self, scores: np.ndarray) -> np.ndarray:
        """Predictions from standardised numbers, from a score for each class, or from the second class's log odds."""
        if self.is_numeric:
            return self.centre + self.scale * scores
        if scores.shape[1] == 1:
            scores = np.hstack([np.zeros_like(scores), scores])
        odds, answers = np.exp(scores - scores.max(axis=1, keepdims=True)), np.zeros((len(scores), self._width))
        answers[:, self.classes] = odds / odds.sum(axis=1, keepdims=True)
        return answers

    @property
    def _width(self) -> int:
        return len(self.target.values)
