"""A slider from the smallest tree to the largest, beside their errors."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from workbench.charts.pruning import pruning_chart
from workbench.engine.catalogue import Value
from workbench.engine.context import Context
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.folds import Units
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.sweep import SweepPoint, sweep
from workbench.engine.learners import LEARNERS
from workbench.engine.learners.tree_model import TreeModel
from workbench.engine.wording import counted, number_text, percent_text
from workbench.gui.jobs import Lane
from workbench.gui.tree.shown import Shown, untuned
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import STRETCH, ElidedLabel, button, column, label, row, scrolled
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.progress import Progress

_FOLDS = 10
_LEAST_CHART_LINES = 9


class Setting(NamedTuple):
    name: str
    point: SweepPoint
    model: TreeModel


def _cross_validated(result: Result) -> Experiment:
    experiment, test = untuned(result), result.experiment.test
    if isinstance(test, CrossValidation):
        return experiment
    return experiment.cross_validated(max(2, min(_FOLDS, len(Units.of(result.data, test.group)))))


def pruning_settings(result: Result, context: Context) -> list[Setting]:
    """From the most pruned to the least, with the run's own value among them."""
    experiment, spec = _cross_validated(result), untuned(result).learner
    own = LEARNERS.settings(spec)

    def usual(name: str) -> list[Value]:
        return sorted({*LEARNERS[spec.name].parameter(name).tried, own[name]})

    def tried(name: str, values: list[Value], wording: str) -> list[Setting]:
        points = sweep(experiment, name, values, context)
        return [Setting(wording.format(p.value), p, p.model) for p in points if isinstance(p.model, TreeModel)]

    if spec.name == "j48":
        return tried("confidence", usual("confidence"), "confidence {:g}") + tried("pruned", [False], "unpruned")
    if spec.name == "cart":
        return tried("complexity", usual("complexity")[::-1], "complexity {:g}")
    *limited, whole = tried("max_depth", [*filter(None, usual("max_depth")), 0], "depth limit {}")
    cutting = [s for s in limited if len(s.model.tree) < len(whole.model.tree) or s.point.learner == spec]
    return [*cutting, whole._replace(name="no depth limit")]


class PruningPanel(QWidget):
    # A Setting to draw, or None for the run's own tree.
    previewed = Signal(object)
    run_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._result: Result | None = None
        self.settings: list[Setting] = []
        self.lane, self.banner, self.chart = Lane(self), Banner(), ChartView("Size against error")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName("Pruning, from the smallest tree to the largest")
        self.slider.valueChanged.connect(self._preview)
        self.setting, self.errors = ElidedLabel(look="heading"), label(wrap=True)
        self.caution = label(look="muted", wrap=True)
        self.train_button = button("Train with this setting", self._train, tip="Make a new run, and keep this one.")
        self.start_button = button("Try the settings", self._start)
        self._body = QWidget()
        slider = row(label("Small", "muted"), (self.slider, 1), label("Large", "muted"))
        parts = (self.setting, slider, self.errors, (self.chart, 1), self.train_button, self.caution)
        column(*parts, on=self._body, spacing=5)
        layout = column(self.banner, Progress(self.lane), self.start_button, (self._body, 100), STRETCH)
        column(scrolled(layout), on=self)
        self.lane.refused.connect(self.banner.show_error)
        self.lane.busy_changed.connect(lambda busy: self.start_button.setVisible(not (busy or self.settings)))

    def show_tree(self, shown: Shown) -> None:
        if shown.result is not self._result:
            self.forget()
            self._result = shown.result
            self._start()
        elif self.settings and not shown.previewed:
            self._go_to_own_setting()

    def forget(self) -> None:
        self._result, self.settings = None, []
        self.lane.stop()
        self._body.hide()
        self.start_button.hide()

    def _start(self) -> None:
        result = self._result
        assert result is not None
        self.banner.hide()
        self.chart.show_chart(None)
        self.lane.start(lambda context: pruning_settings(result, context), self._show_settings)

    def _show_settings(self, settings: list[Setting]) -> None:
        assert self._result is not None
        self.settings, result = settings, self._result
        kept_out = len(result.experiment.hidden_rows) or result.test_data is not result.data
        self.caution.setText(
            "A setting picked here has seen these folds, so its score on them flatters it a little. "
            + ("The test rows took no part." if kept_out else "A fair score needs rows that took no part.")
        )
        self.start_button.hide()
        self.chart.setMinimumHeight(_LEAST_CHART_LINES * self.fontMetrics().height())
        self._body.show()
        self._go_to_own_setting()

    def _go_to_own_setting(self) -> None:
        """CART may have chosen a complexity between those on the slider, so size breaks the tie."""
        result = self._result
        assert result is not None and isinstance(result.model, TreeModel)
        size, spec = len(result.model.tree), untuned(result).learner
        distances = [(s.point.learner != spec, abs(len(s.model.tree) - size)) for s in self.settings]
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(len(self.settings) - 1)
            self.slider.setValue(distances.index(min(distances)))
        self._describe()

    def _is_own(self, setting: Setting) -> bool:
        return self._result is not None and setting.point.learner == untuned(self._result).learner

    def _describe(self) -> None:
        setting = self.settings[self.slider.value()]
        tree, point, points = setting.model.tree, setting.point, [s.point for s in self.settings]
        leaves = counted(tree.leaf_count, "leaf", "leaves")
        self.setting.setText(f"{setting.name.capitalize()} · {leaves}" + " · this run" * self._is_own(setting))
        tested, own = (
            number_text(error, 4) if tree.is_regression else percent_text(error)
            for error in (point.test_error, point.training_error)
        )
        self.errors.setText(f"{'RMSE' if tree.is_regression else 'Error'} {tested} cross-validated, {own} in training")
        self.train_button.setEnabled(not self._is_own(setting))
        sizes = [s.model.tree.leaf_count for s in self.settings]
        errors = [p.training_error for p in points], [p.test_error for p in points]
        self.chart.show_chart(pruning_chart(sizes, *errors, self.slider.value(), not tree.is_regression))

    def _preview(self, place: int) -> None:
        self._describe()
        self.previewed.emit(None if self._is_own(self.settings[place]) else self.settings[place])

    def _train(self) -> None:
        assert self._result is not None
        experiment, spec = untuned(self._result), self.settings[self.slider.value()].point.learner
        self.run_wanted.emit(replace(experiment, learner=spec, test=experiment.for_trying().test, picked="pruning"))
