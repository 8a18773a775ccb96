"""Which rows stay out of sight until the final score."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.folds import Order
from workbench.engine.evaluation.methods import Method, ThreeWaySplit


@dataclass(frozen=True)
class HiddenRows:
    test: Method
    seed: int

    def __call__(self, data: Dataset) -> np.ndarray:
        return self.test.hidden_rows(data, self.seed)


class UsedRows:
    """Remembers which rows the runs so far have left alone, since only those give an untouched final score."""

    def __init__(self) -> None:
        # For each table, the ways in which its runs hid rows. None stands for a run that hid nothing.
        self._hidings: dict[Hashable, set[Hashable]] = defaultdict(set)

    def add(self, data: Dataset, hidden: HiddenRows | None) -> None:
        self._hidings[_table(data)].add(hidden and _hiding(hidden))

    def has_used(self, data: Dataset, hidden: HiddenRows) -> bool:
        return bool(self._hidings[_table(data)] - {_hiding(hidden)})


def _table(data: Dataset) -> Hashable:
    """Opening a file again does not make its rows new."""
    return data.name, len(data)


def _hiding(hidden: HiddenRows) -> Hashable:
    """The same for all splits that hide the same rows."""
    test = hidden.test
    assert isinstance(test, ThreeWaySplit)
    return test.training + test.validation, test.group, test.order, None if test.order == Order.KEPT else hidden.seed
