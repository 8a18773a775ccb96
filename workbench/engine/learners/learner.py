"""What a learner declares, and what its models can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from workbench.engine.catalogue import Entry, Settings, join_names
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Rule
from workbench.engine.errors import InputError, Remedy
from workbench.engine.filters import FILTERS
from workbench.engine.filters.words import prose_names
from workbench.engine.wording import counted

MOST_CLASSES = 2000


class Model(ABC):
    """Subclasses are frozen dataclasses of plain values, arrays and other such dataclasses, so they can be saved."""

    # The module of gui/models that shows it, if its text and its rules are not enough.
    view: ClassVar[str] = ""

    @abstractmethod
    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        """A line for each row of a table with the training table's attributes: class probabilities, or one number."""

    @abstractmethod
    def text(self) -> str:
        """What was learned, for the text report."""

    def facts(self) -> dict[str, Any]:
        """What was learned, for the command line's JSON."""
        return {}

    def rules(self) -> Sequence[Rule] | None:
        """The model as rules, if it has such a form. The first rule that a row meets decides."""
        return None

    def size(self) -> tuple[int, str] | None:
        """How much there is to read, such as (30, "leaves")."""
        return None

    def used_attributes(self) -> frozenset[str] | None:
        """The names of the inputs that can change an answer. None stands for all of them."""
        rules = self.rules()
        return None if rules is None else frozenset(c.attribute.name for rule in rules for c in rule.conditions)

    def deciding_rules(self, data: Dataset, context: Context) -> np.ndarray | None:
        """For each row, its rule's place among `rules()`, or what TreeModel.reasons takes. None if it cannot say."""
        return None


@dataclass(frozen=True, kw_only=True)
class Learner(Entry):
    # For lists of runs, where the title is too long.
    short_title: str
    # Gets the training rows alone, among them any whose class is missing.
    fit: Callable[[Dataset, Settings, Context], Model]
    needs_inputs: bool = True
    # Which classes it can predict, and the learner to offer for the other kind.
    classifies: bool = True
    regresses: bool = False
    counterpart: str = ""
    # For a learner that can be slow: rough seconds of one core to train on a table and predict so many rows, and the
    # spec of the most similar choice that is usually faster.
    estimate_seconds: Callable[[Dataset, Settings, int], float] | None = None
    faster: str = ""

    def predicts(self, data: Dataset) -> bool:
        """Whether the table's class is of a kind that it can."""
        return self.classifies if data.target.is_nominal else self.regresses

    def faster_choice(self, data: Dataset, settings: Settings) -> str:
        """The spec to offer when this one would be slow on a table."""
        from workbench.engine.learners import LEARNERS

        def seconds(learner: Learner, own: Settings) -> float:
            return learner.estimate_seconds(data, own, len(data) // 10) if learner.estimate_seconds else 0.0

        if self.faster:
            spec = LEARNERS.parse(self.faster)
            other = LEARNERS[spec.name]
            if other.predicts(data) and 2 * seconds(other, LEARNERS.settings(spec)) < seconds(self, settings):
                return self.faster
        return "naive-bayes" if data.target.is_nominal else "linear"

    def check(self, data: Dataset) -> None:
        """Refuse a table that this learner cannot learn from, with the reason and the remedy."""
        target = data.target
        if not self.predicts(data):
            raise InputError(
                f"{self.short_title} predicts {'a number' if target.is_nominal else 'a category'}, but the class "
                f"“{target.name}” is {target.kind}. Choose another learner or another class.",
                Remedy("Use a learner that can", learner=self.counterpart or "cart"),
            )
        _check_class(data)
        if self.needs_inputs and not data.input_attributes:
            has_text = any(attribute.kind is Kind.TEXT for attribute in data.attributes)
            raise InputError(
                f"There is no usable attribute to learn “{target.name}” from. Learners need a numeric, nominal or "
                "date attribute beside the class; text and identifiers are left out."
                + (" The words filter turns text into word counts." if has_text else ""),
                Remedy("Learn from the words", step=_words_step(data)) if has_text else None,
            )


def _words_step(data: Dataset) -> str:
    """For the prose, or where there is none for all the text."""
    return str(FILTERS["words"].spec(attributes=join_names(prose_names(data))))


def _check_class(data: Dataset) -> None:
    target = data.target
    if len(target.values) > MOST_CLASSES:
        raise InputError(
            f"The class “{target.name}” has {counted(len(target.values), 'value')}, and the limit is "
            f"{MOST_CLASSES:,}. Choose another class."
        )
    rows = np.flatnonzero(data.labelled & (data.weights > 0))
    if len(rows) == 0:
        raise InputError(f"No row has a value for the class “{target.name}”. Choose another class.")
    if (data.labels[rows] == data.labels[rows[0]]).all():
        raise InputError(
            f"The class “{target.name}” has only one value, “{data.cell_text(rows[0], data.index(target.name))}”, "
            "so there is nothing to learn. Choose another class."
        )
