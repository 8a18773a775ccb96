"""What shows before a table is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from workbench.engine.samples import SAMPLES
from workbench.gui.appearance import icon
from workbench.gui.preferences import recent_files
from workbench.gui.widgets.basics import STRETCH, ElidedLabel, button, card, column, label, literal, row, scrolled


class StartScreen(QWidget):
    browse_requested = Signal()
    file_chosen = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        logo = QLabel()
        logo.setPixmap(icon("workbench").pixmap(64, 64))
        pitch = label("Open a table, train a decision tree, and see why it decides as it does.", "muted", wrap=True)
        heading = row(logo, (column(label("Workbench", "figure"), pitch, spacing=2), 1), spacing=14)
        self.open_button = button("Open a table…", self.browse_requested.emit, look="primary", icon_name="open")
        hint = label("or drop a CSV, JSON or ARFF file on this window", "muted", wrap=True)

        self.sample_buttons = {sample.file: self._link(sample.title, sample.path) for sample in SAMPLES}
        samples = [self._entry(self.sample_buttons[s.file], label(s.teaches, "muted", wrap=True)) for s in SAMPLES]
        recent = [self._entry(self._link(p.name, p), ElidedLabel(str(p.parent), "muted")) for p in recent_files()]
        lists = row(
            (card(label("Try a sample", "heading"), *samples, STRETCH, margin=16), 3),
            (card(label("Recent files", "heading"), *(recent or [label("None yet.", "muted")]), STRETCH, margin=16), 2),
            spacing=12,
        )
        sheet = QWidget()
        column(heading, row(self.open_button, (hint, 1), spacing=12), lists, on=sheet, spacing=22)
        sheet.setMaximumWidth(130 * self.fontMetrics().averageCharWidth())
        column(scrolled(column(STRETCH, row(STRETCH, (sheet, 8), STRETCH), STRETCH, STRETCH)), on=self)

    def _link(self, title: str, path: Path) -> QPushButton:
        shown = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, 260)
        link = button(literal(shown), partial(self.file_chosen.emit, path), look="link")
        link.setCursor(Qt.CursorShape.PointingHandCursor)
        return link

    @staticmethod
    def _entry(link: QPushButton, remark: QLabel) -> QWidget:
        entry = QWidget()
        remark.setIndent(5)
        column(row(link, STRETCH), remark, on=entry, spacing=0)
        return entry
