"""Pictures of the table."""

from PySide6.QtWidgets import QTabWidget

from workbench.gui.session import Session
from workbench.gui.visualize.boundaries.page import BoundaryPage
from workbench.gui.visualize.overviews import BoxPage, CorrelationPage, MatrixPage
from workbench.gui.visualize.scatter_pages import ComponentsPage, ScatterPage


class VisualizeTab(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.matrix, self.scatter, self.boxes = MatrixPage(session), ScatterPage(session), BoxPage(session)
        self.correlations, self.components = CorrelationPage(session), ComponentsPage(session)
        self.boundaries = BoundaryPage(session)
        for page in (self.matrix, self.scatter, self.boxes, self.correlations, self.components):
            self.addTab(page, page.picture.accessibleName())
            page.pair_chosen.connect(self._open_pair)
        self.addTab(self.boundaries, "Boundaries")
        self.setAccessibleName("Plots")

    def _open_pair(self, across: int, up: int) -> None:
        self.scatter.show_pair(across, up)
        self.setCurrentWidget(self.scatter)
