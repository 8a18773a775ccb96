"""A trained model with all that is needed to use it on new rows, and its file."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.reading.options import Source
from workbench.engine.errors import InputError
from workbench.engine.evaluation.decisions import Threshold
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.filters.filter import Transform
from workbench.engine.filters.steps import needed_inputs, replay
from workbench.engine.storage.archive import blaming_the_file, read_archive, write_archive
from workbench.engine.storage.endings import MODEL_ENDING
from workbench.engine.storage.soundness import check_inputs, check_table

if TYPE_CHECKING:
    from workbench.engine.evaluation.result import Result

KEEPS_ROWS = "This kind of model holds training rows, so share its file only with those who may see the data."
# Processors and numerical libraries differ in the last digits.
_TOLERANCE = 1e-6
_RARE_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class Testing:
    """How a model was tested, and how it did."""

    method: str
    # Such as "test", "validation" or "training".
    rows_name: str
    rows: int
    scores: dict[str, float]
    # For a nominal class.
    classes: tuple[str, ...]
    confusion: np.ndarray | None
    # A setting that was picked by looking at the errors on these rows.
    picked: str


@dataclass(frozen=True, eq=False, repr=False)
class SavedModel:
    learner: Spec
    # Without those that name rows or cells.
    steps: tuple[Spec, ...]
    seed: int
    # The training table as it was loaded. `ranges` has a line for each attribute: its least and greatest number.
    table_name: str
    training_rows: int
    source: Source
    attributes: tuple[Attribute, ...]
    class_index: int | None
    ranges: np.ndarray
    edits: tuple[Transform, ...]
    pipeline: Pipeline
    # The class after the steps, and ZeroR's answer for it.
    target: Attribute
    baseline: np.ndarray
    # The attributes that a new file must have.
    needed: tuple[str, ...]
    keeps_rows: bool
    testing: Testing
    # Made-up rows, and a line for each: what the model answered, then what it decided.
    check_columns: tuple[Column, ...]
    check_answers: np.ndarray

    def __repr__(self) -> str:
        return f"<SavedModel: {self.learner} predicting {self.target.name}, trained on {self.table_name}>"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.pipeline.classes

    @property
    def transforms(self) -> tuple[Transform, ...]:
        return (*self.edits, *self.pipeline.transforms)

    def validate(self) -> None:
        if self.ranges.shape != (len(self.attributes), 2) or self.baseline.shape != (len(self.classes) or 1,):
            raise ValueError("its ranges or its baseline do not fit together with the rest")
        if self.classes != self.target.values or not {a.name for a in self.attributes}.issuperset(self.needed):
            raise ValueError("its classes or its attributes do not fit together")

    @property
    def sought_class(self) -> int | None:
        """The class that a threshold is for, or else a rare one of two."""
        if isinstance(decision := self.pipeline.decision, Threshold):
            return self.classes.index(decision.positive)
        return int(self.baseline.argmin()) if len(self.classes) == 2 and self.baseline.min() < _RARE_SHARE else None

    @cached_property
    def class_sources(self) -> frozenset[str]:
        """The attributes from which the steps make the class."""
        return needed_inputs(self.transforms, [self.target.name])

    def prepare(self, data: Dataset) -> Dataset:
        """A table with `attributes`, as the learner's model sees it."""
        return self.pipeline.prepare(replay(self.edits, replace(data, class_index=self.class_index)))

    def answers_to(self, columns: Sequence[Column], context: Context) -> np.ndarray:
        """In the form of `check_answers`."""
        rows = replace(Dataset.of("Check rows", self.attributes, columns), class_index=self.class_index)
        check_table(rows)
        prepared = self.prepare(rows)
        check_inputs(self.pipeline.model, prepared.input_attributes)
        answers = self.pipeline.model.predict(prepared, context)
        return np.column_stack([answers, self.pipeline.decide(answers)])


def as_saved(model: "Result | SavedModel", context: Context | None = None) -> SavedModel:
    if isinstance(model, SavedModel):
        return model
    from workbench.engine.storage.model_making import model_of

    return model_of(model, context or Context())


def check_model_path(path: str | os.PathLike[str]) -> None:
    """A slip of the hand must not put a model in the place of a table."""
    if Path(path).suffix.lower() != MODEL_ENDING:
        raise InputError(f"Cannot save a model as {path}. End its name in {MODEL_ENDING}.")


def save_model(
    model: "Result | SavedModel", path: str | os.PathLike[str], context: Context | None = None
) -> SavedModel:
    """Save the model that a result built on all its data. If the answer `keeps_rows`, tell the user KEEPS_ROWS."""
    check_model_path(path)
    saved = as_saved(model, context)
    write_archive(path, "model", saved, context or Context())
    return saved


def load_model(path: str | os.PathLike[str], context: Context | None = None) -> SavedModel:
    """Refuses a model that no longer answers its check rows as it did."""
    context, name = context or Context(), Path(path).name
    model = read_archive(path, "model", context)
    with blaming_the_file(f"{name} is damaged: its parts do not fit together"):
        answers, saved = model.answers_to(model.check_columns, context), model.check_answers
        is_same = answers.shape == saved.shape and np.allclose(answers, saved, _TOLERANCE, _TOLERANCE, equal_nan=True)
    if not is_same:
        raise InputError(
            f"{name} no longer gives the answers that it gave when it was saved, so it cannot be trusted. "
            "Open it in the version of Workbench that saved it, or train it again."
        )
    return model
