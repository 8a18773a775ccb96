"""The main window: the start screen, and then the tabs."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from workbench.engine.samples import SAMPLES
from workbench.gui.jobs import stop_jobs
from workbench.gui.menus import add_menus
from workbench.gui.preferences import preferences, remember_file
from workbench.gui.session import Session
from workbench.gui.start_screen import StartScreen
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import column
from workbench.gui.widgets.file_dialogs import ask_open
from workbench.gui.widgets.progress import Progress

if TYPE_CHECKING:
    from workbench.gui.workspace import Workspace

_FIRST_SIZE = QSize(1360, 860)
_TABLE_FILES = "Tables (*.csv *.tsv *.txt *.data *.json *.arff);;All files (*)"


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = Session(self)
        self.workspace: Workspace | None = None
        self.banner = Banner()
        self.progress = Progress(self.session.loading, stop_text="Cancel")
        self.start_screen = StartScreen()
        self.pages = QStackedWidget()
        self.pages.addWidget(self.start_screen)
        centre = QWidget()
        column(self.banner, self.progress, (self.pages, 1), on=centre).setContentsMargins(10, 4, 10, 10)
        self.setCentralWidget(centre)
        add_menus(self)

        self.start_screen.browse_requested.connect(self.browse)
        self.start_screen.file_chosen.connect(self.session.open)
        self.start_screen.sample_chosen.connect(self.session.open_sample)
        self.session.loading.refused.connect(self.banner.show_error)
        self.session.changing.refused.connect(self.banner.show_error)
        self.session.source_changed.connect(self._show_workspace)
        self.setAcceptDrops(True)
        self.setWindowTitle("Workbench")
        geometry = preferences().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(self.screen().availableSize().boundedTo(_FIRST_SIZE))

    def browse(self) -> None:
        if path := ask_open(self, "Open a table", _TABLE_FILES):
            self.session.open(path)

    def report_fault(self, fault: BaseException) -> None:
        self.banner.show_fault(fault)

    def _show_workspace(self) -> None:
        from workbench.gui.workspace import Workspace

        if self.workspace is None:
            self.workspace = Workspace(self.session)
            self.pages.addWidget(self.workspace)
        self.pages.setCurrentWidget(self.workspace)
        self.banner.hide()
        work = self.session.history.present
        self.setWindowTitle(f"{work.source.name} – Workbench")
        if work.path and all(work.path != sample.path for sample in SAMPLES):
            remember_file(work.path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.session.open(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences().setValue("geometry", self.saveGeometry())
        stop_jobs()
        super().closeEvent(event)
