"""The tables and the normal curves of Naive Bayes, one attribute at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QWidget

from workbench.charts.figures import Chart
from workbench.charts.likelihoods import curves_chart, values_chart, words_chart
from workbench.engine.evaluation.result import Result
from workbench.engine.learners.bayes.evidence import WordTable
from workbench.engine.learners.bayes.naive import NaiveBayesModel, NormalCurves, ValueTable
from workbench.engine.wording import count_text, counted, score_text
from workbench.gui.jobs import Lane
from workbench.gui.models.class_table import PRIOR_NOTE, WORDS_NOTE, ClassTable, Grid, prior_grid, words_grid
from workbench.gui.widgets.basics import ElidedLabel, card, column, label, splitter
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.tables import Field, RecordTable

_LINES_UNDER_A_CHART = 5
_MOST_CLASSES_WITH_FRACTIONS = 4


class Entry(NamedTuple):
    name: str
    # None stands for the prior.
    estimate: ValueTable | NormalCurves | WordTable | None


class Details(NamedTuple):
    note: str
    grid: Grid
    chart: Chart | None


def _values_details(classes: Sequence[str], table: ValueTable) -> Details:
    shares, totals = table.probabilities, (table.counts + 1).sum(axis=0)

    def fraction(line: int, label: int) -> str:
        count, share = table.counts[line, label] + 1, shares[line, label]
        return f"{count_text(count)}/{count_text(totals[label])} = {score_text(share)}"

    write = fraction if len(classes) <= _MOST_CLASSES_WITH_FRACTIONS else None
    grid = Grid(classes, ["Value"], lambda line: [table.attribute.values[line]], shares, write)
    note = "The probability of each value within each class. One is added to every count, so that none is zero."
    return Details(note, grid, values_chart(classes, table))


def _is_constant(estimate: object) -> bool:
    return isinstance(estimate, NormalCurves) and not (np.ptp(estimate.means) or np.ptp(estimate.deviations))


def _curves_details(classes: Sequence[str], curves: NormalCurves) -> Details:
    numbers, names = np.array([curves.means, curves.deviations, curves.counts]), ("Mean", "Std. dev.", "Rows")
    writers = curves.value_text, curves.spread_text, count_text
    grid = Grid(classes, [""], lambda line: [names[line]], numbers, lambda i, j: writers[i](numbers[i, j]), deepest=0)
    note = (
        "A normal curve for each class. The less they overlap, the more the attribute tells. "
        f"Values are first rounded to steps of {curves.spread_text(curves.precision)}."
    )
    if _is_constant(curves):
        return Details("Every class has the same curve, so this attribute tells nothing.", grid, None)
    return Details(note, grid, curves_chart(classes, curves))


def _details(model: NaiveBayesModel, entry: Entry) -> Details:
    if isinstance(entry.estimate, ValueTable):
        return _values_details(model.classes, entry.estimate)
    if isinstance(entry.estimate, NormalCurves):
        return _curves_details(model.classes, entry.estimate)
    if isinstance(entry.estimate, WordTable):
        return Details(
            WORDS_NOTE, words_grid(model.classes, entry.estimate), words_chart(model.classes, entry.estimate)
        )
    return Details(PRIOR_NOTE, prior_grid(model.classes, model.prior), None)


class View(QWidget):
    _model: NaiveBayesModel

    def __init__(self) -> None:
        super().__init__()
        fields = [Field("Attribute", lambda entry: entry.name)]
        self.attributes, self._working = RecordTable("Attributes", fields), Lane(self)
        self.heading, self.note = ElidedLabel(look="heading"), label(look="muted", wrap=True)
        self.chart, self.table = ChartView("Likelihoods"), ClassTable("Table for each class")
        self._parts = splitter((self.chart, 1), (self.table, 0), vertical=True)
        column(splitter((card(self.attributes), 1), (card(self.heading, self.note, (self._parts, 1)), 3)), on=self)
        self.attributes.record_chosen.connect(self._choose)

    def show_result(self, result: Result) -> None:
        model = result.model
        assert isinstance(model, NaiveBayesModel)
        entries = [Entry(f"{result.data.target.name} (class)", None)]
        if model.words:
            entries.append(Entry(counted(len(model.words.words), "word"), model.words))
        entries += [Entry(estimate.attribute.name, estimate) for estimate in model.estimates]
        self._model = model
        self.attributes.records.set_records(entries)
        self.attributes.choose(next((entry for entry in entries[1:] if not _is_constant(entry.estimate)), entries[0]))

    def _choose(self, entry: Entry) -> None:
        model = self._model

        def show(details: Details) -> None:
            self.heading.setText(entry.name)
            self.note.setText(details.note)
            self.table.show_grid(details.grid)
            self.chart.show_chart(details.chart)
            self.chart.setVisible(details.chart is not None)
            lines = min(len(details.grid.numbers), _LINES_UNDER_A_CHART) + 1.6
            height = round(lines * self.table.verticalHeader().defaultSectionSize())
            self._parts.setSizes([max(self._parts.height() - height, height), height])

        self._working.start(lambda _: _details(model, entry), show)
