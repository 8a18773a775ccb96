"""Which learner, and which settings."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.gui.compare.curves_page import CurvesPage
from workbench.gui.compare.leaderboard_page import LeaderboardPage
from workbench.gui.compare.tune_page import TunePage
from workbench.gui.session import Session
from workbench.gui.widgets.lazy_tabs import LazyTabs

_PAGES = {"Leaderboard": LeaderboardPage, "Curves": CurvesPage, "Tune": TunePage}


class CompareTab(LazyTabs[QWidget]):
    def __init__(self, session: Session) -> None:
        super().__init__("Ways to compare", {title: partial(page, session) for title, page in _PAGES.items()})
