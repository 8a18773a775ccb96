"""The ways to divide a table into training and test rows."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.wording import counted


@dataclass(frozen=True, eq=False)
class Fold:
    """Positions in a table. The training rows are `order` without the block that is tested."""

    order: np.ndarray
    tested: slice

    @property
    def test_rows(self) -> np.ndarray:
        return self.order[self.tested]

    @property
    def training_rows(self) -> np.ndarray:
        return np.delete(self.order, self.tested)


class _WholeTable(Fold):
    @property
    def training_rows(self) -> np.ndarray:
        return self.order


class Method(ABC):
    """A way to test."""

    @abstractmethod
    def folds(self, data: Dataset, seed: int) -> list[Fold]: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def short_title(self) -> str:
        return self.title


def _shuffled(data: Dataset, seed: int) -> np.ndarray:
    from workbench.engine.evaluation.kernels.ordering import shuffled

    return shuffled(len(data), seed)


@dataclass(frozen=True)
class CrossValidation(Method):
    fold_count: int = 10

    def __post_init__(self) -> None:
        if self.fold_count < 2:
            raise InputError(f"Cross-validation needs at least 2 folds, not {self.fold_count}.")

    @property
    def title(self) -> str:
        return f"{self.fold_count}-fold cross-validation"

    @property
    def short_title(self) -> str:
        return f"{self.fold_count} folds"

    def folds(self, data: Dataset, seed: int) -> list[Fold]:
        from workbench.engine.evaluation.kernels.ordering import group_by_class

        rows, count = len(data), self.fold_count
        if rows < count:
            raise InputError(
                f"{self.title} needs at least {count} rows, but {data.name} has {rows}. Use at most {rows} folds."
            )
        order = _shuffled(data, seed)
        if data.target.is_nominal:
            group_by_class(order, data.labels[order])
            order = np.concatenate([order[start::count] for start in range(count)])
        starts = [fold * (rows // count) + min(fold, rows % count) for fold in range(count + 1)]
        return [Fold(order, slice(starts[fold], starts[fold + 1])) for fold in range(count)]


@dataclass(frozen=True)
class Split(Method):
    """This percentage of the rows trains, and the rest test."""

    percent: float = 70

    def __post_init__(self) -> None:
        if not 0 < self.percent < 100:
            raise InputError(f"The share of training rows must be between 0 and 100 percent, not {self.percent:g}.")

    @property
    def title(self) -> str:
        return f"{self.percent:g}% split"

    def folds(self, data: Dataset, seed: int) -> list[Fold]:
        training = math.floor(len(data) * self.percent / 100 + 0.5)
        if not 0 < training < len(data):
            raise InputError(
                f"A {self.title} of {counted(len(data), 'row')} leaves none for "
                f"{'testing' if training else 'training'}. Choose a percentage nearer to 50."
            )
        return [Fold(_shuffled(data, seed), slice(training, len(data)))]


@dataclass(frozen=True)
class TrainingSet(Method):
    """Test on the rows that the model learned from, which flatters it."""

    @property
    def title(self) -> str:
        return "training set"

    def folds(self, data: Dataset, seed: int) -> list[Fold]:
        return [_WholeTable(np.arange(len(data)), slice(None))]
