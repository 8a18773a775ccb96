"""Ways to go from probabilities to a class, other than taking the most probable one."""

import math
from dataclasses import dataclass

import numpy as np

from workbench.engine.data.attribute import Attribute
from workbench.engine.errors import InputError
from workbench.engine.evaluation.predictions import most_probable
from workbench.engine.wording import listed, number_text

# The scores that a threshold can be chosen for, and their names in a sentence.
AIMS = {"f1": "F1", "balanced_accuracy": "balanced accuracy", "accuracy": "accuracy"}


def check_has_classes(target: Attribute) -> None:
    if not target.is_nominal:
        raise InputError(f"Thresholds and costs choose among classes, but “{target.name}” is a number.")


def class_code(classes: tuple[str, ...], name: str) -> int:
    if name not in classes:
        raise InputError(f"There is no class called “{name}”. Choose {listed(classes, most=12, conjunction='or')}.")
    return classes.index(name)


@dataclass(frozen=True)
class Threshold:
    """The positive class is predicted from this probability up. Below it, the likeliest of the others is."""

    positive: str
    value: float
    # It was set by someone who was looking at the scores.
    saw_test_rows: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.value <= 1:
            raise InputError(f"A threshold is a probability from 0 to 1, not {self.value:g}.")

    def __str__(self) -> str:
        return f"“{self.positive}” from a probability of {number_text(self.value, 3)}"

    def check(self, classes: tuple[str, ...]) -> None:
        class_code(classes, self.positive)

    def decide(self, probabilities: np.ndarray, classes: tuple[str, ...]) -> np.ndarray:
        positive, others = class_code(classes, self.positive), probabilities.copy()
        others[:, positive] = -1
        return np.where(probabilities[:, positive] >= self.value, positive, most_probable(others))


@dataclass(frozen=True)
class BestThreshold:
    """Each model gets the Threshold that does best in a cross-validation within its own training rows."""

    positive: str
    aim: str = "f1"

    def __post_init__(self) -> None:
        if self.aim not in AIMS:
            raise InputError(f"A threshold is chosen for {listed(list(AIMS), conjunction='or')}, not “{self.aim}”.")

    def check(self, classes: tuple[str, ...]) -> None:
        class_code(classes, self.positive)


@dataclass(frozen=True)
class Costs:
    """The class of least expected cost is predicted. There is a line for each actual class."""

    cells: tuple[tuple[float, ...], ...]
    # They were typed by someone who was looking at the scores.
    saw_test_rows: bool = False

    def __post_init__(self) -> None:
        if not all(math.isfinite(cost) for line in self.cells for cost in line):
            raise InputError("Each cost must be a number.")

    def __str__(self) -> str:
        return "the class of least expected cost"

    def check(self, classes: tuple[str, ...]) -> None:
        if {len(self.cells), *map(len, self.cells)} != {len(classes)}:
            raise InputError(
                f"The costs must be {len(classes)} lines of {len(classes)} numbers, in the order {listed(classes)}."
            )

    def decide(self, probabilities: np.ndarray, classes: tuple[str, ...]) -> np.ndarray:
        costs = np.array(self.cells, float)
        return most_probable(probabilities @ (costs / -(np.abs(costs).max() or 1)))

    def total(self, confusion: np.ndarray) -> float:
        return float((confusion[: len(self.cells), : len(self.cells)] * np.array(self.cells)).sum())


Decision = Threshold | Costs
