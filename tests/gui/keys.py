"""Using the window by keys alone, and what must hold wherever the keys lead."""

import re
from collections import Counter

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QMainWindow,
    QMenuBar,
    QScrollArea,
    QTabBar,
    QTextBrowser,
    QWidget,
)

from workbench.gui.keyboard import FocusRing, tab_stops
from workbench.gui.widgets.histogram import HistogramView

_MOST_LINKS = 200


def name_of(widget):
    """What a screen reader would call it."""
    if isinstance(widget, QTabBar):
        return widget.tabText(widget.currentIndex())
    if isinstance(widget, QScrollArea):
        return "scrolled text"
    labels = [label.text() for label in widget.window().findChildren(QLabel) if label.buddy() is widget]
    return (
        widget.accessibleName()
        or "".join(labels)
        or (widget.text().replace("&", "") if isinstance(widget, QAbstractButton) else "")
    )


class Keys:
    def __init__(self, app, window=None):
        self.app, self.window = app, window or app.window
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)

    @property
    def focused(self):
        return QApplication.focusWidget()

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(key))
            # A button's mnemonic holds it down for a moment before it clicks.
            self.app.qtbot.waitUntil(
                lambda: not any(button.isDown() for button in _shown(self.window, QAbstractButton))
            )
            self.app.settle()

    def tab_to(self, name):
        """Each stop on the way must show that it has the focus."""
        for _ in tab_stops(self.window):
            self.press("Tab")
            assert not focus_faults(self.focused)
            if name_of(self.focused).startswith(name):
                return self.focused
        raise AssertionError(f"Tab does not reach {name}")

    def turn_to(self, title):
        """Open a page of the tabs that have the focus."""
        bar = self.focused
        wanted = [bar.tabText(index) for index in range(bar.count())].index(title)
        for _ in range(bar.count()):
            if bar.currentIndex() != wanted:
                self.press("Right" if bar.currentIndex() < wanted else "Left")
        assert self.focused is bar and name_of(bar) == title
        return bar.parent().currentWidget()


def focus_faults(widget):
    if not name_of(widget):
        return [f"{_described(widget)} has no name"]
    if not any(ring.isVisible() and not ring.visibleRegion().isEmpty() for ring in widget.findChildren(FocusRing)):
        return [f"{_described(widget)} has the focus out of sight"]
    return []


def page_faults(window):
    return [*_size_faults(window), *_mnemonic_faults(window), *_tab_faults(window)]


def _described(widget):
    owner = widget
    while not owner.isWindow() and ("PySide" in type(owner).__module__ or "widgets" in type(owner).__module__):
        owner = owner.parentWidget()
    text = widget.text() if isinstance(widget, QLabel) else name_of(widget)
    return f"{type(widget).__name__} “{text[:30]}” in {type(owner).__name__}"


def _shown(window, kind):
    return [widget for widget in window.findChildren(kind) if widget.isVisible() and widget.window() is window]


def _size_faults(window):
    if window.width() > 1280 or window.height() > 720:
        yield f"the window has grown to {window.width()} × {window.height()}"
    for area in _shown(window, QScrollArea):
        if spare := area.horizontalScrollBar().maximum():
            yield f"{_described(area)} is {spare} pixels too wide"
        if (
            area.parent() is window
            and isinstance(window, QMainWindow)
            and (spare := area.verticalScrollBar().maximum())
        ):
            yield f"the page is {spare} pixels too high"
    for widget in _shown(window, QAbstractButton) + _shown(window, QLabel):
        # Titles and unwrapped text cannot shorten themselves.
        needed, parent = widget.minimumSizeHint(), widget.parentWidget()
        is_inside = parent.rect().contains(QRect(widget.pos() + QPoint(1, 1), widget.size() * 0.9))
        if widget.text() and (
            widget.width() < needed.width() - 2 or widget.height() < needed.height() - 4 or not is_inside
        ):
            yield f"{_described(widget)} is cut off"


def _mnemonic_faults(window):
    texts = [widget.text() for widget in _shown(window, QAbstractButton)]
    texts += [widget.text() for widget in _shown(window, QLabel) if widget.buddy()]
    texts += [action.text() for bar in _shown(window, QMenuBar) for action in bar.actions()]
    letters = Counter(letter.upper() for text in texts for letter in re.findall("&([^&])", text.replace("&&", "")))
    return [f"Alt+{letter} has {count} uses" for letter, count in letters.items() if count > 1]


def _tab_faults(window):
    """Tab goes once round everything that takes the focus, in reading order, and comes back."""
    stops = tab_stops(window)
    stops[0].setFocus()
    for _ in range(2 * len(stops)):
        # A table that takes the focus chooses a row, which may enable a button.
        before, stops = QApplication.focusWidget(), tab_stops(window)
        expected = stops[(stops.index(before) + 1) % len(stops)]
        # In a document, it goes through the links first.
        for _ in range(_MOST_LINKS if isinstance(before, QTextBrowser) else 1):
            if QApplication.focusWidget() is before:
                QTest.keySequence(window.windowHandle(), QKeySequence("Tab"))
        if QApplication.focusWidget() is not expected:
            yield f"Tab does not lead from {_described(before)} to {_described(expected)}"
            expected.setFocus()
        yield from focus_faults(expected)
        if expected is stops[0]:
            break
    for widget in _shown(window, QWidget):
        own = [kind for kind in type(widget).__mro__ if kind.__module__.startswith("workbench")]
        takes_clicks = any({"mousePressEvent", "mouseReleaseEvent"} & set(vars(kind)) for kind in own)
        has_keys = any(stop.isAncestorOf(widget) or widget.isAncestorOf(stop) for stop in stops)
        # A histogram that does not follow the pointer is only a picture.
        takes_clicks &= not isinstance(widget, HistogramView) or widget.hasMouseTracking()
        if takes_clicks and widget.isEnabled() and not has_keys:
            yield f"{_described(widget)} needs a mouse"
