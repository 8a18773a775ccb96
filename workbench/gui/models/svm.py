"""An SVM's margin and support vectors, and its weights if it is linear."""

from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.charts.figures import Chart
from workbench.charts.margins import MOST_POINTS, margin_chart
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.result import Result
from workbench.engine.learners.library.examples import usable_rows
from workbench.engine.learners.library.terms import Terms
from workbench.engine.learners.svm import SupportVectorModel
from workbench.engine.wording import counted, number_text, score_text
from workbench.gui.jobs import Lane
from workbench.gui.models.terms_table import TermsTable
from workbench.gui.widgets.basics import SPACING, card, column, combo_box, label, row, splitter
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.rows import Extra, RowsView


class View(QWidget):
    _model: SupportVectorModel
    _training: Dataset

    def __init__(self) -> None:
        super().__init__()
        self.chooser = combo_box("Machine", "There is a machine for each pair of classes.", letters=20)
        self.chart, self.chart_note = ChartView("Margin"), label(look="muted", wrap=True)
        self.vectors, self.vectors_note = RowsView("Support vectors"), label(look="muted", wrap=True)
        self.weights, self.tabs, self._working = TermsTable("Weights", letters=12), QTabWidget(), Lane(self)
        vectors = QWidget()
        column(self.vectors_note, (self.vectors, 1), on=vectors)
        for page, title in ((self.weights, "Weights"), (vectors, "Support vectors")):
            page.setContentsMargins(0, SPACING, 0, 0)
            self.tabs.addTab(page, title)
        margin = card(row(label("Margin", "heading"), (self.chooser, 1)), self.chart_note, (self.chart, 1))
        column(splitter((margin, 2), (card(self.tabs), 3)), on=self)
        self.chooser.activated.connect(self._show_machine)

    def show_result(self, result: Result) -> None:
        model = result.model
        assert isinstance(model, SupportVectorModel)

        def usable_training(context: Context) -> Dataset:
            training = result.training_data(None, context)
            return training.take(usable_rows(training))

        self.chooser.clear()
        self.chart.show_chart(None)
        self.tabs.setTabVisible(0, model.machines.kernel == "linear")
        self.tabs.setCurrentIndex(0 if model.machines.kernel == "linear" else 1)
        self._working.start(usable_training, lambda training: self._show_model(model, training))

    def _show_model(self, model: SupportVectorModel, training: Dataset) -> None:
        self._model, self._training = model, training
        share = f"{len(model.support_rows):,} of the {counted(len(training), 'row')}"
        if model.outcome.is_numeric:
            extra = Extra("Error", model.support_margins * model.outcome.scale, lambda error: number_text(error, 4))
            self.vectors_note.setText(f"{share} have errors of epsilon or more. They alone shape the predictions.")
        else:
            extra = Extra("Margin", model.support_margins, score_text)
            self.vectors_note.setText(f"{share} shape the model. At 1 a row is on a margin; below 0 it is misplaced.")
        self.vectors.show_rows(training, model.support_rows, [extra])
        self.chooser.addItems(model.titles)
        self.chooser.setVisible(len(model.titles) > 1)
        self._show_machine(0)

    def _show_machine(self, chosen: int) -> None:
        model, training = self._model, self._training
        note = "Solid points are support vectors."
        if model.outcome.is_numeric:
            explanation = f"The terms add up to the predicted {model.titles[chosen]}."
        else:
            explanation = f"The terms add up to the decision for {model.titles[chosen]}."
            note += " Dashes mark the margin."
        self.chart_note.setText(note + (f" At most {MOST_POINTS:,} rows are drawn." * (len(training) > MOST_POINTS)))

        def show(made: tuple[Chart, Terms | None]) -> None:
            self.chart.show_chart(made[0])
            if made[1]:
                self.weights.show_sum(made[1], chosen, explanation)

        self._working.start(lambda context: (margin_chart(model, training, chosen, context), model.terms), show)
