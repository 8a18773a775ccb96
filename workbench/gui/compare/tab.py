"""Which learner, and which settings."""

from PySide6.QtWidgets import QTabWidget

from workbench.gui.compare.leaderboard_page import LeaderboardPage
from workbench.gui.session import Session


class CompareTab(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.leaderboard = LeaderboardPage(session)
        self.addTab(self.leaderboard, "Leaderboard")
