"""The current run: its headline, and a tab for each page that suits it."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from workbench.engine.evaluation.result import Result
from workbench.gui.classify.headline import Headline
from workbench.gui.classify.overview import OverviewPage
from workbench.gui.classify.page import ResultPage
from workbench.gui.classify.text_page import TextPage
from workbench.gui.models.page import ModelPage
from workbench.gui.session import Session
from workbench.gui.tree.page import TreePage
from workbench.gui.widgets.basics import SPACING, column, empty_state

PAGES: tuple[type[ResultPage], ...] = (
    OverviewPage,
    TreePage,
    ModelPage,
    TextPage,
)


class ResultView(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.headline, self.tabs = Headline(), QTabWidget()
        self.pages = {page.title: page() for page in PAGES}
        # The chosen tested row, and what each page was last told.
        self.place: int | None = None
        self._shown: dict[ResultPage, Result] = {}
        self._shown_places: dict[ResultPage, int | None] = {}
        for title, page in self.pages.items():
            page.setContentsMargins(0, SPACING, 0, 0)
            page.session = session
            page.page_wanted.connect(self.open_page)
            page.target_wanted.connect(self.open_page)
            page.place_chosen.connect(partial(self._choose_place, page))
            self.tabs.addTab(page, title)
        filled = QWidget()
        column(self.headline, (self.tabs, 1), on=filled, spacing=2)
        self.addWidget(empty_state("No runs yet", "Press Train to build a model and see how well it predicts."))
        self.addWidget(filled)
        self.tabs.currentChanged.connect(self._fill_page)
        session.current_run_changed.connect(self._show_run)

    def open_page(self, title: str, target: object = None) -> None:
        self.tabs.setCurrentWidget(self.pages[title])
        if target is not None:
            self.pages[title].show_target(target)

    def _choose_place(self, page: ResultPage, place: int | None) -> None:
        self.place = self._shown_places[page] = place

    def _show_run(self) -> None:
        run = self._session.current_run
        self.setCurrentIndex(run is not None)
        self.place = None
        self._shown.clear()
        self._shown_places.clear()
        if run is None:
            return
        self.headline.show_result(run.result)
        current = self.tabs.currentWidget()
        if not (isinstance(current, ResultPage) and current.suits(run.result)):
            self.tabs.setCurrentIndex(0)
        for index, page in enumerate(self.pages.values()):
            self.tabs.setTabVisible(index, page.suits(run.result))
        self._fill_page()

    def _fill_page(self) -> None:
        run, page = self._session.current_run, self.tabs.currentWidget()
        if not (run and isinstance(page, ResultPage)):
            return
        if self._shown.get(page) is not run.result:
            self._shown[page] = run.result
            page.show_result(run.result)
        if self._shown_places.get(page) != self.place:
            self._shown_places[page] = self.place
            page.show_place(self.place)
