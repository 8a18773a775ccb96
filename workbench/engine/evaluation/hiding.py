"""Which rows stay out of sight until the final score."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.methods import Method


@dataclass(frozen=True)
class HiddenRows:
    test: Method
    seed: int

    def __call__(self, data: Dataset) -> np.ndarray:
        return self.test.hidden_rows(data, self.seed)
