"""Using every window by keys: a ring round the focus, and Tab in the order of the layout."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, cast

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QLayout, QMenuBar, QScrollArea, QSplitter, QTabBar, QTabWidget, QWidget
from shiboken6 import isValid

# Qt sets this on a window when Tab or a mnemonic moves the focus.
_BY_KEYS = Qt.WidgetAttribute.WA_KeyboardFocusChange


def tab_stops(widget: QWidget) -> list[QWidget]:
    """What Tab visits in a widget, in reading order. Qt's own order is that in which the widgets were made."""
    inner = [
        stop
        for part in _parts(widget)
        if part.isVisible() and part.isEnabled() and not part.isWindow()
        for stop in tab_stops(part)
    ]
    if isinstance(widget, QScrollArea):
        # With nothing inside to take the focus, the keys could not scroll it.
        is_needed = not inner and widget.verticalScrollBar().maximum() > 0
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus if is_needed else Qt.FocusPolicy.NoFocus)
    is_stop = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and widget.focusProxy() is None
    return [widget, *inner] if is_stop else inner


def _parts(widget: QWidget) -> list[QWidget]:
    placed: list[QWidget | None] = []
    if isinstance(widget, QTabBar):
        # The arrow keys do the work of its scroll buttons.
        return []
    if isinstance(widget, QTabWidget):
        return [part for part in (widget.tabBar(), widget.currentWidget(), widget.cornerWidget()) if part]
    children = [child for child in widget.children() if isinstance(child, QWidget)]
    if isinstance(widget, QSplitter):
        placed = [widget.widget(index) for index in range(widget.count())]
    elif layout := widget.layout():
        placed = list(_laid_out(layout, children))
    return [part for part in dict.fromkeys([*placed, *children]) if part]


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    """Not by `itemAt`: PySide never learns that Qt has deleted an item, and crashes when its address is used again."""
    parts: list[Any] = [*widgets, *(child for child in layout.children() if isinstance(child, QLayout))]
    for part in sorted((part for part in parts if layout.indexOf(part) >= 0), key=layout.indexOf):
        yield from _laid_out(part, widgets) if isinstance(part, QLayout) else [part]


class FocusRing(QWidget):
    """Lies over the widget that has the focus, and sees its keys first."""

    def __init__(self, focused: QWidget) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_NoChildEventsForParent)
        self.setParent(focused)
        self.resize(focused.size())
        self.setVisible(focused.window().testAttribute(_BY_KEYS))
        focused.installEventFilter(self)

    @property
    def _focused(self) -> QWidget:
        """Not kept: Python's handle on a widget that Qt made can lapse."""
        return cast(QWidget, self.parentWidget())

    def leave(self) -> None:
        self._focused.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resize(self._focused.size())
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take_key(event)
        return False

    def _take_key(self, event: QKeyEvent) -> bool:
        backwards = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            for first, second in pairwise(self._stops_ahead(backwards)[:: -1 if backwards else 1]):
                QWidget.setTabOrder(first, second)
        elif event.key() == Qt.Key.Key_F6:
            if bars := [stop for stop in self._stops_ahead(backwards)[1:] if isinstance(stop, QTabBar)]:
                bars[0].setFocus(Qt.FocusReason.ShortcutFocusReason)
            return True
        return False

    def _stops_ahead(self, backwards: bool) -> list[QWidget]:
        """Once round the window, starting here."""
        stops = tab_stops(self.window())[:: -1 if backwards else 1]
        here = stops.index(self._focused) if self._focused in stops else 0
        return stops[here:] + stops[:here]

    def paintEvent(self, event: QPaintEvent) -> None:
        width, palette = max(2, round(self.fontMetrics().height() / 10)), QApplication.palette()
        # On a button of the accent's own colour, only the text's would show.
        colour = palette.text() if self._focused.property("look") == "primary" else palette.accent()
        focused = self._focused
        area = QRectF(focused.tabRect(focused.currentIndex()) if isinstance(focused, QTabBar) else self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, width))
            painter.drawRoundedRect(area.adjusted(width / 2, width / 2, -width / 2, -width / 2), 5, 5)


# The one in use. Python would otherwise collect a ring whose widget was made by Qt.
_rings: list[FocusRing] = []


def follow_focus(_before: QWidget | None, now: QWidget | None) -> None:
    """For `QApplication.focusChanged`. The ring stays out of sight while the mouse is in use."""
    if _rings and isValid(ring := _rings.pop()):
        ring.leave()
    if now is None or isinstance(now, QMenuBar) or now.window().windowType() == Qt.WindowType.Popup:
        return
    if QApplication.mouseButtons():
        now.window().setAttribute(_BY_KEYS, False)
    _rings.append(FocusRing(now))
    if _rings[0].isVisible():
        around = now.parentWidget()
        while around:
            if isinstance(around, QScrollArea):
                around.ensureWidgetVisible(now, 8, 8)
            around = around.parentWidget()
