"""Pictures of the table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.gui.session import Session
from workbench.gui.visualize.boundaries.page import BoundaryPage
from workbench.gui.visualize.overviews import BoxPage, CorrelationPage, MatrixPage
from workbench.gui.visualize.page import PlotPage
from workbench.gui.visualize.scatter_pages import ComponentsPage, ScatterPage
from workbench.gui.widgets.lazy_tabs import LazyTabs
from workbench.gui.widgets.pointed_chart import PointedChart

_PAGES: dict[str, Callable[[Session], QWidget]] = {
    "Scatter matrix": MatrixPage,
    "Scatter plot": ScatterPage,
    "Box plots": BoxPage,
    "Correlations": CorrelationPage,
    "Principal components": ComponentsPage,
    "Boundaries": BoundaryPage,
}


class VisualizeTab(LazyTabs[QWidget]):
    def __init__(self, session: Session) -> None:
        super().__init__("Plots", {title: partial(self._make, page, session) for title, page in _PAGES.items()})

    def _make(self, kind: Callable[[Session], QWidget], session: Session) -> QWidget:
        page = kind(session)
        if isinstance(page, PlotPage):
            page.pair_chosen.connect(self._open_pair)
        return page

    def _open_pair(self, across: int, up: int) -> None:
        scatter = self.page("Scatter plot")
        assert isinstance(scatter, ScatterPage)
        scatter.show_pair(across, up)
        by_keys = isinstance(focused := self.focusWidget(), PointedChart) and focused.hasFocus()
        self.setCurrentWidget(scatter)
        if by_keys:
            scatter.picture.setFocus()
