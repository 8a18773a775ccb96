"""What the Curves and Tune pages share: a learner, a way to test that spares the hidden rows, and a job to run."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.hiding import HiddenRows
from workbench.engine.evaluation.waiting import wait_advice
from workbench.gui.classify.learner_panel import LearnerPanel
from workbench.gui.classify.method_panel import MethodPanel
from workbench.gui.compare.forecast import Estimate, Forecast
from workbench.gui.jobs import Lane
from workbench.gui.session import Session
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import (
    SPACING,
    STRETCH,
    add_action,
    button,
    card,
    column,
    label,
    plain_tip,
    scrolled,
    splitter,
)
from workbench.gui.widgets.progress import Progress

_HELD = "Test rows are being held back, so this uses the same split as Classify and leaves them hidden."


def values_editor(name: str) -> QLineEdit:
    editor = QLineEdit(placeholderText="the usual values")
    editor.setAccessibleName(name)
    editor.setToolTip(plain_tip("Values with commas between them, or a span such as 1..15."))
    return editor


class TryingPage(QWidget):
    def __init__(self, session: Session, verb: str, settings: QWidget, empty: QWidget) -> None:
        super().__init__()
        self._session, self.lane = session, Lane(self)
        self.learner, self.method, self.banner = LearnerPanel(), MethodPanel(session), Banner()
        self.start_button = button(verb, self.start, look="primary", tip=f"{verb} (Ctrl+Enter).", icon_name="play")
        self.held_note = label(_HELD, "muted", wrap=True)
        self.pages, main = QStackedWidget(), QWidget()
        self.pages.addWidget(empty)
        self.forecast = Forecast(self._estimate)
        column(column(self.banner, self.forecast, spacing=0), (self.pages, 1), on=main, spacing=2)
        choices = scrolled(column(self.learner, settings, self.method, self.held_note, STRETCH, spacing=14))
        side = card((choices, 1), self.start_button, Progress(self.lane))
        column(splitter((side, 0), (main, 1)), on=self).setContentsMargins(0, SPACING, 0, 0)

        add_action(self, verb, self.start, "Ctrl+Return", "Ctrl+Enter")
        add_action(self, "Stop", self.lane.stop, "Ctrl+.")
        self.lane.refused.connect(self.banner.show_error)
        self.banner.remedy_wanted.connect(self.banner.hide)
        for banner in (self.banner, self.forecast):
            banner.remedy_wanted.connect(self.learner.apply)
        # Queued, so that a page first fills in its own settings for the new learner.
        for changed in (self.learner.changed, self.method.changed, session.data_changed):
            changed.connect(self.forecast.refresh, Qt.ConnectionType.QueuedConnection)
        session.data_changed.connect(self._follow_hidden_rows)
        session.project_opened.connect(self.lane.stop)
        self.learner.follow(session)
        self._follow_hidden_rows()

    def start(self) -> None:
        self.method.finish_typing()
        self._follow_hidden_rows()
        self.banner.hide()
        try:
            self._start(self._experiment())
        except InputError as error:
            self.banner.show_error(error)

    def _start(self, experiment: Experiment) -> None:
        raise NotImplementedError

    def _timing(self, experiment: Experiment) -> Callable[[Dataset, int], float]:
        """What works out the job's seconds, on a table and with so many threads."""
        raise NotImplementedError

    @property
    def _is_number(self) -> bool:
        data = self._session.data
        return data is not None and data.class_index is not None and not data.target.is_nominal

    def _experiment(self) -> Experiment:
        return self._session.experiment(self.learner.spec(), self.method.method(), self.method.seed())

    def _estimate(self) -> Estimate:
        experiment, table = self._experiment(), self._session.data
        assert table is not None
        seconds = self._timing(experiment)
        return lambda context: wait_advice(experiment.learner, seconds(table, context.threads), table)

    def _follow_hidden_rows(self) -> None:
        hidden = self._session.hidden_rows
        if isinstance(hidden, HiddenRows):
            self.method.set_method(hidden.test, hidden.seed)
        elif not self.method.isEnabled():
            self.method.chooser.setCurrentIndex(0)
        self.method.setEnabled(hidden is None)
        self.held_note.setVisible(hidden is not None)
