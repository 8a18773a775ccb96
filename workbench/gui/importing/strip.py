"""One quiet line that says how the table was read."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.wording import counted
from workbench.gui.importing.notes import NotesView
from workbench.gui.widgets.basics import ElidedLabel, button, column, row

if TYPE_CHECKING:
    from workbench.engine.data.dataset import Dataset


class NotesStrip(QWidget):
    change_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._notes: tuple[str, ...] = ()
        self.summary, self.notes = ElidedLabel(look="muted"), NotesView()
        self.more = button("", self._show_notes, look="link")
        self.more.setCheckable(True)
        self.change = button("Change…", self.change_wanted.emit, look="link", tip="Read the file another way")
        column(row((self.summary, 1), self.more, self.change), self.notes, on=self, spacing=2)
        self.show_table(None)

    def show_table(self, data: "Dataset | None") -> None:
        """`data` is the table as it was loaded."""
        self.setHidden(data is None)
        if data is not None:
            from workbench.engine.data.reading.description import leading_note, reading_text

            self.summary.setText(" · ".join(filter(None, (reading_text(data), leading_note(data)))))
        self._notes = () if data is None else data.notes
        self.notes.show_notes(self._notes)
        self.more.setVisible(bool(self._notes))
        self._show_notes()

    def _show_notes(self) -> None:
        is_open = self.more.isChecked() and bool(self._notes)
        self.notes.setVisible(is_open)
        self.more.setText("Hide notes" if is_open else counted(len(self._notes), "note"))
