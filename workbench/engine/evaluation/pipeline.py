"""A model together with the fitted filters that its training rows went through, and its way to pick a class."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.evaluation.decisions import Decision
from workbench.engine.evaluation.predictions import most_probable
from workbench.engine.evaluation.tuning import Trial
from workbench.engine.filters.filter import Transform
from workbench.engine.filters.steps import replay
from workbench.engine.learners.learner import Model


@dataclass(frozen=True, eq=False)
class Pipeline:
    transforms: tuple[Transform, ...]
    # Of the table that the model learned from.
    attributes: tuple[Attribute, ...]
    model: Model
    # There are none for a numeric class.
    classes: tuple[str, ...]
    decision: Decision | None = None
    # What a search tried on the training rows, best first.
    trials: tuple[Trial, ...] = ()

    @property
    def chosen(self) -> Spec | None:
        """The settings that a search gave the model."""
        return self.trials[0].learner if self.trials else None

    def prepare(self, data: Dataset) -> Dataset:
        """Rows of a result's `data`, or others like them, as the model sees them.

        Nominal attributes may list new values after the known ones. Steps see them; to the model they are missing.
        """
        data = replay(self.transforms, data)
        if data.attributes is not self.attributes:
            for index, (given, known) in enumerate(zip(data.attributes, self.attributes, strict=True)):
                if len(given.values) > len(known.values) and index != data.class_index:
                    codes = data.columns[index]
                    data = data.with_column(index, known, np.where(codes < len(known.values), codes, MISSING_CODE))
        return data

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        """A line for each row: class probabilities, or one number."""
        return self.model.predict(self.prepare(data), context)

    def decide(self, answers: np.ndarray) -> np.ndarray:
        """The class code, or the number, for each line of what `predict` gave."""
        if not self.classes:
            return answers[:, 0]
        return self.decision.decide(answers, self.classes) if self.decision else most_probable(answers)
