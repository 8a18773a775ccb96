"""The coefficients of linear and logistic regression."""

from PySide6.QtWidgets import QWidget

from workbench.engine.evaluation.result import Result
from workbench.engine.learners.library.linear_model import LinearModel
from workbench.gui.jobs import Lane
from workbench.gui.models.terms_table import TermsTable
from workbench.gui.widgets.basics import card, column, combo_box, label, row


class View(QWidget):
    _model: LinearModel

    def __init__(self) -> None:
        super().__init__()
        self.chooser = combo_box("Classes", "Each class is compared with the last.", letters=30)
        self.terms, self._working = TermsTable("Coefficients", letters=18), Lane(self)
        column(card(row((label("Coefficients", "heading"), 1), self.chooser), (self.terms, 1)), on=self)
        self.chooser.activated.connect(self._show_sum)

    def show_result(self, result: Result) -> None:
        assert isinstance(result.model, LinearModel)
        self._model = result.model
        self.chooser.clear()
        self.chooser.addItems(self._model.titles)
        self.chooser.setVisible(self.chooser.count() > 1)
        self._show_sum(0)

    def _show_sum(self, chosen: int) -> None:
        model, odds = self._model, not self._model.outcome.is_numeric
        explanation = f"The terms add up to the {'log odds of' if odds else 'predicted'} {model.titles[chosen]}."
        explanation += f" A ridge of {model.ridge:g} has pulled them towards zero." if model.ridge else ""
        self._working.start(lambda _: model.terms, lambda terms: self.terms.show_sum(terms, chosen, explanation, odds))
