"""Choosing a learner and a test, training, and looking at the runs."""

from contextlib import suppress
from functools import partial
from weakref import ref

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.engine.errors import InputError, Remedy
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.hiding import HiddenRows
from workbench.engine.evaluation.methods import SuppliedTest, ThreeWaySplit
from workbench.engine.evaluation.result import Result
from workbench.gui.classify.advice import Advice, learner_advice, table_advice
from workbench.gui.classify.learner_panel import LearnerPanel
from workbench.gui.classify.method_panel import MethodPanel
from workbench.gui.classify.result_view import ResultView
from workbench.gui.classify.run_list import RunList
from workbench.gui.jobs import Lane
from workbench.gui.preparing import Prepared
from workbench.gui.session import Session
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import SPACING, STRETCH, add_action, button, card, column, scrolled, splitter
from workbench.gui.widgets.progress import Progress


class ClassifyTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._advising = session, Lane(self)
        self._checking = Lane(self)
        self._checked: ref[Prepared] | None = None
        self._train_awaits_file = False
        self.learner, self.method = LearnerPanel(), MethodPanel(session)
        tip = "Build the model and test it (Ctrl+Enter)."
        self.train_button = button("Train", self.train, look="primary", tip=tip, icon_name="play")
        self.progress, self.runs = Progress(session.training), RunList(session)
        self.banner, self.table_banner, self.result = Banner(), Banner(), ResultView(session)

        settings = scrolled(column(self.learner, self.method, STRETCH, spacing=14))
        side, main = QWidget(), QWidget()
        column(card(settings, self.train_button, self.progress), (self.runs, 1), on=side)
        column(self.banner, self.table_banner, (self.result, 1), on=main)
        column(splitter((side, 0), (main, 1)), on=self).setContentsMargins(0, SPACING, 0, 0)
        add_action(self, "Train", self.train, "Ctrl+Return", "Ctrl+Enter")
        add_action(self, "Stop", session.training.stop, "Ctrl+.")
        self.learner.follow(session)
        self._take_learner_of_run()
        self._take_hidden_rows()

        for changed in (self.learner.changed, self.method.changed, session.data_changed):
            changed.connect(self._advise)
        for changed in (self.method.changed, session.current_run_changed, session.source_changed):
            changed.connect(self._hold_back)
        self.method.file.read.connect(self._file_read)
        self.runs.settings_wanted.connect(self._take_settings)
        self.banner.remedy_wanted.connect(self._apply)
        session.training.refused.connect(self.banner.show_error)
        self.result.enlarge_action.toggled.connect(side.setHidden)
        session.data_changed.connect(self._check_table)
        session.run_wanted_in_sight.connect(self._take_learner_of_run)
        session.project_opened.connect(self._take_learner_of_run)
        session.project_opened.connect(self._take_hidden_rows)

    def train(self) -> None:
        self.method.finish_typing()
        self._advising.stop()
        self.banner.hide()
        is_matching = self.method.file.reading.busy or self._session.changing.busy
        self._train_awaits_file = self.method.kind is SuppliedTest and is_matching
        if not self._train_awaits_file:
            try:
                self._check_class()
                self._session.train(self._experiment())
            except InputError as error:
                self.banner.show_error(error)

    def _check_class(self) -> None:
        """Left to the training, this would first stop any that is still running."""
        table = self._session.data
        if table is not None and table.class_index is None and not self._session.changing.busy:
            raise InputError(f"{table.name} has no class. Choose what to predict with Class, at the top right.")

    def showEvent(self, event: QShowEvent) -> None:
        self._advise()
        self._check_table()

    def _experiment(self) -> Experiment:
        return self._session.experiment(self.learner.spec(), self.method.method(), self.method.seed())

    def _file_read(self) -> None:
        if self._train_awaits_file:
            self.train()
        else:
            self._advise()

    def _hold_back(self) -> None:
        """A run that awaits its final score comes first: it has already shown the rows that other settings hide."""
        run = self._session.current_run
        shown = run.result.experiment if run else None
        if shown and shown.awaits_final_score and shown.data is self._session.source:
            self._session.hold_back(HiddenRows(shown.test, shown.seed))
        elif self.method.kind is not ThreeWaySplit:
            self._session.hold_back(None)
        else:
            # While the shares do not add up, the same rows stay hidden.
            with suppress(InputError):
                self._session.hold_back(HiddenRows(self.method.method(), self.method.seed()))

    def _advise(self) -> None:
        self._advising.stop()
        self.banner.hide()
        if self.isVisible() and (table := self._session.data) is not None:
            # Train says what is wrong with the settings themselves.
            with suppress(InputError):
                advise = partial(learner_advice, self._experiment(), table)
                self._advising.start(advise, partial(self._show_advice, self.banner))

    def _check_table(self) -> None:
        prepared = self._session.prepared
        if self._checked and self._checked() is prepared:
            return
        self._checking.stop()
        self.table_banner.hide()
        if prepared and self.isVisible():
            self._checked = ref(prepared)
            advise = partial(table_advice, prepared.edited, prepared.data)
            self._checking.start(advise, partial(self._show_advice, self.table_banner))

    def _show_advice(self, banner: Banner, advice: Advice) -> None:
        message, remedy = advice
        banner.show_note(message)
        if remedy:
            banner.offer(remedy.label, partial(self._apply, remedy))

    def _apply(self, remedy: Remedy) -> None:
        self.banner.hide()
        if remedy.step:
            self.table_banner.hide()
        self.learner.apply(remedy)

    def _take_learner_of_run(self) -> None:
        """A run that comes from another tab or a project brings its learner, so that Train carries on from it."""
        run = self._session.current_run
        if run and run.result.experiment.data is self._session.source:
            self.learner.set_spec(run.result.pipeline.chosen or run.result.experiment.learner)

    def _take_hidden_rows(self) -> None:
        if isinstance(hidden := self._session.hidden_rows, HiddenRows):
            self.method.set_method(hidden.test, hidden.seed)
        elif self.method.kind is ThreeWaySplit:
            self.method.chooser.setCurrentIndex(0)

    def _take_settings(self, result: Result) -> None:
        self.learner.set_spec(result.pipeline.chosen or result.experiment.learner)
        self.method.set_method(result.experiment.test, result.experiment.seed)
