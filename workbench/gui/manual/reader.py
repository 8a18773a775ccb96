"""One page of the manual, with the way back to those read before."""

from PySide6.QtCore import QPoint, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QApplication, QTextBrowser, QTextEdit

from workbench.gui.appearance import appearance, theme
from workbench.gui.manual.pages import Place
from workbench.gui.manual.typesetting import heading_at, pieces, typeset
from workbench.style import blend

# A place, and the position in its page's text of the top line in sight.
_Visit = tuple[Place, int]
# Qt rounds a table's columns up, which would bring a scroll bar for the sake of one pixel.
_SPARE_PIXELS = 4


class Reader(QTextBrowser):
    moved = Signal()

    def __init__(self, place: Place) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page of the manual")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLineWrapMode(QTextEdit.LineWrapMode.FixedPixelWidth)
        self.setLineWrapColumnOrWidth(self.viewport().width())
        self.place = place
        self.earlier: list[_Visit] = []
        self.later: list[_Visit] = []
        self._top = 0
        self._marked_words: list[str] = []
        self._marked_positions: list[int] = []
        self._pictures: dict[str, QImage] = {}
        self._load()
        self.anchorClicked.connect(self._follow)
        self.verticalScrollBar().valueChanged.connect(self._note_top)
        appearance().changed.connect(self._restyle)

    def go_to(self, place: Place) -> None:
        if place != self.place:
            self.earlier.append((self.place, self._top))
            self.later.clear()
        self.place = place
        self._load()
        heading = heading_at(self.document(), place.anchor)
        self._scroll_to(heading.position() if heading else 0)
        self.moved.emit()

    def go_back(self) -> None:
        self._retrace(self.earlier, self.later)

    def go_forward(self) -> None:
        self._retrace(self.later, self.earlier)

    def mark(self, words: list[str]) -> None:
        """Highlight these words, on this page and the next ones."""
        self._marked_words, self._marked_positions = words, []
        marks = []
        for word in words:
            found = QTextCursor()
            while not (found := self.document().find(word, found)).isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(QColor(blend(theme().surface, theme().caution, 0.35)))
                marks.append(mark)
                self._marked_positions.append(found.position())
        self.setExtraSelections(marks)

    def reveal_mark(self) -> None:
        """Scroll on to the first marked word, if it is further down than can be seen."""
        first = min((position for position in self._marked_positions if position >= self._top), default=self._top)
        if self.cursorRect(self._cursor_at(first)).bottom() > self.viewport().height():
            self._scroll_to(first)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.go_back()
        elif event.button() == Qt.MouseButton.ForwardButton:
            self.go_forward()
        else:
            super().mouseReleaseEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        top = self._top
        super().resizeEvent(event)
        if event.oldSize().width() != event.size().width():
            self.setLineWrapColumnOrWidth(self.viewport().width() - _SPARE_PIXELS)
            self._fit_pictures()
            self._scroll_to(top)

    def _follow(self, link: QUrl) -> None:
        if link.isRelative():
            self.go_to(self.place.follow(link.toString()))
        else:
            QDesktopServices.openUrl(link)

    def _note_top(self) -> None:
        self._top = self.cursorForPosition(QPoint(0, self.fontMetrics().height())).position()

    def _retrace(self, towards: list[_Visit], behind: list[_Visit]) -> None:
        if towards:
            behind.append((self.place, self._top))
            self._return_to(*towards.pop())
            self.moved.emit()

    def _restyle(self) -> None:
        self._return_to(self.place, self._top)

    def _return_to(self, place: Place, top: int) -> None:
        self.place = place
        self._load()
        self._scroll_to(top)

    def _load(self) -> None:
        document = self.document()
        self.setExtraSelections([])
        typeset(document, self.place.page.read_text(encoding="utf-8"), QApplication.font(), theme())
        forms = (piece.charFormat() for piece in pieces(document))
        names = [form.toImageFormat().name() for form in forms if form.isImageFormat()]
        self._pictures = {name: _framed(QImage(str(self.place.follow(name).page))) for name in names}
        self._fit_pictures()
        self.mark(self._marked_words)

    def _fit_pictures(self) -> None:
        """Qt would shrink them without smoothing, which makes their words unreadable."""
        document, density = self.document(), self.devicePixelRatioF()
        room = self.lineWrapColumnOrWidth() - 2 * document.documentMargin()
        for name, picture in self._pictures.items():
            width = max(1, min(room, picture.width() * appearance().text_scale))
            fitted = picture.scaledToWidth(int(width * density), Qt.TransformationMode.SmoothTransformation)
            fitted.setDevicePixelRatio(density)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), fitted)
        document.markContentsDirty(0, document.characterCount())

    def _cursor_at(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        return cursor

    def _scroll_to(self, position: int) -> None:
        cursor, bar = self._cursor_at(position), self.verticalScrollBar()
        # Tab then goes to the first link from here.
        self.setTextCursor(cursor)
        # Asking for the size finishes the layout, and with it the bar's range.
        self.document().size()
        bar.setValue(bar.value() + self.cursorRect(cursor).top() - self.fontMetrics().height() // 2 if position else 0)
        self._top = position


def _framed(picture: QImage) -> QImage:
    framed = picture.convertToFormat(QImage.Format.Format_RGB32)
    with QPainter(framed) as painter:
        painter.setPen(QColor(theme().border))
        painter.drawRect(framed.rect().adjusted(0, 0, -1, -1))
    return framed
