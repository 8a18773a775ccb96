"""What a learner declares, and what its models can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.engine.catalogue import Entry, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.wording import counted

MOST_CLASSES = 2000


class Model(ABC):
    @abstractmethod
    def predict(self, data: Dataset) -> np.ndarray:
        """A line of class probabilities for each row of a table that has the training table's attributes."""

    @abstractmethod
    def text(self) -> str:
        """What was learned, for the text report."""

    def facts(self) -> dict[str, Any]:
        """What was learned, for the command line's JSON."""
        return {}


@dataclass(frozen=True, kw_only=True)
class Learner(Entry):
    # For lists of runs, where the title is too long.
    short_title: str
    # Gets the training rows alone, among them any whose class is missing.
    fit: Callable[[Dataset, Settings, Context], Model]
    needs_inputs: bool = True

    def check(self, data: Dataset) -> None:
        """Refuse a table that this learner cannot learn from, with the reason and the remedy."""
        target = data.target
        if not target.is_nominal:
            raise InputError(
                f"{self.short_title} predicts a category, but the class “{target.name}” is {target.kind}. "
                "Choose a nominal attribute as the class."
            )
        if len(target.values) > MOST_CLASSES:
            raise InputError(
                f"The class “{target.name}” has {counted(len(target.values), 'value')}, and the limit is "
                f"{MOST_CLASSES:,}. Choose another class."
            )
        present = np.flatnonzero(data.class_counts())
        if len(present) == 0:
            raise InputError(f"No row has a value for the class “{target.name}”. Choose another class.")
        if len(present) == 1:
            raise InputError(
                f"The class “{target.name}” has only one value, “{target.values[present[0]]}”, so there is nothing "
                "to learn. Choose another class."
            )
        if self.needs_inputs and not data.input_attributes:
            raise InputError(
                f"There is no usable attribute to learn “{target.name}” from. Learners need a numeric, nominal or "
                "date attribute beside the class; text and identifiers are left out."
            )
