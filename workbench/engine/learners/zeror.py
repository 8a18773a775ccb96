"""ZeroR, the baseline."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner, Model


@dataclass(frozen=True, eq=False)
class ZeroRModel(Model):
    target: Attribute
    answer: np.ndarray

    def predict(self, data: Dataset) -> np.ndarray:
        return np.tile(self.answer, (len(data), 1))

    def text(self) -> str:
        return f"ZeroR predicts class value: {self.target.values[self.answer.argmax()]}"


def fit(data: Dataset, settings: Settings, context: Context) -> ZeroRModel:
    counts = data.class_counts() + 1
    return ZeroRModel(data.target, counts / counts.sum())


LEARNER = Learner(
    name="zeror",
    title="ZeroR baseline",
    short_title="ZeroR",
    summary="Always guesses the commonest class. A useful learner must beat it.",
    fit=fit,
    needs_inputs=False,
)
