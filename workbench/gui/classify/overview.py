"""The matrix and the scores, or the errors of a number, with the drawn tree beside them."""

import math

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from workbench.charts.residuals import predicted_chart, residual_chart
from workbench.engine.evaluation.decisions import Costs
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import Scores
from workbench.engine.wording import count_text, counted, number_text, percent_text, score_text, seconds_text
from workbench.gui.classify.class_scores import ClassScoresView
from workbench.gui.classify.page import ResultPage
from workbench.gui.classify.prediction_list import Cell, PredictionList
from workbench.gui.tree.page import TreePage, TreePreview
from workbench.gui.widgets.basics import STRETCH, ElidedLabel, card, column, row, scrolled, splitter, tool_button
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.facts import Fact, Facts
from workbench.reports.explanations import EXPLANATIONS
from workbench.reports.verdicts import main_score_text, tested_rows_text

# Without a tree, the matrix has its scores beside it on a page of this width, in lines of text.
_WIDE_PAGE, _MOST_CLASSES_BESIDE = 46, 6


class OverviewPage(ResultPage):
    title = "Overview"

    def __init__(self) -> None:
        super().__init__()
        self.classes, self.facts, self.facts_heading = ClassScoresView(), Facts(per_line=4), ElidedLabel(look="heading")
        self.matrix, self.tree = self.classes.matrix, TreePreview()
        self.predicted, self.residuals = ChartView("Predicted against actual"), ChartView("Residuals")
        self._plots = QWidget()
        self._plot_row = row(self.predicted, self.residuals, on=self._plots)
        self.rows, self.rows_heading = PredictionList(), ElidedLabel(look="heading")
        self.close_button = tool_button("close", "Close these rows", self._close_rows)
        self._drawer = card(row((self.rows_heading, 1), self.close_button), (self.rows, 1), margin=6)
        overall = column(self.facts_heading, self.facts, spacing=4)
        scores = column(overall, (self._plots, 100), STRETCH, spacing=12)
        self._scrolled = scrolled(scores)
        left = splitter((card(self._scrolled), 1), (self._drawer, 1), vertical=True)
        self._halves = splitter((left, 4), (self.tree, 5))
        column(self._halves, on=self)
        scores.insertWidget(0, self.classes)

        self.tree.open_wanted.connect(lambda spot: self.page_wanted.emit(TreePage.title, spot))
        self.tree.run_wanted.connect(lambda experiment: self.session.train(experiment))
        self.classes.positive.activated.connect(self.positive_chosen)
        self.classes.cell_chosen.connect(self._list_cell)
        self.rows.prediction_chosen.connect(self._choose_place)

    def show_result(self, result: Result) -> None:
        self._result, has_tree = result, TreePage.suits(result)
        self._drawer.hide()
        self.classes.setVisible(bool(result.classes))
        self._plots.setVisible(not result.classes)
        if isinstance(result.scores, Scores):
            classes_before = self.matrix.matrix.classes
            self.classes.show_scores(result, result.scores)
            if result.classes != classes_before:
                share = min(0.3 + 0.015 * len(result.classes), 0.68) if self.matrix.matrix.is_dense else 0.45
                self._halves.setSizes([round(10_000 * share), round(10_000 * (1 - share))])
                self._scrolled.verticalScrollBar().setValue(0)
        else:
            self._plot_row.setDirection(
                self._plot_row.Direction.TopToBottom if has_tree else self._plot_row.Direction.LeftToRight
            )
            for view, chart in ((self.predicted, predicted_chart), (self.residuals, residual_chart)):
                view.setMinimumHeight(10 * self.fontMetrics().height())
                view.show_chart(chart(result.predictions, result.data.target.name))
        self.facts_heading.setText(f"Over {tested_rows_text(result)}")
        self.facts.show_facts(_facts(result))
        self.tree.setVisible(has_tree)
        self._arrange_scores()
        if has_tree:
            self.tree.show_result(result)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_scores()

    def _arrange_scores(self) -> None:
        has_room = self.tree.isHidden() and self.width() >= _WIDE_PAGE * self.fontMetrics().height()
        self.classes.set_side_by_side(has_room and len(self.matrix.matrix.classes) <= _MOST_CLASSES_BESIDE)

    def show_positive(self, positive: int) -> None:
        self.classes.show_positive(positive)

    def show_place(self, place: int | None) -> None:
        self.rows.mark(place)
        self._light_path(place)

    def _light_path(self, place: int | None) -> None:
        if not self.tree.isHidden():
            self.tree.show_place(place)

    def _choose_place(self, place: int | None) -> None:
        self._light_path(place)
        self.place_chosen.emit(place)

    def _list_cell(self, cell: Cell) -> None:
        actual, predicted = (self._result.classes[code] for code in cell)
        count = counted(self.matrix.matrix.cells[cell], "row")
        self.rows_heading.setText(f"{count} of “{actual}” predicted as “{predicted}”")
        self.rows.list_rows(self._result, cell)
        self._drawer.show()

    def _close_rows(self) -> None:
        self._drawer.hide()
        self.matrix.clearSelection()
        self._choose_place(None)


def _facts(result: Result) -> list[Fact]:
    scores = result.scores
    if isinstance(scores, Scores):
        facts = [
            ("Error rate", percent_text(scores.error_rate), "error_rate"),
            ("Balanced", percent_text(scores.balanced_accuracy), "balanced_accuracy"),
            ("MCC", score_text(scores.mcc), "mcc"),
            ("MAE", score_text(scores.mae, 4), "mae"),
            ("RMSE", score_text(scores.rmse, 4), "rmse"),
        ]
        if isinstance(costs := result.pipeline.decision, Costs):
            facts.insert(0, ("Total cost", count_text(costs.total(scores.confusion)), "cost"))
    else:
        facts = [
            ("Correlation", score_text(scores.correlation), "correlation"),
            ("MAE", number_text(scores.mae, 4), "number_mae"),
        ]
    facts += [("RAE", percent_text(scores.rae), "rae"), ("RRSE", percent_text(scores.rrse), "rrse")]
    if not math.isnan(result.fold_spread):
        facts.append(("Fold spread", f"± {main_score_text(result, result.fold_spread)}", "fold_spread"))
    if not math.isnan(result.estimate_632):
        facts.append((".632 estimate", main_score_text(result, result.estimate_632), "estimate_632"))
    facts.append(("To build", seconds_text(result.fit_seconds), "fit_seconds"))
    facts.append(("To predict", seconds_text(result.predict_seconds), "predict_seconds"))
    return [Fact(name, value, EXPLANATIONS[key]) for name, value, key in facts]
