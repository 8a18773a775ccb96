"""The curves of the positive class, beside the threshold and the costs."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.charts import curves
from workbench.engine.evaluation.curves import Ranking
from workbench.engine.evaluation.decisions import Decision
from workbench.engine.evaluation.result import Result
from workbench.gui.classify.decision_panel import DecisionPanel
from workbench.gui.classify.page import ResultPage
from workbench.gui.jobs import Lane
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import STRETCH, card, column, plain_tip, scrolled, splitter, tall
from workbench.gui.widgets.chart import ChartView
from workbench.reports.explanations import EXPLANATIONS

_TITLES = {"roc": "ROC", "precision_recall": "Precision-recall", "lift": "Lift", "calibration": "Calibration"}
_MARKED = {"roc": curves.roc_chart, "precision_recall": curves.precision_recall_chart, "lift": curves.lift_chart}


class CurvesPage(ResultPage):
    title = "Curves"

    def __init__(self) -> None:
        super().__init__()
        self._ranking_lane, self._deciding = Lane(self), Lane(self)
        self._ranking: Ranking | None = None
        # A new threshold leaves the probabilities, and so the ranking, as they were.
        self._ranked: tuple[np.ndarray | None, int] = None, 0
        self.panel, self.banner, self._plots = DecisionPanel(), Banner(), QWidget()
        self.charts = {name: ChartView(f"{title} curve") for name, title in _TITLES.items()}
        grid = QGridLayout(self._plots)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (name, view) in enumerate(self.charts.items()):
            view.setToolTip(plain_tip(EXPLANATIONS[name]))
            grid.addWidget(view, *divmod(place, 2))
        panel = card(scrolled(column(self.panel, STRETCH)))
        column(splitter((panel, 2), (card(self.banner, (tall(self._plots), 1)), 3)), on=self)
        self.panel.positive.activated.connect(self.positive_chosen)
        self.panel.moved.connect(self._mark)
        self.panel.decided.connect(self._keep)
        self.panel.run_wanted.connect(lambda experiment: self.session.train(experiment))
        self._deciding.refused.connect(self.banner.show_error)

    @staticmethod
    def suits(result: Result) -> bool:
        return bool(result.classes)

    def show_result(self, result: Result) -> None:
        self._result = result

    def show_positive(self, positive: int) -> None:
        self._ranking_lane.stop()
        said = self._result.predictions
        if self._ranking and self._ranked[0] is said.probabilities and self._ranked[1] == positive:
            self._show(positive, self._ranking)
        else:
            self.panel.setEnabled(False)
            self._ranking_lane.start(lambda _: Ranking.for_class(said, positive), partial(self._show, positive))

    def _show(self, positive: int, ranking: Ranking) -> None:
        if not ranking.has_both_kinds:
            name = self._result.classes[positive]
            self.banner.show_note(f"Curves need tested rows that are “{name}” and others that are not.")
            for view in self.charts.values():
                view.show_chart(None)
        elif ranking is not self._ranking:
            self.banner.hide()
            self.charts["calibration"].show_chart(curves.calibration_chart(ranking))
        self._ranking, self._ranked = ranking, (self._result.predictions.probabilities, positive)
        self.panel.setEnabled(True)
        self.panel.show_decision(self._result, positive, ranking)

    def _mark(self, confusion: np.ndarray) -> None:
        if self._ranking and self._ranking.has_both_kinds:
            for name, chart in _MARKED.items():
                self.charts[name].show_chart(chart(self._ranking, confusion))

    def _keep(self, decision: Decision | None) -> None:
        run, result = self.session.current_run, self._result
        assert run is not None
        self._deciding.start(lambda _: result.with_decision(decision), partial(self.session.revise_run, run))
