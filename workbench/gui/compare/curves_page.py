"""Training and validation error against a setting, the number of rows, noise or missing values."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtWidgets import QWidget

from workbench.charts.error_curves import error_chart, places_of
from workbench.engine.catalogue import Value
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.error_curves import (
    CONDITIONS,
    MISSING,
    NOISE,
    CurvePoint,
    ErrorCurve,
    Spoiled,
    curve_parameter,
    curve_seconds,
    curve_values,
    error_curve,
)
from workbench.engine.evaluation.experiment import Experiment, run
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.trying import read_values, values_text
from workbench.engine.evaluation.tuning import suited_parameters
from workbench.gui.compare.trying_page import TryingPage, values_editor
from workbench.gui.session import Session
from workbench.gui.widgets.basics import (
    ElidedLabel,
    button,
    card,
    column,
    combo_box,
    empty_state,
    label,
    plain_tip,
    row,
)
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.parameter_form import form_layout
from workbench.gui.widgets.tables import Field, RecordTable
from workbench.reports.tuning import curve_note, curve_title, error_text

_KEPT_AS = "curve"
_TRAIN_TIP = "Make a run of the chosen point, and open it in Classify."
_OUTDATED_TIP = "The table has changed since this curve was drawn. Draw it again first."
_ADVICE = "Draw its errors against a setting, the number of training rows, noise or missing values."


class CurvesPage(TryingPage):
    def __init__(self, session: Session) -> None:
        settings = QWidget()
        super().__init__(session, "Draw the curve", settings, empty_state("When does a learner overfit?", _ADVICE))
        self.curve: ErrorCurve | None = None
        self.along, self.values = combo_box("Error against", letters=22), values_editor("Values")
        self.spoiled = combo_box("Spoil", "The rows that are damaged.", letters=8)
        self.spoiled.addItems(["All rows", "Training rows", "Validation rows"])
        self._form, self._values_label = form_layout(), label(buddy=self.values)
        self._form.addRow(self._values_label, self.values)
        self._form.addRow(label("Spoil", buddy=self.spoiled), self.spoiled)
        column(label("Error &against", "heading", buddy=self.along), self.along, self._form, on=settings, spacing=6)

        self.title, self.note = ElidedLabel(look="heading"), label(look="muted", wrap=True)
        self.chart, self.table = ChartView("Error curve"), RecordTable("Errors", [Field("", str)] * 3, wide=None)
        self.train_button = button("Train with this setting", self._train)
        figures = row((self.chart, 1), self.table, spacing=16)
        self.table.setSizeAdjustPolicy(RecordTable.SizeAdjustPolicy.AdjustToContents)
        self.pages.addWidget(card(row((self.title, 1), self.train_button), (figures, 1), self.note))

        self.learner.chooser.currentIndexChanged.connect(self._list_choices)
        self.along.currentIndexChanged.connect(self._offer_values)
        self.table.record_chosen.connect(self._draw)
        self.chart.clicked_at.connect(self._choose_nearest)
        self.values.editingFinished.connect(self.forecast.refresh)
        self.along.activated.connect(self.forecast.refresh)
        session.data_changed.connect(self._follow_table)
        session.project_opened.connect(self._restore)
        self._listed_for_number = self._is_number
        self._list_choices()
        self._restore()

    def _list_choices(self) -> None:
        own, before = suited_parameters(self.learner.spec(), self._is_number), self.along.currentData() or ""
        with QSignalBlocker(self.along):
            self.along.clear()
            for index, parameter in enumerate([*own, *CONDITIONS]):
                self.along.addItem(parameter.label, parameter.name)
                self.along.setItemData(index, plain_tip(parameter.help), Qt.ItemDataRole.ToolTipRole)
            if own:
                self.along.insertSeparator(len(own))
            self.along.setCurrentIndex(max(self.along.findData(before), 0))
        self._offer_values()

    def _offer_values(self) -> None:
        along = curve_parameter(self.learner.spec(), self.along.currentData())
        self._values_label.setText("Percent" if along in CONDITIONS else "Values")
        self.values.setText(values_text(curve_values(self.learner.spec(), along)))
        self.values.setCursorPosition(0)
        self._form.setRowVisible(self.spoiled, along in (NOISE, MISSING))

    def _asked(self, experiment: Experiment) -> tuple[str, tuple[Value, ...]]:
        name = self.along.currentData()
        return name, read_values(curve_parameter(experiment.learner, name), self.values.text())

    def _timing(self, experiment: Experiment) -> Callable[[Dataset, int], float]:
        return partial(curve_seconds, experiment, *self._asked(experiment))

    def _start(self, experiment: Experiment) -> None:
        spoiled = list(Spoiled)[self.spoiled.currentIndex()]
        self.lane.start(partial(error_curve, experiment, *self._asked(experiment), spoiled=spoiled), self._keep)

    def _keep(self, curve: ErrorCurve) -> None:
        """As plain tuples, which are part of the project's format."""
        points = tuple(map(tuple, curve.points))
        self._session.keep(_KEPT_AS, (curve.experiment, curve.along.name, str(curve.spoiled), points, curve.is_number))
        self._show(curve)

    def _restore(self) -> None:
        if kept := self._session.kept.get(_KEPT_AS):
            job, name, spoiled, points, is_number = kept
            along, points = curve_parameter(job.learner, name), tuple(CurvePoint(*point) for point in points)
            self._show(ErrorCurve(job, along, Spoiled(spoiled), points, is_number))
        else:
            self.curve = None
            self.pages.setCurrentIndex(0)

    def _follow_table(self) -> None:
        if self._listed_for_number != self._is_number:
            self._listed_for_number = self._is_number
            self._list_choices()
        self._offer_training()

    def _offer_training(self) -> None:
        """A run of an earlier table could show rows that are now held back."""
        if self.curve and (prepared := self._session.prepared):
            job, work = self.curve.experiment, prepared.work
            is_current = job.data is work.source and job.steps == work.steps
            is_current = is_current and np.array_equal(job.hidden_rows, prepared.held_rows)
            self.train_button.setEnabled(is_current)
            self.train_button.setToolTip(plain_tip(_TRAIN_TIP if is_current else _OUTDATED_TIP))

    def _show(self, curve: ErrorCurve) -> None:
        self.curve, write = curve, partial(error_text, is_number=curve.is_number)
        fields = [
            Field(curve.along.label, curve.points.index, lambda place: curve.value_text(curve.points[place].value)),
            Field("Training", lambda point: point.training_error, write, "The error on the rows that it learned from."),
            Field("Validation", lambda point: point.validation_error, write, "The error on rows that it did not see."),
        ]
        self.table.show_table(fields, curve.points)
        self.title.setText(curve_title(curve))
        self.note.setText(curve_note(curve))
        self.train_button.setVisible(curve.follows_setting)
        self._offer_training()
        self.pages.setCurrentIndex(1)
        self.table.choose(curve.best if curve.follows_setting else None)
        self._draw()

    def _draw(self) -> None:
        if self.curve:
            self.chart.show_chart(error_chart(self.curve, self.table.current))

    def _choose_nearest(self, place: QPointF) -> None:
        if self.curve and (found := self.chart.data_at(place)):
            distances = [abs(x - found[1]) for x in places_of(self.curve)]
            self.table.choose(self.curve.points[distances.index(min(distances))])

    def _train(self) -> None:
        assert self.curve
        self.lane.start(partial(run, self.curve.picked(self.table.current or self.curve.best)), self._open)

    def _open(self, result: Result) -> None:
        self._session.add_run(result)
        self._session.run_wanted_in_sight.emit()
