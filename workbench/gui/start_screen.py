"""What shows before a table is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from workbench.engine.samples import SAMPLES, Sample
from workbench.gui.appearance import appearance, icon
from workbench.gui.preferences import recent_files
from workbench.gui.widgets.basics import STRETCH, ElidedLabel, button, card, column, label, literal, row, scrolled


class StartScreen(QWidget):
    browse_requested = Signal()
    folder_requested = Signal()
    paste_requested = Signal()
    file_chosen = Signal(Path)
    sample_chosen = Signal(Sample)
    page_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        logo = QLabel()
        logo.setPixmap(icon("workbench").pixmap(64, 64))
        pitch = label("Open a table, train a decision tree, and see why it decides as it does.", "muted", wrap=True)
        heading = row(logo, (column(label("Workbench", "figure"), pitch, spacing=2), 1), spacing=14)
        self.open_button = button("Open a table…", self.browse_requested.emit, look="primary", icon_name="open")
        tip = "Copy cells in a spreadsheet, with their headings, and paste them here."
        self.paste_button = button("Paste cells", self.paste_requested.emit, tip=tip, icon_name="copy")
        tip = "Text files or small pictures, with a subfolder for each class."
        self.folder_button = button("Open a folder…", self.folder_requested.emit, tip=tip, icon_name="open")
        for plain in (self.folder_button, self.paste_button):
            plain.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)
        hint = label("Or drop a file here: CSV, Excel, JSON, ARFF, Parquet, SQLite or a project", "muted", wrap=True)

        self.sample_buttons = {s.file: self._link(s.title, partial(self.sample_chosen.emit, s)) for s in SAMPLES}
        samples = QGridLayout()
        samples.setHorizontalSpacing(20)
        samples.setVerticalSpacing(10)
        for place, sample in enumerate(SAMPLES):
            entry = self._entry(self.sample_buttons[sample.file], label(sample.teaches, "muted", wrap=True))
            samples.addWidget(entry, *divmod(place, 2))
            samples.setColumnStretch(place % 2, 1)
        lists = row((card(self._heading("Try a sample"), samples, STRETCH, margin=16), 5), spacing=12)
        if recent := [self._recent_entry(path) for path in recent_files()]:
            lists.addWidget(card(self._heading("Recent files"), *recent, STRETCH, margin=16), 2)
        ways_in = column(row(self.open_button, self.folder_button, self.paste_button, STRETCH, spacing=12), hint)
        self.tutorial_button = self._link("Ten-minute tutorial", partial(self.page_wanted.emit, "tutorial"))
        self.weka_button = self._link("Coming from Weka", partial(self.page_wanted.emit, "from-weka"))
        guides = row(label("New here?", "muted"), self.tutorial_button, self.weka_button, STRETCH)
        self._sheet, self._most_letters = QWidget(), 170 if recent else 130
        column(heading, ways_in, guides, lists, on=self._sheet, spacing=20)
        column(scrolled(column(STRETCH, row(STRETCH, (self._sheet, 20), STRETCH), STRETCH, STRETCH)), on=self)
        appearance().changed.connect(self._limit_width)
        self._limit_width()

    def _limit_width(self) -> None:
        self._sheet.setMaximumWidth(self._most_letters * QFontMetrics(QApplication.font()).averageCharWidth())

    def _recent_entry(self, path: Path) -> QWidget:
        link = self._link(path.name, partial(self.file_chosen.emit, path))
        return self._entry(link, ElidedLabel(str(path.parent), "muted"))

    def _link(self, title: str, clicked: Callable[[], object]) -> QPushButton:
        metrics = self.fontMetrics()
        shown = metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, 36 * metrics.averageCharWidth())
        link = button(literal(shown), clicked, look="link")
        link.setCursor(Qt.CursorShape.PointingHandCursor)
        return link

    @staticmethod
    def _heading(text: str) -> QLabel:
        heading = label(text, "heading")
        heading.setIndent(5)
        return heading

    @staticmethod
    def _entry(link: QPushButton, remark: QLabel) -> QWidget:
        entry = QWidget()
        remark.setIndent(5)
        remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        column(row(link, STRETCH), (remark, 1), on=entry, spacing=0)
        return entry
