"""Training and validation error against a setting, the number of rows, noise or missing values."""

from functools import partial

from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtWidgets import QWidget

from workbench.charts.error_curves import error_chart, places_of
from workbench.engine.evaluation.error_curves import (
    CONDITIONS,
    MISSING,
    NOISE,
    ErrorCurve,
    Spoiled,
    curve_parameter,
    curve_values,
    error_curve,
)
from workbench.engine.evaluation.experiment import Experiment, run
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.trying import read_values, values_text
from workbench.engine.learners import LEARNERS
from workbench.gui.compare.trying_page import TryingPage, fill, values_editor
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
from workbench.reports.tuning import curve_headings, curve_note, curve_title, error_text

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
        self.chart, self.table = ChartView("Error curve"), RecordTable("Errors", [Field("", str)] * 3)
        tip = "Make a run of the chosen point, and open it in Classify."
        self.train_button = button("Train with this setting", self._train, tip=tip)
        figures = row((self.chart, 3), (self.table, 2), spacing=16)
        self.pages.addWidget(card(self.title, (figures, 1), row((self.note, 1), self.train_button)))

        self.learner.chooser.currentIndexChanged.connect(self._list_choices)
        self.along.currentIndexChanged.connect(self._offer_values)
        self.table.record_chosen.connect(self._draw)
        self.chart.clicked_at.connect(self._choose_nearest)
        session.data_changed.connect(self._forget)
        self._list_choices()

    def _list_choices(self) -> None:
        own, before = LEARNERS[self.learner.spec().name].parameters, self.along.currentData() or ""
        with QSignalBlocker(self.along):
            self.along.clear()
            for index, parameter in enumerate([*sorted(own, key=lambda p: not p.tried), *CONDITIONS]):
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

    def _start(self, experiment: Experiment) -> None:
        name, spoiled = self.along.currentData(), list(Spoiled)[self.spoiled.currentIndex()]
        values = read_values(curve_parameter(experiment.learner, name), self.values.text())
        self.lane.start(lambda context: error_curve(experiment, name, values, context, spoiled), self._show)

    def _forget(self) -> None:
        """The curve is that of another table, or of rows that are now hidden."""
        self.lane.stop()
        self.curve = None
        self.chart.show_chart(None)
        self.pages.setCurrentIndex(0)

    def _show(self, curve: ErrorCurve) -> None:
        self.curve, write = curve, partial(error_text, is_number=curve.is_number)
        along, training, validation = curve_headings(curve)
        fields = [
            Field(along, curve.points.index, lambda place: curve.value_text(curve.points[place].value)),
            Field(training, lambda point: point.training_error, write, "On the rows that the model learned from."),
            Field(validation, lambda point: point.validation_error, write, "On rows that the model did not see."),
        ]
        fill(self.table, fields, curve.points)
        self.title.setText(curve_title(curve))
        self.note.setText(curve_note(curve))
        self.train_button.setVisible(curve.follows_setting)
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
