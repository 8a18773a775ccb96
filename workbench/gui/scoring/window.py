"""The window of one model. It needs no table to be open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from workbench.engine.context import Context
from workbench.engine.storage.models import SavedModel
from workbench.gui.dropping import local_file
from workbench.gui.jobs import Lane
from workbench.gui.scoring.about import AboutPage
from workbench.gui.scoring.case_page import CasePage
from workbench.gui.scoring.file_page import FilePage
from workbench.gui.scoring.saving import ask_and_save_model
from workbench.gui.widgets.basics import STRETCH, ElidedLabel, add_action, button, card, column, label, row
from workbench.gui.widgets.file_dialogs import SaveLane
from workbench.gui.widgets.lazy_tabs import LazyTabs
from workbench.gui.widgets.notices import Notices
from workbench.reports import scoring as words


class ScoringWindow(QWidget):
    def __init__(self, parent: QWidget, name: str, get_model: Callable[[Context], SavedModel]) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"Score with a model – {name}")
        notices, opening = Notices(), Lane(self)
        self.banner = notices.banner
        notices.follow(opening).stop_button.clicked.connect(self.close)
        self._layout = column(notices, STRETCH, on=self)
        self._layout.setContentsMargins(12, 12, 12, 12)
        self.resize(parent.size().boundedTo(self.screen().availableSize()) * 0.94)
        add_action(self, "Close", self.close, QKeySequence.StandardKey.Close)
        opening.refused.connect(self.banner.show_error)
        opening.start(get_model, self._show_model)

    def _show_model(self, model: SavedModel) -> None:
        save = partial(ask_and_save_model, self, model, model.table_name, model.learner.name)
        self.save_button = button("Save model…", save, icon_name="save")
        self.figure = label(words.testing_figure(model), "title")
        self.cautions = label(" ".join(words.model_cautions(model)), "caution", wrap=True)
        what = ElidedLabel(words.model_title(model), "title"), label(words.training_text(model), "muted", wrap=True)
        how_good = self.figure, label(words.testing_text(model), "muted", wrap=True)
        halves = ((column(*parts, STRETCH, spacing=2), 1) for parts in (what, how_good))
        self._layout.insertWidget(0, card(row(*halves, self.save_button, spacing=24), self.cautions, margin=12))
        self.cautions.setVisible(bool(self.cautions.text()))
        self.file_page = FilePage(model)
        pages: dict[str, Callable[[], QWidget]] = {
            "Score a file": lambda: self.file_page,
            "One case": partial(CasePage, model),
            "The model": partial(AboutPage, model),
        }
        self.tabs = LazyTabs[QWidget]("Ways to use the model", pages)
        self.tabs.setDocumentMode(True)
        # The pages take the place of the stretch.
        self._layout.takeAt(self._layout.count() - 1)
        self._layout.addWidget(self.tabs, 1)
        add_action(self, "Choose a file", self._choose_file, QKeySequence.StandardKey.Open)
        self.setAcceptDrops(True)

    def _choose_file(self) -> None:
        self.tabs.setCurrentWidget(self.file_page)
        self.file_page.choose_file()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := local_file(event.mimeData()):
            self.tabs.setCurrentWidget(self.file_page)
            self.file_page.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if any(lane.busy for lane in self.findChildren(SaveLane)):
            event.ignore()
            self.banner.show_note("A file is still being saved. Close this window when that is done.")
            return
        for lane in self.findChildren(Lane):
            lane.stop()
