"""Searching for a learner's settings, with a score from rows that the search never saw."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from workbench.engine.catalogue import Spec, Value
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import Experiment, run
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import Scores
from workbench.engine.evaluation.trying import read_values, setting_text, values_text
from workbench.engine.evaluation.tuning import (
    BUDGET,
    INNER_FOLDS,
    Trial,
    Tuning,
    suited_parameters,
    usual_values,
    usually_tuned,
)
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import number_text, percent_text
from workbench.gui.compare.trying_page import TryingPage, values_editor
from workbench.gui.scoring.actions import save_run_model
from workbench.gui.session import Run, Session
from workbench.gui.widgets.basics import ElidedLabel, button, card, column, empty_state, label, literal, plain_tip, row
from workbench.gui.widgets.parameter_form import form_layout, make_editor
from workbench.gui.widgets.tables import Field, RecordTable
from workbench.reports.tuning import error_text, fold_choices, searched_ranges, tuning_sentences
from workbench.reports.verdicts import tested_rows_text, verdict

_ADVICE = "Tick the settings to search. The score comes from rows that the search never saw."
_INNER = "Quote the score at the top: the best of many inner errors flatters."


class SearchPanel(QWidget):
    """The parameters to search, their values, and the budget."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._offered: tuple[str, bool] | None = None
        self.ranges: dict[str, tuple[QCheckBox, QLineEdit]] = {}
        self.budget, self.folds = make_editor(BUDGET), make_editor(INNER_FOLDS)
        self._ranges_form, sizes = form_layout(), form_layout()
        for editor in (self.budget, self.folds):
            sizes.addRow(label(editor.widget.accessibleName(), buddy=editor.widget), editor.widget)
            editor.changed.connect(self.changed)
        column(label("Search", "heading"), self._ranges_form, sizes, on=self, spacing=6)

    def offer(self, spec: Spec, is_number: bool) -> None:
        if self._offered == (spec.name, is_number):
            return
        self._offered = spec.name, is_number
        self.ranges = {}
        while self._ranges_form.rowCount():
            self._ranges_form.removeRow(0)
        for parameter in suited_parameters(spec, is_number):
            tick, editor = QCheckBox(literal(parameter.label)), values_editor(f"Values of {parameter.label}")
            tick.setToolTip(plain_tip(parameter.help))
            tick.setChecked(parameter.name in usually_tuned(spec, is_number))
            editor.setText(values_text(usual_values(spec, parameter.name)))
            editor.setCursorPosition(0)
            self._ranges_form.addRow(tick)
            self._ranges_form.addRow(editor)
            # A flag has just its two values.
            if has_range := not isinstance(parameter.default, bool):
                tick.toggled.connect(editor.setVisible)
            editor.setVisible(has_range and tick.isChecked())
            tick.toggled.connect(self.changed)
            editor.editingFinished.connect(self.changed)
            self.ranges[parameter.name] = tick, editor

    def tuning(self, spec: Spec) -> Tuning:
        parameter, ticked = LEARNERS[spec.name].parameter, (r for r in self.ranges.items() if r[1][0].isChecked())
        ranges = {name: read_values(parameter(name), editor.text()) for name, (_, editor) in ticked}
        if self.ranges and not ranges:
            raise InputError("Tick at least one setting to search.")
        return Tuning(ranges, int(self.budget.value), int(self.folds.value))


def _trial_fields(result: Result) -> list[Field]:
    job, choices = result.experiment, fold_choices(result)

    def setting(name: str) -> Field:
        def value(trial: Trial) -> Value:
            return LEARNERS.settings(trial.learner)[name]

        parameter = LEARNERS[job.learner.name].parameter(name)
        return Field(parameter.label, value, partial(setting_text, parameter), parameter.help)

    inner = f"Inner {'error' if result.classes else 'RMSE'}"
    tip = "How many folds chose this setting, each from its own training rows."
    return [
        Field("Rank", lambda trial: result.pipeline.trials.index(trial) + 1),
        *map(setting, searched_ranges(result)),
        Field(inner, lambda trial: trial.error, partial(error_text, is_number=not result.classes), _INNER),
        *([Field("Chosen by folds", lambda t: choices[t.learner], lambda n: str(n or ""), tip)] if choices else []),
    ]


def _score_texts(result: Result) -> tuple[str, str]:
    scores, rows = result.scores, tested_rows_text(result)
    if isinstance(scores, Scores):
        low, high = map(percent_text, scores.accuracy_interval)
        baseline = percent_text(scores.baseline_accuracy)
        return f"{percent_text(scores.accuracy)} accuracy", f"{low} to {high}, from {rows}. Guessing gets {baseline}."
    return f"RMSE {number_text(scores.rmse, 4)}", f"From {rows}. Guessing gets {number_text(scores.baseline_rmse, 4)}."


class TunePage(TryingPage):
    """Shows the current run if it was tuned, or else the last one that was."""

    def __init__(self, session: Session) -> None:
        search = SearchPanel()
        super().__init__(session, "Tune", search, empty_state("Which settings are best?", _ADVICE))
        self.search = search
        self.run: Run | None = None
        self._shown: Result | None = None
        self.title, self.score = ElidedLabel(look="heading"), label(look="figure")
        self.basis, self.choice = label(look="muted", wrap=True), label(wrap=True)
        self.caution = label(look="caution", wrap=True)
        self.table = RecordTable("Settings tried", [Field("Rank", str)], wide=None)
        self.table.setProperty("look", "rows")
        self.save_button = button("Save model…", self._save)
        self.open_button = button("Open in Classify", self._open)
        score = row((self.score, 1), self.save_button, self.open_button)
        self.pages.addWidget(
            card(
                self.title,
                score,
                self.basis,
                self.choice,
                self.caution,
                (self.table, 1),
                label(_INNER, "muted", wrap=True),
            )
        )

        for changed in (self.learner.chooser.currentIndexChanged, session.data_changed):
            changed.connect(self._offer_ranges)
        search.changed.connect(self.forecast.refresh)
        for changed in (session.runs_changed, session.current_run_changed):
            changed.connect(self._show)
        self._offer_ranges()
        self._show()

    def _offer_ranges(self) -> None:
        self.search.offer(self.learner.spec(), self._is_number)

    def _tuned(self, experiment: Experiment) -> Experiment:
        return replace(experiment, tuning=self.search.tuning(experiment.learner))

    def _timing(self, experiment: Experiment) -> Callable[[Dataset, int], float]:
        return self._tuned(experiment).estimated_seconds

    def _start(self, experiment: Experiment) -> None:
        for editor in (self.search.budget, self.search.folds):
            editor.widget.interpretText()
        self.lane.start(partial(run, self._tuned(experiment)), self._session.add_run)

    def _show(self) -> None:
        runs = [self._session.current_run, *reversed(self._session.runs)]
        self.run = next((r for r in runs if r in self._session.runs and r and r.result.experiment.tuning), None)
        self.pages.setCurrentIndex(bool(self.run))
        result = self.run.result if self.run else None
        if result and result is not self._shown:
            job, (score, basis) = result.experiment, _score_texts(result)
            self.title.setText(f"{LEARNERS[job.learner.name].short_title}, tuned on {job.data.name}, {job.test.title}")
            self.score.setText(score)
            self.basis.setText(basis)
            self.choice.setText(" ".join(tuning_sentences(result)))
            self.caution.setText(verdict(result))
            self.caution.setVisible(bool(self.caution.text()))
            self.table.show_table(_trial_fields(result), result.pipeline.trials)
            self.table.choose(result.pipeline.trials[0])
        self._shown = result

    def _save(self) -> None:
        assert self.run
        save_run_model(self, self.run.result)

    def _open(self) -> None:
        self._session.show_run(self.run)
        self._session.run_wanted_in_sight.emit()
