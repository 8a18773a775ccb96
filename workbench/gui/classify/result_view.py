"""The current run: its headline, and a tab for each page that suits it."""

from functools import cached_property, partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QToolButton, QWidget

from workbench.engine.evaluation.result import Result
from workbench.engine.first_use import COMPILING_NOTE, is_compiling
from workbench.gui.appearance import appearance, icon
from workbench.gui.classify.curves_page import CurvesPage
from workbench.gui.classify.final_score import FinalScore
from workbench.gui.classify.headline import Headline
from workbench.gui.classify.overview import OverviewPage
from workbench.gui.classify.page import ResultPage
from workbench.gui.classify.positive import first_positive
from workbench.gui.classify.predictions_page import PredictionsPage
from workbench.gui.classify.run_actions import RunActions
from workbench.gui.classify.text_page import TextPage
from workbench.gui.models.page import ModelPage
from workbench.gui.rules.page import RulesPage
from workbench.gui.session import Run, Session
from workbench.gui.tree.page import TreePage
from workbench.gui.widgets.basics import SPACING, column, empty_state, row
from workbench.gui.widgets.lazy_tabs import LazyTabs

PAGES: tuple[type[ResultPage], ...] = (
    OverviewPage,
    TreePage,
    RulesPage,
    ModelPage,
    CurvesPage,
    PredictionsPage,
    TextPage,
)
_PAGES_AFTER_MS, _WATCH_MS = 100, 1000
_EMPTY, _RUN, _TRAINING, _COMPILING = range(4)


class ResultView(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._final_score = FinalScore(session, self)
        self.pages = {page.title: page for page in PAGES}
        self.headline, self.run_actions = Headline(), RunActions(session)
        self.enlarge_action = QAction(icon("expand"), "Enlarge", self)
        self.enlarge_button, self._corner = QToolButton(), QWidget()
        self.enlarge_action.setCheckable(True)
        self.enlarge_action.setShortcut("F9")
        self.enlarge_action.setToolTip("Give this page the whole window, or go back (F9)")
        self.enlarge_action.toggled.connect(self.headline.setHidden)
        self.enlarge_button.setDefaultAction(self.enlarge_action)
        row(self.run_actions, self.enlarge_button, on=self._corner, spacing=0)
        self._run: Run | None = None
        # By title: the run that each page showed last.
        self._held: dict[str, Run] = {}
        # The chosen tested row and positive class, and what each page was last told.
        self.positive = 0
        self._shown_positives: dict[ResultPage, int] = {}
        self.place: int | None = None
        self._shown: dict[ResultPage, Result] = {}
        self._shown_places: dict[ResultPage, int | None] = {}
        filled = QWidget()
        self._filling = column(self.headline, on=filled, spacing=2)
        self.addWidget(empty_state("No runs yet", "Press Train to build a model and see how well it predicts."))
        self.addWidget(filled)
        self.addWidget(empty_state("Training…", "The result will appear here."))
        self.addWidget(empty_state("Training…", COMPILING_NOTE))
        self._watching = QTimer(self, interval=_WATCH_MS)
        self._watching.timeout.connect(self._choose_face)
        session.training.busy_changed.connect(self._choose_face)
        session.current_run_changed.connect(self._show_run)
        for changed in (session.runs_changed, session.current_run_changed):
            changed.connect(self._let_go_of_deleted_runs)
        self.headline.final_score_wanted.connect(self._final_score.train)
        self.headline.threshold_wanted.connect(partial(self.open_page, CurvesPage.title))
        self._final_score.rows_used.connect(self._show_headline)
        appearance().changed.connect(self._leave_room_for_tabs, Qt.ConnectionType.QueuedConnection)
        QTimer.singleShot(_PAGES_AFTER_MS, self, lambda: self.tabs)
        self._show_run()

    @cached_property
    def tabs(self) -> LazyTabs[ResultPage]:
        """Built a moment after the rest, as both together would hold up the window."""
        tabs = LazyTabs[ResultPage]("Pages of the run", {page.title: partial(self._build, page) for page in PAGES})
        tabs.setCornerWidget(self._corner)
        # Else the largest page, even out of sight, would push the window off a small screen.
        tabs.setMinimumSize(480, 240)
        tabs.currentChanged.connect(self._fill_page)
        self._filling.addWidget(tabs, 1)
        return tabs

    def open_page(self, title: str, target: object = None) -> None:
        page = self.tabs.open(title)
        if target is not None:
            page.show_target(target)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._leave_room_for_tabs()

    def _leave_room_for_tabs(self) -> None:
        if self._run is None:
            return
        taken = self.tabs.tabBar().sizeHint().width() + self.enlarge_button.sizeHint().width()
        self.run_actions.fit(self.width() - taken - SPACING)

    def _build(self, kind: type[ResultPage]) -> ResultPage:
        page = kind()
        page.setContentsMargins(0, SPACING, 0, 0)
        page.session = self._session
        page.page_wanted.connect(self.open_page)
        page.place_chosen.connect(partial(self._choose_place, page))
        page.positive_chosen.connect(self._choose_positive)
        return page

    def _choose_face(self) -> None:
        if self._session.training.busy and not self._session.current_run:
            self.setCurrentIndex(_COMPILING if is_compiling() else _TRAINING)
            self._watching.start()
        else:
            self.setCurrentIndex(_RUN if self._session.current_run else _EMPTY)
            self._watching.stop()

    def _show_headline(self) -> None:
        if run := self._session.current_run:
            self.headline.show_result(run.result, self._final_score.is_touched(run.result.experiment))

    def _choose_positive(self, positive: int) -> None:
        self.positive = positive
        self._fill_page()

    def _choose_place(self, page: ResultPage, place: int | None) -> None:
        self.place = self._shown_places[page] = place

    def _show_run(self) -> None:
        run = self._session.current_run
        self._choose_face()
        self.place = None
        self._shown.clear()
        self._shown_places.clear()
        self._shown_positives.clear()
        is_new, self._run = run is not self._run, run
        if is_new:
            # A new run's headline must be seen, with its cautions.
            self.enlarge_action.setChecked(False)
        if run is None:
            return
        if is_new:
            self.positive = first_positive(run.result)
        self._show_headline()
        current = self.tabs.currentWidget()
        if not (isinstance(current, ResultPage) and current.suits(run.result)):
            self.tabs.setCurrentIndex(0)
        for index, page in enumerate(self.pages.values()):
            self.tabs.setTabVisible(index, page.suits(run.result))
        self._leave_room_for_tabs()
        self._fill_page()

    def _let_go_of_deleted_runs(self) -> None:
        for title, run in list(self._held.items()):
            if run is not self._run and run not in self._session.runs:
                del self._held[title]
                self.tabs.discard(title)

    def _fill_page(self) -> None:
        run, page = self._session.current_run, self.tabs.currentWidget()
        if not (run and isinstance(page, ResultPage)):
            return
        if self._shown.get(page) is not run.result:
            self._shown[page], self._held[page.title] = run.result, run
            page.show_result(run.result)
        if run.result.classes and self._shown_positives.get(page) != self.positive:
            self._shown_positives[page] = self.positive
            page.show_positive(self.positive)
        if self._shown_places.get(page) != self.place:
            self._shown_places[page] = self.place
            page.show_place(self.place)
