"""Which rows train and which test, and the orders of rows from which folds are cut."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError

_BANDS_OF_A_NUMBER = 10


class Fold(ABC):
    @property
    @abstractmethod
    def training_rows(self) -> np.ndarray:
        """Positions in the table that was divided."""

    @property
    @abstractmethod
    def test_rows(self) -> np.ndarray:
        """Positions in the table that is tested."""


@dataclass(frozen=True, eq=False)
class Block(Fold):
    """A stretch of `order` tests, and the rest of it trains. Many folds share one order."""

    order: np.ndarray
    start: int
    stop: int

    @property
    def training_rows(self) -> np.ndarray:
        return np.concatenate([self.order[: self.start], self.order[self.stop :]])

    @property
    def test_rows(self) -> np.ndarray:
        return self.order[self.start : self.stop]


@dataclass(frozen=True)
class WholeTable(Fold):
    """The final model is tested, on all the rows of a table."""

    training_count: int
    test_count: int

    @property
    def training_rows(self) -> np.ndarray:
        return np.arange(self.training_count)

    @property
    def test_rows(self) -> np.ndarray:
        return np.arange(self.test_count)


class Order(StrEnum):
    SHUFFLED = "shuffled"
    # Shuffled, with the same mix of classes in each part.
    STRATIFIED = "stratified"
    KEPT = "kept"


def group_codes(data: Dataset, name: str) -> np.ndarray:
    """A code for each row's group, counted from 0 as they first appear. A row without the value is a group alone."""
    index = data.index(name)
    if index == data.class_index:
        raise InputError(f"“{name}” is the class, so it cannot also name the groups. Choose another attribute.")
    cells = data.columns[index]
    if data.attributes[index].kind is Kind.TEXT:
        cells = cells.dictionary_encode().indices.fill_null(-1).to_numpy()
    codes = np.where(data.missing(index), -1 - np.arange(len(data)), np.unique(cells, return_inverse=True)[1])
    return _by_first_appearance(codes)


def _by_first_appearance(codes: np.ndarray) -> np.ndarray:
    _, first_rows, places = np.unique(codes, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first_rows))[places]


class Units:
    """What is dealt out whole: single rows, or groups of them."""

    def __init__(self, data: Dataset, groups: np.ndarray | None = None) -> None:
        self._data, self._groups = data, groups
        self.sizes = np.ones(len(data), np.int64) if groups is None else np.bincount(groups)
        self.noun = "row" if groups is None else "group"
        self._members = None if groups is None else np.argsort(groups, kind="stable")

    @classmethod
    def of(cls, data: Dataset, group: str = "") -> "Units":
        return cls(data, group_codes(data, group) if group else None)

    @classmethod
    def with_copies_together(cls, data: Dataset, group: str) -> "Units":
        """For training rows, among which a bootstrap has put copies."""
        copies = _by_first_appearance(data.row_numbers)
        if not group:
            return cls(data, copies)
        return cls(
            data, _by_first_appearance(group_codes(data, group)[np.unique(copies, return_index=True)[1]][copies])
        )

    def __len__(self) -> int:
        return len(self.sizes)

    def cross_validation(self, count: int, order: Order, seed: int) -> list[Fold]:
        """The folds that Weka makes, when the units are rows."""
        from workbench.engine.evaluation.kernels.ordering import group_by_class

        units = self._ordered(order, seed)
        if order == Order.STRATIFIED and self._data.target.is_nominal:
            group_by_class(units, self._strata()[units])
            units = np.concatenate([units[start::count] for start in range(count)])
        rows, starts = self._rows(units)
        places = np.arange(count + 1)
        cuts = starts[places * (len(self) // count) + np.minimum(places, len(self) % count)].tolist()
        return [Block(rows, cuts[fold], cuts[fold + 1]) for fold in range(count)]

    def split(self, percent: float, order: Order, seed: int) -> Block:
        """Either side may come out empty, unless there are groups enough to prevent it."""
        units = self._ordered(order, seed)
        if order == Order.STRATIFIED:
            units = units[_interleaved(self._strata()[units])]
        rows, starts = self._rows(units)
        cut = math.floor(len(rows) * percent / 100 + 0.5)
        if self._groups is not None:
            between = starts[1:-1]
            cut = int(between[np.abs(between - cut).argmin()]) if len(between) else len(rows)
        return Block(rows, cut, len(rows))

    def resample(self, random: np.random.Generator) -> Block:
        """As many units as there are, drawn with replacement, train. Those never drawn test."""
        draws = np.bincount(random.integers(len(self), size=len(self)), minlength=len(self))
        rows, starts = self._rows(np.concatenate([np.repeat(np.arange(len(self)), draws), np.flatnonzero(draws == 0)]))
        return Block(rows, int(starts[len(self)]), len(rows))

    def _ordered(self, order: Order, seed: int) -> np.ndarray:
        from workbench.engine.evaluation.kernels.ordering import shuffled

        return np.arange(len(self)) if order == Order.KEPT else shuffled(len(self), seed)

    def _rows(self, units: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows of these units in turn, and where each unit starts among them, with the end last."""
        if self._members is None:
            return units, np.arange(len(units) + 1)
        sizes = self.sizes[units]
        starts, homes = np.append(0, np.cumsum(sizes)), np.cumsum(self.sizes) - self.sizes
        return self._members[np.repeat(homes[units] - starts[:-1], sizes) + np.arange(starts[-1])], starts

    def _strata(self) -> np.ndarray:
        """Each unit's class: the commonest one in a group, and a band of a numeric class."""
        labels = self._data.labels
        if not self._data.target.is_nominal:
            ranks = np.searchsorted(np.sort(labels), labels)
            labels = (ranks * _BANDS_OF_A_NUMBER // len(labels)).astype(np.int32)
        if self._groups is None:
            return labels
        span = int(labels.max()) + 2
        pairs, counts = np.unique(self._groups * span + labels + 1, return_counts=True)
        groups, classes = np.divmod(pairs[np.argsort(-counts, kind="stable")], span)
        return classes[np.unique(groups, return_index=True)[1]].astype(np.int32)


def _interleaved(strata: np.ndarray) -> np.ndarray:
    """An order in which each stratum is evenly spread, so that a cut anywhere leaves the same mix on both sides."""
    by_stratum = np.argsort(strata, kind="stable")
    sizes = np.unique(strata, return_counts=True)[1]
    places = np.arange(len(strata)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return by_stratum[np.argsort((places + 0.5) / np.repeat(sizes, sizes), kind="stable")]
