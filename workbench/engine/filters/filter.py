"""What a filter declares, and what it leaves behind for new rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from workbench.engine.catalogue import Entry, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset


class Timing(StrEnum):
    # Learns nothing, so it can be applied once, before the rows are divided.
    EDIT = "edit"
    # Learns from the data, so it is fitted afresh on each training part.
    LEARNED = "learned"
    # Changes which rows train, and never touches a test row.
    TRAINING_ONLY = "training only"


class Group(StrEnum):
    """The headings under which filters are offered, in order."""

    ATTRIBUTES = "Attributes"
    VALUES = "Values"
    ROWS = "Rows"
    LEARNED = "Learned from the training rows"
    TRAINING_ONLY = "For training rows only"


class Transform(ABC):
    """A fitted change of columns. Subclasses are frozen dataclasses of plain values and arrays, for saving."""

    @abstractmethod
    def apply(self, data: Dataset) -> Dataset:
        """The same rows in the same order, for any table with the attributes that this was fitted on.

        A nominal attribute may list further values after those that it had then.
        """

    def needs(self, outputs: frozenset[str]) -> frozenset[str]:
        """The attributes and words from which these ones, of the table that `apply` gives, are made.

        This serves as it is for a change that makes each column from the one of the same name.
        """
        return outputs


@dataclass(frozen=True, kw_only=True)
class Filter(Entry):
    timing: Timing
    group: Group
    # A step with these settings in one line, for the list of steps.
    describe: Callable[[Settings], str]
    # What it does to its `attribute` cannot follow a step that is run in each fold.
    comes_first: bool = False
    # What `fit` gives is replayed on test rows and new files. `change_rows` comes after it, and is not.
    fit: Callable[[Dataset, Settings, Context], Transform | None] | None = None
    change_rows: Callable[[Dataset, Settings, Context], Dataset] | None = None
