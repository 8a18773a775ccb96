"""A model's answers for new rows, and the table that holds them."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.grid import unique_names
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.data.writing.files import save, table_ending
from workbench.engine.errors import InputError
from workbench.engine.evaluation.predictions import Predictions
from workbench.engine.evaluation.scores import NumberScores, Scores, score
from workbench.engine.saving import is_same_file
from workbench.engine.storage.copied_columns import as_written, with_types
from workbench.engine.storage.models import SavedModel, as_saved
from workbench.engine.storage.new_files import NewFile, read_new_file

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
    """For a table with the model's attributes. In blocks, so that memory stays low and Stop is seen."""
    learned, rows = model.pipeline.model, len(data)
    size = max(_LEAST_BLOCK_ROWS, _BLOCK_CELLS // (len(model.pipeline.attributes) + len(model.classes)))
    blocks = [slice(*ends) for ends in pairwise(np.linspace(0, rows, 1 + math.ceil(rows / size), dtype=int).tolist())]
    threads = min(context.threads, len(blocks))
    within_block = context.with_threads(context.threads // threads)
    said = np.empty((rows, len(model.classes) or 1))
    predicted, actual = (np.empty(rows, codes if model.classes else float) for codes in (np.intp, np.int32))

    def answer_block(block: slice) -> tuple[Attribute, np.ndarray | None]:
        context.progress(block.start / rows, "Scoring")
        prepared = model.prepare(data.take(np.arange(block.start, block.stop)))
        said[block] = learned.predict(prepared, within_block)
        predicted[block], actual[block] = model.pipeline.decide(said[block]), prepared.labels
        return prepared.target, learned.deciding_rules(prepared, within_block) if reasons else None

    targets, deciding = zip(*context.with_threads(threads).map(answer_block, blocks), strict=True)
    codes, texts = None, tuple[str, ...]()
    if deciding[0] is not None:
        from workbench.engine.storage.reasons import coded_reasons

        codes, texts = coded_reasons(model.pipeline, np.concatenate(deciding), context)
    return Answers(predicted, said[:, : len(model.classes)], codes, texts, targets[0], actual)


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

    def table(self, context: Context | None = None) -> Dataset:
        """The file's own columns, then the prediction, the probabilities and the reason."""
        context = context or Context()
        return self._after(with_types(self.file.matched, context), context)

    def save(self, path: str | os.PathLike[str], context: Context | None = None) -> None:
        """In the format that the name ends in. A CSV file keeps the separator and decimal mark that came in."""
        check_scored_path(path, self.file.path)
        context, copied = context or Context(), as_written if table_ending(path) == ".csv" else with_types
        table = self._after(copied(self.file.matched, context), context)
        save(table, path, context, like=self.file.matched.data.source.found)

    def _after(self, original: Dataset, context: Context) -> Dataset:
        model, answers = self.file.model, self.answers
        attributes = [
            *original.attributes,
            Attribute(f"predicted {model.target.name}", model.target.kind, model.classes),
            *(Attribute(f"probability of {label}", Kind.NUMERIC) for label in model.classes),
        ]
        columns = [
            *original.columns,
            answers.predicted.astype(np.int32) if model.classes else answers.predicted,
            *context.map(lambda column: column.round(_PROBABILITY_DIGITS), answers.probabilities.T),
        ]
        if answers.reason_codes is not None:
            attributes.append(Attribute("reason", Kind.NOMINAL, answers.reasons))
            columns.append(answers.reason_codes)
        names = unique_names([attribute.name for attribute in attributes])
        named = tuple(a if a.name == name else replace(a, name=name) for a, name in zip(attributes, names, strict=True))
        return replace(original, attributes=named, columns=tuple(columns), class_index=len(original.attributes))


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
    # Where every row has a class, as is usual, nothing is copied.
    rows, classes = np.flatnonzero(known), answers.target.values
    chosen = slice(None) if len(rows) == len(data) else rows
    actual, probabilities = answers.actual[chosen], answers.probabilities[chosen]
    if len(classes) > (most := len(model.classes) + _MOST_NEW_CLASSES):
        classes, actual = (*classes[:most], "(other labels)"), np.minimum(actual, most)
    baseline = model.baseline[None]
    if new := len(classes) - len(model.classes):
        probabilities, baseline = (np.pad(shares, ((0, 0), (0, new))) for shares in (probabilities, baseline))
    tested = Predictions(
        rows=rows,
        row_numbers=data.row_numbers[chosen],
        folds=np.zeros(len(rows), np.int32),
        units=rows,
        weights=data.weights[chosen],
        actual=actual,
        predicted=answers.predicted[chosen],
        probabilities=probabilities,
    )
    return Scored(file, answers, tested, classes, score(tested, baseline))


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
