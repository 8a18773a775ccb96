"""The main window: the start screen, and then the tabs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from workbench.engine.data.reading.options import AmbiguousFile, ReadOptions
from workbench.engine.errors import OUT_OF_MEMORY, InputError, is_out_of_memory
from workbench.engine.samples import SAMPLES
from workbench.engine.storage.endings import MODEL_ENDING, PROJECT_ENDING
from workbench.engine.wording import counted
from workbench.gui.dropping import local_file
from workbench.gui.importing import TABLE_PATTERNS
from workbench.gui.jobs import stop_jobs
from workbench.gui.menus import add_menus
from workbench.gui.preferences import preferences, remember_file
from workbench.gui.projects.keeper import ProjectKeeper
from workbench.gui.session import Session
from workbench.gui.start_screen import StartScreen
from workbench.gui.widgets.basics import at_any_size, column
from workbench.gui.widgets.file_dialogs import SaveLane, ask_folder, ask_open
from workbench.gui.widgets.notices import Notices

if TYPE_CHECKING:
    from workbench.gui.workspace import Workspace

_FIRST_SIZE = QSize(1360, 860)
_OPEN_FILTERS = (
    f"Tables, projects and models ({TABLE_PATTERNS} *{PROJECT_ENDING} *{MODEL_ENDING});;"
    f"Projects (*{PROJECT_ENDING});;All files (*)"
)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = Session(self)
        self.workspace: Workspace | None = None
        notices = Notices()
        self.banner = notices.banner
        self.project = ProjectKeeper(self)
        self.progress = notices.follow(self.session.loading)
        notices.follow(self.project.opening)
        notices.follow(self.session.changing)
        self.start_screen = StartScreen()
        self.pages = QStackedWidget()
        self.pages.addWidget(self.start_screen)
        centre = QWidget()
        column(self.project.recovery, notices, (self.pages, 1), on=centre).setContentsMargins(10, 4, 10, 10)
        self.setCentralWidget(at_any_size(centre))
        add_menus(self)
        self._closing = QTimer(self, singleShot=True)
        self._closing.timeout.connect(self.close)

        self.start_screen.browse_requested.connect(self.browse)
        self.start_screen.file_chosen.connect(self.open_path)
        self.start_screen.folder_requested.connect(self.browse_folders)
        self.start_screen.sample_chosen.connect(self.session.open_sample)
        self.start_screen.paste_requested.connect(self.paste_table)
        self.session.loading.refused.connect(self._answer_unread)
        self.session.changing.refused.connect(self.banner.show_error)
        self.session.change_asked.connect(self.banner.hide)
        self.session.source_changed.connect(self._show_workspace)
        self.session.steps_set_aside.connect(self._offer_steps_set_aside)
        self.setAcceptDrops(True)
        self.setWindowTitle("Workbench")
        geometry = preferences().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(self.screen().availableSize().boundedTo(_FIRST_SIZE))

    def open_path(self, path: Path) -> None:
        """Open a project, a model, a table or a folder."""
        if path.suffix.lower() == PROJECT_ENDING:
            self.project.open(path)
        elif path.suffix.lower() == MODEL_ENDING:
            from workbench.gui.scoring.actions import open_model

            open_model(self, path)
        else:
            self.session.open(path)

    def browse(self) -> None:
        if path := ask_open(self, "Open", _OPEN_FILTERS):
            self.open_path(path)

    def browse_folders(self) -> None:
        if path := ask_folder(self, "Open a folder of texts or pictures, with a subfolder for each class"):
            self.session.open(path)

    def paste_table(self) -> None:
        """Open the cells on the clipboard, or the file that was copied there."""
        copied = QApplication.clipboard().mimeData()
        if copied and (path := local_file(copied)):
            self.open_path(path)
        elif copied and len(copied.text().strip().splitlines()) > 1:
            self.session.open(copied.text())
        else:
            self.banner.show_error(
                "The clipboard holds no table. Copy some rows, with their headings, and paste again."
            )

    def change_reading(self) -> None:
        work = self.session.latest_work()
        if isinstance(work.origin, Path) and not work.origin.exists():
            self.banner.show_note(f"{work.origin} has moved or gone, so it cannot be read again. Your table is intact.")
        else:
            self._ask_how_to_read(work.origin, work.source.source.asked, self.session.read_again)

    def _answer_unread(self, error: InputError) -> None:
        origin, options = self.session.last_asked
        ask = partial(self._ask_how_to_read, origin, options, partial(self.session.open, origin))
        if isinstance(error, AmbiguousFile):
            self.banner.show_note(str(error))
            ask()
        else:
            self.banner.show_error(error)
        if isinstance(origin, str) or origin.exists():
            self.banner.offer("Import settings…", ask)

    def _ask_how_to_read(self, origin: Path | str, options: ReadOptions, read: Callable[[ReadOptions], None]) -> None:
        from workbench.gui.importing.dialog import ImportDialog

        dialog = ImportDialog(origin, options, self)
        dialog.chosen.connect(read)
        dialog.open()

    def save_table(self) -> None:
        from workbench.gui.table_saving import save_table

        save_table(self)

    def report_fault(self, fault: BaseException) -> None:
        if is_out_of_memory(fault):
            self.banner.show_error(OUT_OF_MEMORY)
        else:
            self.banner.show_fault(fault)

    def build_workspace(self) -> "Workspace":
        """Built once, and hidden until there is a table."""
        from workbench.gui.workspace import Workspace

        if self.workspace is None:
            self.workspace = Workspace(self.session)
            self.workspace.preprocess.notes.change_wanted.connect(self.change_reading)
            self.pages.addWidget(self.workspace)
        return self.workspace

    def _show_workspace(self) -> None:
        workspace = self.build_workspace()
        if self.pages.currentWidget() is not workspace:
            self.pages.setCurrentWidget(workspace)
            workspace.tabBar().setFocus()
        work = self.session.history.present
        # A table that came in a project was reached by no action.
        if work.action and isinstance(work.origin, Path) and all(work.origin != sample.path for sample in SAMPLES):
            remember_file(work.origin)
        self._say_what_is_left_behind()

    def _say_what_is_left_behind(self) -> None:
        history, training, notes = self.session.history, self.session.in_training, []
        if training and training.data is not history.present.source:
            notes.append(f"The training that had started on {training.data.name} goes on, and will be among the runs.")
        left = history.done[-2] if history.can_undo and not history.undone else None
        if left and left.steps and left.steps != history.present.steps:
            notes.append(f"Undo brings back {left.source.name} with its {counted(len(left.steps), 'step')}.")
            self.banner.show_note(" ".join(notes))
            self.banner.offer("Undo", self.session.undo)
        elif notes:
            self.banner.show_note(notes[0])

    def _offer_steps_set_aside(self) -> None:
        cause = self.banner.message.text() if self.banner.isVisible() else ""
        self.banner.show_note(f"{cause} The steps are set aside, so that the test rows stay out of sight.".strip())
        self.banner.offer("Undo", self.session.undo)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := local_file(event.mimeData()):
            self.open_path(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if saves := [lane for lane in self.findChildren(SaveLane) if lane.busy]:
            event.ignore()
            self._close_after(saves[0])
            return
        if self.isWindowModified():
            event.ignore()
            self.project.ask_first(self._close_unasked)
            return
        self.project.autosave.forget()
        preferences().setValue("geometry", self.saveGeometry())
        stop_jobs()
        super().closeEvent(event)

    def _close_unasked(self) -> None:
        self.setWindowModified(False)
        self.close()

    def _close_after(self, save: SaveLane) -> None:
        """A save that fails leaves the window open, so that the user hears of it and can try again."""
        self.banner.show_note("Workbench will close when the file has been saved.")
        save.busy_changed.connect(lambda: self._closing.start())
        save.refused.connect(self._closing.stop)
        save.refused.connect(self.banner.hide)
