"""The manual's window: contents or search results on the left, and a page on the right."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QListWidgetItem, QWidget

from workbench.engine.wording import counted
from workbench.gui.appearance import appearance, theme
from workbench.gui.manual.pages import CONTENTS, Place, place_of, search, title_of
from workbench.gui.manual.reader import Reader
from workbench.gui.widgets.basics import add_action, button, card, column, row, splitter

_Key = QKeySequence.StandardKey
_PLACE = Qt.ItemDataRole.UserRole
_FIRST_SIZE = QSize(1120, 820)


class ManualWindow(QWidget):
    """It has no parent, so that it can lie beside or behind the main window, and no dialog blocks it."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.reader = Reader(place)
        self.search_box = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search_box.setAccessibleName("Search the manual")
        self.entries = QListWidget()
        self.entries.setWordWrap(True)
        self.entries.setSpacing(1)
        self.entries.setAccessibleName("Contents")
        self.entries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.back_button = button("← Back", self.reader.go_back)
        self.forward_button = button("Forward →", self.reader.go_forward)
        side = card(row(self.back_button, self.forward_button), self.search_box, (self.entries, 1))
        column(splitter((side, 1), (card(self.reader, margin=4), 3)), on=self).setContentsMargins(10, 10, 10, 10)
        for key, act in (
            (_Key.Back, self.reader.go_back),
            (_Key.Forward, self.reader.go_forward),
            (_Key.Find, self._start_search),
            ("Ctrl+W", self.close),
            ("Esc", self._end_search_or_close),
        ):
            add_action(self, "", act, key)

        self.search_box.textChanged.connect(self._list_entries)
        self.search_box.returnPressed.connect(self._open_next_entry)
        self.entries.currentItemChanged.connect(self._open_entry)
        self.entries.itemClicked.connect(self._open_entry)
        self.reader.moved.connect(self._show_place)
        appearance().changed.connect(self._list_entries)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.9))
        self._list_entries()

    def open_at(self, place: Place) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        self.search_box.clear()
        self.reader.go_to(place)
        self.reader.setFocus()

    def _start_search(self) -> None:
        self.search_box.setFocus()
        self.search_box.selectAll()

    def _end_search_or_close(self) -> None:
        if self.search_box.text():
            self.search_box.clear()
        else:
            self.close()

    def _list_entries(self) -> None:
        words = self.search_box.text().split()
        self.reader.mark(words)
        self.entries.clear()
        if words:
            self._list_results(words)
        else:
            for group, names in CONTENTS.items():
                self._add_heading(group)
                for place in map(place_of, names):
                    self._add_entry(title_of(place.page), place)
        self._show_place()

    def _list_results(self, words: list[str]) -> None:
        found = search(words)
        self._add_heading(counted(len(found), "place") if found else "Not found")
        for section in found:
            title = title_of(section.place.page)
            self._add_entry(title if title == section.heading else f"{title} › {section.heading}", section.place)

    def _add_heading(self, text: str) -> None:
        heading, font = QListWidgetItem(text, self.entries), QApplication.font()
        font.setBold(True)
        heading.setFont(font)
        heading.setForeground(QColor(theme().muted))
        heading.setSizeHint(QSize(0, round(1.7 * QFontMetrics(font).height())))
        heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
        heading.setFlags(Qt.ItemFlag.NoItemFlags)

    def _add_entry(self, text: str, place: Place) -> None:
        QListWidgetItem(text, self.entries).setData(_PLACE, place)

    def _open_next_entry(self) -> None:
        if self.search_box.text().strip() and (results := self.entries.count() - 1):
            self.entries.setCurrentRow(max(self.entries.currentRow(), 0) % results + 1)

    def _open_entry(self, entry: QListWidgetItem | None) -> None:
        if entry and (place := entry.data(_PLACE)):
            self.reader.go_to(place)
            self.reader.reveal_mark()

    def _show_place(self) -> None:
        place = self.reader.place
        self.setWindowTitle(f"{title_of(place.page)} – Workbench manual")
        self.back_button.setEnabled(bool(self.reader.earlier))
        self.forward_button.setEnabled(bool(self.reader.later))
        places = [self.entries.item(i).data(_PLACE) for i in range(self.entries.count())]
        listed = (i for i, entry in enumerate(places) if entry in (place, Place(place.page)))
        with QSignalBlocker(self.entries):
            self.entries.setCurrentRow(next(listed, -1))
