"""Choosing a learner and a test, training, and looking at the runs."""

from PySide6.QtWidgets import QWidget

from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import Experiment
from workbench.gui.classify.learner_panel import LearnerPanel
from workbench.gui.classify.method_panel import MethodPanel
from workbench.gui.classify.result_view import ResultView
from workbench.gui.classify.run_list import RunList
from workbench.gui.session import Session
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import SPACING, STRETCH, add_action, button, card, column, scrolled, splitter
from workbench.gui.widgets.progress import Progress


class ClassifyTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.learner, self.method = LearnerPanel(), MethodPanel()
        tip = "Build the model and test it (Ctrl+Enter)."
        self.train_button = button("Train", self.train, look="primary", tip=tip, icon_name="play")
        self.progress, self.runs = Progress(session.training), RunList(session)
        self.banner, self.result = Banner(), ResultView(session)

        settings = scrolled(column(self.learner, self.method, STRETCH, spacing=14))
        side, main = QWidget(), QWidget()
        column(card(settings, self.train_button, self.progress), (self.runs, 1), on=side)
        column(self.banner, (self.result, 1), on=main)
        column(splitter((side, 0), (main, 1)), on=self).setContentsMargins(0, SPACING, 0, 0)

        add_action(self, "Train", self.train, "Ctrl+Return", "Ctrl+Enter")
        add_action(self, "Stop", session.training.stop, "Ctrl+.")
        self.learner.resized.connect(settings.updateGeometry)
        self.runs.settings_wanted.connect(self._take_settings)
        session.training.refused.connect(self.banner.show_error)
        session.data_changed.connect(self.banner.hide)

    def train(self) -> None:
        assert self._session.data is not None
        self.banner.hide()
        try:
            experiment = self._session.experiment(self.learner.spec(), self.method.method(), self.method.seed())
        except InputError as error:
            self.banner.show_error(str(error))
        else:
            self._session.train(experiment)

    def _take_settings(self, experiment: Experiment) -> None:
        self.learner.set_spec(experiment.learner)
        self.method.set_method(experiment.test, experiment.seed)
