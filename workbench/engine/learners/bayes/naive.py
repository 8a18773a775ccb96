"""Naive Bayes: a table for each nominal attribute, normal curves for each number, and counts of the words."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.bayes import wording
from workbench.engine.learners.bayes.evidence import WordTable, count_words, posterior, smoothed, value_counts
from workbench.engine.learners.kernels.bayes import add_normal_evidence, add_table_evidence, fit_normals, mean_gap
from workbench.engine.learners.learner import Model
from workbench.engine.learners.library.examples import usable_part
from workbench.engine.learners.sharing import each_of
from workbench.engine.wording import count_text, date_text, number_text, score_text

_DAY = 86400
# 0001-01-01 and 9999-12-31.
_FIRST_DAY, _LAST_DAY = -719_162 * _DAY, 2_932_896 * _DAY


@dataclass(frozen=True, eq=False)
class ValueTable:
    attribute: Attribute
    # A line for each value and a column for each class, before one is added.
    counts: np.ndarray

    @property
    def probabilities(self) -> np.ndarray:
        return smoothed(self.counts, 1)

    def adder(self, column: np.ndarray) -> Callable[[slice, np.ndarray], None]:
        evidence, lines = np.log(self.probabilities), column.astype(np.int32)
        return lambda rows, scores: add_table_evidence(lines[rows], evidence, scores)

    def lines(self) -> list[list[str]]:
        shown = zip(self.attribute.values[: wording.MOST_LINES], self.counts + 1, strict=False)
        return [
            *(wording.figures(value, counts, count_text) for value, counts in shown),
            *wording.left_out(len(self.counts), wording.MOST_LINES, "value"),
            wording.figures("[total]", (self.counts + 1).sum(axis=0), count_text),
        ]


@dataclass(frozen=True, eq=False)
class NormalCurves:
    attribute: Attribute
    precision: float
    # For each class.
    counts: np.ndarray
    means: np.ndarray
    deviations: np.ndarray

    def adder(self, column: np.ndarray) -> Callable[[slice, np.ndarray], None]:
        def add(rows: slice, scores: np.ndarray) -> None:
            # Columns may be read-only, for which the kernel would be compiled again.
            add_normal_evidence(column[rows].copy(), self.precision, self.means, self.deviations, scores)

        return add

    def value_text(self, value: float) -> str:
        if self.attribute.kind is Kind.DATE:
            # Rounding, or the tail of a curve, can lead outside the calendar.
            return date_text(round(min(max(value, _FIRST_DAY), _LAST_DAY)))
        return number_text(value, 5)

    def spread_text(self, spread: float) -> str:
        return f"{number_text(spread / _DAY, 5)} days" if self.attribute.kind is Kind.DATE else number_text(spread, 5)

    def lines(self) -> list[list[str]]:
        return [
            wording.figures("mean", self.means, self.value_text),
            wording.figures("std. dev.", self.deviations, self.spread_text),
            wording.figures("weight sum", self.counts, count_text),
            wording.figures("precision", [self.precision] * len(self.counts), self.spread_text),
        ]


@dataclass(frozen=True, eq=False)
class NaiveBayesModel(Model):
    view = "naive_bayes"

    classes: tuple[str, ...]
    class_counts: np.ndarray
    # One for each input.
    estimates: tuple[ValueTable | NormalCurves, ...]
    words: WordTable | None

    @property
    def prior(self) -> np.ndarray:
        return smoothed(self.class_counts, 1)

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        context, adders = context or Context(), []
        for estimate, index in zip(self.estimates, data.inputs, strict=True):
            context.check()
            adders.append(estimate.adder(data.columns[index]))
        return posterior(data, self.prior, adders, self.words, context)

    def validate(self) -> None:
        shapes = {self.class_counts.shape}
        for own in self.estimates:
            shapes |= {own.counts.shape[1:]} if isinstance(own, ValueTable) else {own.means.shape, own.deviations.shape}
        if shapes != {(len(self.classes),)}:
            raise ValueError("the tables do not fit the classes")

    def text(self) -> str:
        lines = [["", *self.classes], ["Prior", *map(score_text, self.prior)]]
        for estimate in self.estimates[: wording.MOST_ATTRIBUTES]:
            lines += [[""], [estimate.attribute.name], *estimate.lines()]
        lines += wording.left_out(len(self.estimates), wording.MOST_ATTRIBUTES, "attribute")
        return f"Naive Bayes\n{'-' * 18}\n\n{wording.aligned(lines)}{wording.words_text(self.words, self.classes)}"

    def size(self) -> tuple[int, str]:
        tables = len(self.estimates) + (self.words is not None)
        return tables, "table" if tables == 1 else "tables"


def learn_naive_bayes(data: Dataset, context: Context) -> NaiveBayesModel:
    classes, usable = data.target.values, usable_part(data)
    labels, weights = usable.labels.astype(np.int32), usable.weights.astype(float)

    def estimate(index: int) -> ValueTable | NormalCurves:
        attribute, column = data.attributes[index], usable.columns[index]
        if attribute.is_nominal:
            return ValueTable(attribute, value_counts(column, len(attribute.values), usable))
        # Columns may be read-only, for which the kernels would be compiled again.
        values = np.sort(column)
        precision = mean_gap(values)
        values[:] = column
        return NormalCurves(attribute, precision, *fit_normals(values, precision, labels, weights, len(classes)))

    estimates = each_of(estimate, data.inputs, len(data), context)
    return NaiveBayesModel(classes, data.class_counts(), tuple(estimates), count_words(data))
