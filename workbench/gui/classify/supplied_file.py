"""The test file, and how it matched the training table."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.context import Context
from workbench.engine.errors import InputError
from workbench.engine.evaluation.methods import SuppliedTest
from workbench.engine.wording import counted, shortened
from workbench.gui.importing import FILE_FILTERS
from workbench.gui.jobs import Lane
from workbench.gui.session import Session
from workbench.gui.widgets.basics import button, column, label, literal, plain_tip
from workbench.gui.widgets.file_dialogs import ask_open
from workbench.gui.widgets.progress import Progress

_MOST_NOTES = 3


class SuppliedFile(QWidget):
    """It is matched again after each change to the table, since the steps decide which columns it needs."""

    # Reading has ended, well or badly.
    read = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._path: Path | None = None
        self._outcome: SuppliedTest | InputError = InputError("Choose the file to test on.")
        self.reading, self.about = Lane(self), label(look="muted", wrap=True)
        self.button = button("Choose a file…", self._ask)
        column(self.button, Progress(self.reading, "Cancel"), self.about, on=self, spacing=4)
        self.about.hide()
        self.reading.refused.connect(self._show)
        session.data_changed.connect(self._match)

    def method(self) -> SuppliedTest:
        if isinstance(self._outcome, InputError):
            raise InputError(str(self._outcome))
        return self._outcome

    def set_method(self, method: SuppliedTest) -> None:
        self.open(Path(method.table.source.path))

    def set_in_use(self, in_use: bool) -> None:
        self.setVisible(in_use)
        self._match()

    def open(self, path: Path) -> None:
        self._path = path
        self.button.setText(literal(shortened(path.name, 26)))
        self.button.setToolTip(plain_tip(f"{path}\nPress to choose another file."))
        self._match()

    def _ask(self) -> None:
        if path := ask_open(self, "Test file", FILE_FILTERS):
            self.open(path)

    def _match(self) -> None:
        path, source, steps = self._path, self._session.source, self._session.steps
        if self.isHidden() or path is None or source is None:
            return

        def match(context: Context) -> SuppliedTest:
            from workbench.engine.evaluation.supplied import load_test

            return load_test(path, source, filters=steps, context=context)

        self._outcome = InputError(f"{path.name} has not been read. Choose it again.")
        self.about.hide()
        self.reading.start(match, self._show)

    def _show(self, outcome: SuppliedTest | InputError) -> None:
        self._outcome = outcome
        if isinstance(outcome, InputError):
            lines = [str(outcome)]
        else:
            rows = counted(len(outcome.table), "row")
            lines = [f"{rows}. The class and every column that is learned from were matched.", *outcome.table.notes]
        more = [f"{counted(len(lines) - _MOST_NOTES, 'more note')} on hover."] if len(lines) > _MOST_NOTES else []
        self.about.setText("\n".join([*lines[:_MOST_NOTES], *more]))
        self.about.setToolTip(plain_tip("\n".join(lines)))
        self.about.setProperty("look", "caution" if isinstance(outcome, InputError) else "muted")
        self.style().polish(self.about)
        self.about.show()
        self.read.emit()
