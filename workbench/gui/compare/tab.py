"""Which learner, and which settings."""

from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.gui.compare.curves_page import CurvesPage
from workbench.gui.compare.leaderboard_page import LeaderboardPage
from workbench.gui.compare.tune_page import TunePage
from workbench.gui.session import Session
from workbench.gui.widgets.basics import column

# Each is built when it is first opened.
_LATER_PAGES = {"Curves": CurvesPage, "Tune": TunePage}


class CompareTab(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.leaderboard = LeaderboardPage(session)
        self.addTab(self.leaderboard, "Leaderboard")
        self._session = session
        for title in _LATER_PAGES:
            self.addTab(QWidget(), title)
        self.currentChanged.connect(self._build_page)

    def _build_page(self, index: int) -> None:
        holder = self.currentWidget()
        if holder.layout() is None:
            column(_LATER_PAGES[self.tabText(index)](self._session), on=holder)
