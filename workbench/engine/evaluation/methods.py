"""The ways to divide a table into training and test rows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

import numpy as np

from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.folds import Block, Fold, Order, Units, WholeTable
from workbench.engine.wording import counted

MOST_FOLDS = 100_000
MOST_REPEATS = 1000
MOST_TESTS = 50_000_000


@dataclass(frozen=True)
class Method(ABC):
    """A way to test."""

    # The attribute whose rows stay together, such as a patient's number. It is no input.
    group: str = field(default="", kw_only=True)

    @abstractmethod
    def folds(self, data: Dataset, seed: int) -> list[Fold]: ...

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    def short_title(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        details = [self._order_text, f"grouped by {self.group}" if self.group else ""]
        return ", ".join(filter(None, [self.name, *details]))

    @property
    def rows_name(self) -> str:
        """What the scored rows are called: "test" rows, say."""
        return "test"

    @property
    def row_order(self) -> Order:
        return getattr(self, "order", Order.STRATIFIED)

    @property
    def _order_text(self) -> str:
        if self.row_order == getattr(type(self), "order", Order.STRATIFIED):
            return ""
        return {Order.SHUFFLED: "not stratified", Order.STRATIFIED: "stratified", Order.KEPT: "in row order"}[
            self.row_order
        ]

    def effort(self, rows: int) -> tuple[int, int]:
        """About how many models are built, the final one included, and how many rows are predicted."""
        return 2, rows // 3

    def hidden_rows(self, source: Dataset, seed: int) -> np.ndarray:
        """The positions, in a table as it was read, of the rows that nothing may see before the final score."""
        return np.zeros(0, np.int64)

    def fold_name(self, fold: int) -> str:
        return f"the {self.name}"

    def _check_order(self) -> None:
        if self.row_order not in tuple(Order):
            raise InputError(f"The order of rows must be {' or '.join(Order)}, not “{self.row_order}”.")

    def _check_size(self, folds: int, tests: int) -> None:
        if folds > MOST_FOLDS or tests > MOST_TESTS:
            raise InputError(
                f"Testing by {self.name} would take {counted(folds, 'model')} and {counted(tests, 'row')}, and the "
                f"limits are {MOST_FOLDS:,} and {MOST_TESTS:,}. With so many rows, 10-fold cross-validation is as good."
            )


@dataclass(frozen=True)
class CrossValidation(Method):
    """Each repeat shuffles with the next seed."""

    fold_count: int = 10
    repeats: int = 1
    order: Order = Order.STRATIFIED

    def __post_init__(self) -> None:
        self._check_order()
        if self.fold_count < 2:
            raise InputError(f"Cross-validation needs at least 2 folds, not {self.fold_count}.")
        if not 1 <= self.repeats <= MOST_REPEATS:
            raise InputError(f"Cross-validation can be run from 1 to {MOST_REPEATS:,} times, not {self.repeats}.")
        if self.repeats > 1 and self.order == Order.KEPT:
            raise InputError("With the rows kept in order, every repeat would be the same. Shuffle them, or run once.")

    @property
    def name(self) -> str:
        return f"{self._times}{self.fold_count}-fold cross-validation"

    @property
    def short_title(self) -> str:
        return f"{self._times}{self.fold_count} folds"

    @property
    def _times(self) -> str:
        return f"{self.repeats} × " if self.repeats > 1 else ""

    def effort(self, rows: int) -> tuple[int, int]:
        return self.fold_count * self.repeats + 1, rows * self.repeats

    def fold_name(self, fold: int) -> str:
        repeat, place = divmod(fold, self.fold_count)
        return f"fold {place + 1}" + (f" of repeat {repeat + 1}" if self.repeats > 1 else "")

    def folds(self, data: Dataset, seed: int) -> list[Fold]:
        units, count = Units.of(data, self.group), self.fold_count
        if len(units) < count:
            remedy = f"Use at most {len(units)} folds." if len(units) > 1 else "Test another way."
            raise InputError(
                f"{self.name} needs at least {counted(count, units.noun)}, but {data.name} has {len(units)}. {remedy}"
            )
        self._check_size(count * self.repeats, len(data) * self.repeats)
        return [fold for turn in range(self.repeats) for fold in units.cross_validation(count, self.order, seed + turn)]


@dataclass(frozen=True)
class LeaveOneOut(Method):
    @property
    def name(self) -> str:
        return "leave-one-out"

    def effort(self, rows: int) -> tuple[int, int]:
        return rows + 1, rows

    def fold_name(self, fold: int) -> str:
        return f"fold {fold + 1}"

    def folds(self, data: Dataset, seed: int) -> list[Fold]:
        units = _at_least_two(self, data)
        self._check_size(len(units), len(data))
        return units.cross_validation(len(units), Order.KEPT, seed)


@dataclass(frozen=True)
class Bootstrap(Method):
    """Train on rows drawn with replacement, and test on those that were not drawn."""

    samples: int = 100

    def __post_init__(self) -> None:
        if not 1 <= self.samples <= MOST_FOLDS:
            raise InputError(f"The bootstrap needs from 1 to {MOST_FOLDS:,} samples, not {self.samples}.")

    @property
    def name(self) -> str:
        return f"bootstrap of {counted(self.samples, 'sample')}"

    @property
    def short_title(self) -> str:
        return f"bootstrap {self.samples}"

    @property
    def rows_name(self) -> str:
        return "out-of-bag"

    def effort(self, rows: int) -> tuple[int, int]:
        return self.samples + 1, self.samples * rows // 3

    def fold_name(self, fold: int) -> str:
        return f"sample {fold + 1}"

    def folds(self, data: Dataset, seed: int) -> list[Fold]:
        units, random = _at_least_two(self, data), np.random.default_rng(seed)
        self._check_size(self.samples, len(data) * self.samples)
        return [units.resample(random) for _ in range(self.samples)]


@dataclass(frozen=True)
class Split(Method):
    """This percentage of the rows trains, and the rest test."""

    percent: float = 70
    order: Order = Order.SHUFFLED

    def __post_init__(self) -> None:
        self._check_order()
        if not 0 < self.percent < 100:
            raise InputError(f"The share of training rows must be between 0 and 100 percent, not {self.percent:g}.")

    @property
    def name(self) -> str:
        return f"{self.percent:g}% split"

    def folds(self, data: Dataset, seed: int) -> list[Fold]:
        return [_split(self, data, self.percent, seed)]


@dataclass(frozen=True)
class ThreeWaySplit(Method):
    """Runs are scored on the validation rows. With `final`, the model of both parts is scored on the hidden rest."""

    training: float = 70
    validation: float = 15
    order: Order = Order.SHUFFLED
    final: bool = False

    def __post_init__(self) -> None:
        self._check_order()
        if not (self.training > 0 and self.validation > 0 and self.training + self.validation < 100):
            raise InputError(f"Training, validation and test each need a share of the rows, unlike {self._shares}.")

    @property
    def _shares(self) -> str:
        return f"{self.training:g}/{self.validation:g}/{100 - self.training - self.validation:g}"

    @property
    def name(self) -> str:
        return f"{self._shares} split" + (" (final score)" if self.final else "")

    @property
    def short_title(self) -> str:
        return "final test" if self.final else "validation"

    @property
    def rows_name(self) -> str:
        return "test" if self.final else "validation"

    def hidden_rows(self, source: Dataset, seed: int) -> np.ndarray:
        return np.sort(_split(self, source, self.training + self.validation, seed).test_rows)

    def folds(self, data: Dataset, seed: int) -> list[Fold]:
        """The training and validation parts of a table whose hidden rows are gone."""
        return [_split(self, data, 100 * self.training / (self.training + self.validation), seed)]


@dataclass(frozen=True)
class SuppliedTest(Method):
    """Test on another table, which has the attributes of the training table as it was read."""

    table: Dataset

    @property
    def name(self) -> str:
        return f"test file {self.table.name}"

    @property
    def short_title(self) -> str:
        return "test file"

    def effort(self, rows: int) -> tuple[int, int]:
        return 1, len(self.table)

    def folds(self, data: Dataset, seed: int) -> list[Fold]:
        return [WholeTable(len(data), len(self.table))]


@dataclass(frozen=True)
class TrainingSet(Method):
    """Test on the rows that the model learned from, which flatters it."""

    @property
    def name(self) -> str:
        return "training set"

    @property
    def rows_name(self) -> str:
        return "training"

    def effort(self, rows: int) -> tuple[int, int]:
        return 1, rows

    def folds(self, data: Dataset, seed: int) -> list[Fold]:
        return [WholeTable(len(data), len(data))]


def _at_least_two(method: Method, data: Dataset) -> Units:
    units = Units.of(data, method.group)
    if len(units) < 2:
        raise InputError(f"Testing by {method.name} needs at least 2 {units.noun}s, but {data.name} has {len(units)}.")
    return units


def _split(method: Method, data: Dataset, percent: float, seed: int) -> Block:
    units = Units.of(data, method.group)
    fold = units.split(percent, method.row_order, seed)
    if not 0 < fold.start < len(data):
        raise InputError(
            f"A {method.name} of {counted(len(units), units.noun)} leaves none for "
            f"{'testing' if fold.start else 'training'}. Make the parts more even, or test another way."
        )
    return fold
