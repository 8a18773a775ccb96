"""A model together with the fitted filters that its training rows went through."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.filter import Transform
from workbench.engine.filters.steps import replay
from workbench.engine.learners.learner import Model


@dataclass(frozen=True, eq=False)
class Pipeline:
    transforms: tuple[Transform, ...]
    model: Model

    def prepare(self, data: Dataset) -> Dataset:
        """Rows of a result's `data`, or others like them, as the model sees them."""
        return replay(self.transforms, data)

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        return self.model.predict(self.prepare(data), context)
