"""Which learner, and which settings."""

from PySide6.QtWidgets import QTabWidget

from workbench.gui.compare.curves_page import CurvesPage
from workbench.gui.compare.leaderboard_page import LeaderboardPage
from workbench.gui.compare.tune_page import TunePage
from workbench.gui.session import Session


class CompareTab(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.leaderboard = LeaderboardPage(session)
        self.addTab(self.leaderboard, "Leaderboard")
        self.curves, self.tune = CurvesPage(session), TunePage(session)
        self.addTab(self.curves, "Curves")
        self.addTab(self.tune, "Tune")
