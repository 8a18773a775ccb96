"""Choosing how probabilities become classes, with the confusion matrix that follows."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QSizePolicy, QSlider, QWidget

from workbench.engine.evaluation.curves import Ranking
from workbench.engine.evaluation.decisions import AIMS, BestThreshold, Costs, Decision, Threshold
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import ClassScores, Scores
from workbench.engine.wording import count_text
from workbench.gui.classify.class_scores import PositiveScores
from workbench.gui.classify.costs import CostsView
from workbench.gui.classify.matrix import MatrixView
from workbench.gui.classify.positive import against_the_rest, positive_chooser
from workbench.gui.widgets.basics import ElidedLabel, button, column, combo_box, label, plain_tip, row
from workbench.gui.widgets.parameter_form import form_layout
from workbench.reports.verdicts import tested_rows_text

_STEPS = 1000
# There is a cost to type for each pair of classes.
_MOST_COST_CLASSES = 200
_WAYS = ("The likeliest class", "A threshold", "The least cost")
_LIKELIEST, _THRESHOLD, _COSTS = range(len(_WAYS))


class DecisionPanel(QWidget):
    # A Decision or None, for the run's model.
    decided = Signal(object)
    # An Experiment that chooses its own threshold.
    run_wanted = Signal(object)
    # What the matrix now says of the positive class: [[TP, FN], [FP, TN]].
    moved = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._ranking: Ranking | None = None
        self.positive, self.way = positive_chooser(), combo_box("Predict by", "How probabilities become a class.", 8)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.value = QDoubleSpinBox(decimals=3, maximum=1, singleStep=0.01)
        self.value.setKeyboardTracking(False)
        self.value.setAccessibleName("Threshold as a number")
        self.slider.setMaximum(_STEPS)
        self.slider.setSingleStep(_STEPS // 100)
        self.slider.setPageStep(_STEPS // 10)
        self.slider.setAccessibleName("Threshold")
        self.slider.setToolTip(plain_tip("The positive class is predicted from this probability up."))
        self.aim = combo_box("Aim", "The score that the chosen threshold should make highest.", 6)
        for aim, name in AIMS.items():
            self.aim.addItem(f"for {name}", aim)
        tip = "Train again, with each model picking its threshold from its own training rows alone."
        self.choose_button = button("Choose for me", self._ask_for_run, tip=tip)
        self.costs, self.total_cost = CostsView(), label(look="heading")
        self.matrix, self.source = MatrixView(), ElidedLabel(look="muted")
        self.matrix.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.scores = PositiveScores(self.matrix)

        self._threshold_part, self._costs_part, form = QWidget(), QWidget(), form_layout()
        for box in (self.positive, self.way):
            form.addRow(label(box.accessibleName(), buddy=box), box)
        sliding = row(label("Threshold", buddy=self.slider), (self.slider, 1), self.value)
        column(sliding, row(self.choose_button, (self.aim, 1)), on=self._threshold_part)
        column(
            label("Costs · actual ↓  predicted →", "muted"), self.costs, self.total_cost, on=self._costs_part, spacing=4
        )
        counts = column(self.source, self.matrix, spacing=2)
        column(form, self._threshold_part, self._costs_part, counts, self.scores, on=self)

        self.slider.valueChanged.connect(self._slide)
        self.value.valueChanged.connect(lambda threshold: self.slider.setValue(round(_STEPS * threshold)))
        self.slider.sliderReleased.connect(self._decide)
        self.costs.edited.connect(self._decide)
        self.way.activated.connect(self._decide)

    def show_decision(self, result: Result, positive: int, ranking: Ranking) -> None:
        assert isinstance(result.scores, Scores)
        self._result, self._positive, self._ranking = result, positive, ranking
        decision, confusion, classes = result.pipeline.decision, result.scores.confusion, result.pipeline.classes
        self.way.clear()
        self.way.addItems(
            _WAYS if len(classes) <= _MOST_COST_CLASSES or isinstance(decision, Costs) else _WAYS[:_COSTS]
        )
        self.positive.clear()
        self.positive.addItems(result.classes)
        self.positive.setCurrentIndex(positive)
        self.source.setText(f"{tested_rows_text(result)} · actual ↓  predicted →")
        costs = decision if isinstance(decision, Costs) else None
        self.way.setCurrentIndex(_COSTS if costs else _THRESHOLD if decision else _LIKELIEST)
        self._threshold_part.setVisible(not costs)
        # The model has no probability for a class that only the test file has.
        self._threshold_part.setEnabled(positive < len(classes))
        self._costs_part.setVisible(bool(costs))
        if self.slider.isSliderDown():
            return
        own = decision if isinstance(decision, Threshold) and decision.positive == result.classes[positive] else None
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(_STEPS * (own.value if own else 0.5)))
        self._show_value()
        if costs:
            self.costs.show_costs(classes, costs)
            self.total_cost.setText(f"Total cost {count_text(costs.total(confusion))}")
            self._show_matrix(result.classes, confusion, positive)
        else:
            self._show_two_classes(against_the_rest(confusion, positive))

    def _show_value(self) -> None:
        with QSignalBlocker(self.value):
            self.value.setValue(self.slider.value() / _STEPS)

    def _slide(self) -> None:
        assert self._ranking is not None
        threshold = self.slider.value() / _STEPS
        self.way.setCurrentIndex(_THRESHOLD)
        self._show_value()
        self._show_two_classes(self._ranking.confusion(threshold))
        if not self.slider.isSliderDown():
            self._decide()

    def _show_two_classes(self, confusion: np.ndarray) -> None:
        classes, positive = self._result.classes, self._positive
        if len(classes) > 2:
            self._show_matrix((classes[positive], "the rest"), confusion, 0)
        else:
            self._show_matrix(classes, confusion[::-1, ::-1] if positive else confusion, positive)

    def _show_matrix(self, classes: tuple[str, ...], confusion: np.ndarray, positive: int) -> None:
        self.matrix.show_matrix(classes, confusion)
        self.matrix.show_positive(positive)
        self.scores.show_scores(ClassScores(confusion), positive)
        self.moved.emit(against_the_rest(confusion, positive))

    def _decide(self) -> None:
        decision: Decision | None = None
        if self.way.currentIndex() == _THRESHOLD:
            decision = Threshold(self.positive.currentText(), self.slider.value() / _STEPS, saw_test_rows=True)
        elif self.way.currentIndex() == _COSTS:
            self.costs.show_costs(self._result.pipeline.classes, None)
            decision = self.costs.costs()
        self.decided.emit(decision)

    def _ask_for_run(self) -> None:
        wanted = BestThreshold(self.positive.currentText(), self.aim.currentData())
        self.run_wanted.emit(replace(self._result.experiment, decision=wanted))
