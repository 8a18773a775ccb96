"""A model's answers for new rows, and the table that holds them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.reading.grid import unique_names
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.data.writing.files import save, table_ending
from workbench.engine.errors import InputError
from workbench.engine.evaluation.predictions import Predictions
from workbench.engine.evaluation.scores import NumberScores, Scores, score
from workbench.engine.saving import is_same_file
from workbench.engine.storage.models import SavedModel, as_saved
from workbench.engine.storage.reasons import reasons_for
from workbench.engine.storage.scoring_files import NewFile, read_new_file

if TYPE_CHECKING:
    from workbench.engine.evaluation.result import Result

_BLOCK_CELLS, _LEAST_BLOCK_ROWS = 1_000_000, 2000
_PROBABILITY_DIGITS = 6
# A wrong column in the place of the class could have a label for each row. Beyond these, new labels count as one.
_MOST_NEW_CLASSES = 20


@dataclass(frozen=True, eq=False)
class Answers:
    """Parallel arrays over the rows."""

    # Class codes, or numbers. There is a column of probabilities for each of the model's classes.
    predicted: np.ndarray
    probabilities: np.ndarray
    # Each row's place among `reasons`, for trees and rules.
    reason_codes: np.ndarray | None
    reasons: tuple[str, ...]
    # The true class after the steps, whose labels may go beyond the model's.
    target: Attribute
    actual: np.ndarray


def answer(model: SavedModel, data: Dataset, context: Context, reasons: bool = True) -> Answers:
    """For a table with the model's attributes. A block at a time, so that memory stays low and Stop is seen."""
    learned, size = model.pipeline.model, max(_LEAST_BLOCK_ROWS, _BLOCK_CELLS // len(model.pipeline.attributes))
    blocks, actual, deciding = [], [], []
    for start in range(0, len(data), size):
        context.progress(start / len(data), "Scoring")
        prepared = model.prepare(data.take(np.arange(start, min(start + size, len(data)))))
        blocks.append(learned.predict(prepared, context))
        actual.append(prepared.labels)
        if reasons and (rules := learned.deciding_rules(prepared, context)) is not None:
            deciding.append(rules)
    said, codes, texts = np.concatenate(blocks), None, list[str]()
    if deciding:
        met, places = np.unique(np.concatenate(deciding), return_inverse=True)
        # Rounding can give two rules the same words, and a nominal attribute lists each value once.
        numbers: dict[str, int] = {}
        found = reasons_for(learned, model.pipeline.transforms, met.tolist(), context)
        worded = [numbers.setdefault(text, len(numbers)) for text in found]
        codes, texts = np.array(worded, np.int32)[places], list(numbers)
    probabilities = said[:, : len(model.classes)]
    return Answers(
        model.pipeline.decide(said), probabilities, codes, tuple(texts), prepared.target, np.concatenate(actual)
    )


@dataclass(frozen=True, eq=False, repr=False)
class Scored:
    file: NewFile
    answers: Answers
    # If the file has true classes: the rows that have one, the labels that the scores count in, and the scores.
    tested: Predictions | None
    classes: tuple[str, ...]
    scores: Scores | NumberScores | None

    def __len__(self) -> int:
        return len(self.answers.predicted)

    def __repr__(self) -> str:
        return f"<Scored: {len(self)} rows of {self.file.path.name}>"

    @property
    def predicted(self) -> list[str] | list[float]:
        """A label, or a number, for each row."""
        classes, predicted = self.file.model.classes, self.answers.predicted
        return (np.array(classes, object)[predicted] if classes else predicted).tolist()

    @property
    def notes(self) -> list[str]:
        return self.file.notes

    def table(self, typed: bool = True) -> Dataset:
        """The file's own columns, then the prediction, the probabilities and the reason."""
        model, answers, original = self.file.model, self.answers, self.file.as_written(typed)
        predicted = answers.predicted.astype(np.int32) if model.classes else answers.predicted
        added: list[tuple[Attribute, Column]] = [
            (Attribute(f"predicted {model.target.name}", model.target.kind, model.classes), predicted)
        ]
        for label, probabilities in zip(model.classes, answers.probabilities.T, strict=True):
            added.append((Attribute(f"probability of {label}", Kind.NUMERIC), probabilities.round(_PROBABILITY_DIGITS)))
        if answers.reason_codes is not None:
            added.append((Attribute("reason", Kind.NOMINAL, answers.reasons), answers.reason_codes))
        attributes = [*original.attributes, *(attribute for attribute, _ in added)]
        names = unique_names([attribute.name for attribute in attributes])
        return replace(
            original,
            attributes=tuple(replace(a, name=name) for a, name in zip(attributes, names, strict=True)),
            columns=(*original.columns, *(column for _, column in added)),
            class_index=len(original.attributes),
        )

    def save(self, path: str | os.PathLike[str], context: Context | None = None) -> None:
        """In the format that the name ends in."""
        check_scored_path(path, self.file.path)
        save(self.table(typed=table_ending(path) != ".csv"), path, context)


def check_scored_path(path: str | os.PathLike[str], scored: str | os.PathLike[str]) -> None:
    """Titles, other sheets and the like are not copied, so the file that was scored must stay."""
    table_ending(path)
    if is_same_file(path, scored):
        raise InputError(f"{Path(path).name} is the file that is being scored. Save the answers under another name.")


def score_file(file: NewFile, context: Context, reasons: bool = True) -> Scored:
    model, data = file.model, file.matched.data
    answers = answer(model, data, context, reasons)
    known = (answers.actual >= 0 if model.classes else ~np.isnan(answers.actual)) & (data.weights > 0)
    if not file.has_classes or not known.any():
        return Scored(file, answers, None, model.classes, None)
    rows, classes = np.flatnonzero(known), answers.target.values
    actual = answers.actual[rows]
    if len(classes) > (most := len(model.classes) + _MOST_NEW_CLASSES):
        classes, actual = (*classes[:most], "(other labels)"), np.minimum(actual, most)
    padding = ((0, 0), (0, len(classes) - len(model.classes)))
    tested = Predictions(
        rows=rows,
        row_numbers=data.row_numbers[rows],
        folds=np.zeros(len(rows), np.int32),
        units=rows,
        weights=data.weights[rows],
        actual=actual,
        predicted=answers.predicted[rows],
        probabilities=np.pad(answers.probabilities[rows], padding),
    )
    return Scored(file, answers, tested, classes, score(tested, np.pad(model.baseline[None], padding)))


def predict(
    model: "SavedModel | Result",
    path: str | os.PathLike[str],
    *,
    mapping: Mapping[str, str] | None = None,
    options: ReadOptions | None = None,
    reasons: bool = True,
    context: Context | None = None,
) -> Scored:
    """Score every row of a file. `mapping` names the file's column for an attribute that it calls otherwise."""
    context = context or Context()
    file = read_new_file(as_saved(model, context), path, mapping=mapping, options=options, context=context)
    return score_file(file, context, reasons)
