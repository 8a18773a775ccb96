"""Someone who uses whatever is on screen, at random."""

import random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QSlider,
    QTabBar,
    QWidget,
)

from workbench.engine.samples import SAMPLES

KEYS = [Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Return, Qt.Key.Key_Delete]
TEXTS = ["", "1", "0.5", "a", "<b>x</b>", "age > 30", "=1+1"]
# These would end the test, or change the application for the tests that follow.
NOT_CHOSEN = ("Quit", "About", "text", "theme", "Manual", "menu")
LEFT = Qt.MouseButton.LeftButton


class Monkey:
    def __init__(self, window, seed, samples):
        self.window, self.random, self.log = window, random.Random(seed), []
        self.samples = [sample for sample in SAMPLES if sample.file in samples]

    def act(self):
        top = QApplication.activeModalWidget() or self._last_window()
        moves = [self._use_widget] * 16 + ([self._train, self._train, self._menu] if top is self.window else [])
        if top is self.window and (self.window.session.data is None or self.random.random() < 0.015):
            moves = [self._open]
        elif top is not self.window and self.random.random() < 0.08:
            moves = [self._close]
        self.random.choice(moves)(top)

    def _last_window(self):
        others = [w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not self.window]
        return next((other for other in others if other.windowType() != Qt.WindowType.ToolTip), self.window)

    def _note(self, *words):
        self.log.append(" ".join(map(str, words)))

    def _open(self, _):
        sample = self.random.choice(self.samples)
        self._note("open", sample.file)
        self.window.session.open_sample(sample)

    def _close(self, top):
        self._note("close", type(top).__name__)
        top.close()

    def _train(self, top):
        buttons = [b for b in top.findChildren(QAbstractButton) if b.property("look") == "primary" and _usable(b)]
        self._use(self.random.choice(buttons)) if buttons else self._use_widget(top)

    def _menu(self, top):
        owners = [*top.menuBar().findChildren(QMenu), *filter(_usable, top.findChildren(QAbstractItemView))]
        actions = [a for owner in owners for a in owner.actions() if a.isEnabled() and a.text() and not a.menu()]
        action = self.random.choice([a for a in actions if not any(w in a.text().replace("&", "") for w in NOT_CHOSEN)])
        self._note("choose", action.text())
        action.trigger()

    def _use_widget(self, top):
        widgets = [w for w in top.findChildren(QWidget) if w.window() is top and _usable(w) and _invites_use(w)]
        # Tabs lead to everything else.
        weights = [4 if isinstance(widget, QTabBar) else 1 for widget in widgets]
        self._use(self.random.choices(widgets, weights)[0]) if widgets else self._close(top)

    def _use(self, widget):
        pick, name = self.random, widget.accessibleName() or getattr(widget, "text", str)()
        self._note("use", type(widget).__name__, repr(name))
        if isinstance(widget, QAbstractButton):
            if getattr(widget, "menu", lambda: None)() is None:
                widget.click()
        elif isinstance(widget, QTabBar):
            widget.setCurrentIndex(pick.choice([i for i in range(widget.count()) if widget.isTabVisible(i)] or [0]))
        elif isinstance(widget, QComboBox):
            items = (widget.model().index(place, 0) for place in range(widget.count()))
            if places := [item.row() for item in items if item.flags() & Qt.ItemFlag.ItemIsEnabled]:
                widget.setCurrentIndex(pick.choice(places))
                self._note("  chose", widget.currentText())
                widget.activated.emit(widget.currentIndex())
        elif isinstance(widget, QSlider):
            widget.setValue(pick.randint(widget.minimum(), widget.maximum()))
        elif isinstance(widget, QAbstractSpinBox):
            widget.stepBy(pick.choice([-3, -1, 1, 2]))
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            QTest.keyClicks(widget, pick.choice(TEXTS))
            QTest.keyClick(widget, Qt.Key.Key_Return)
        elif pick.random() < 0.25:
            QTest.keyClick(widget, pick.choice(KEYS))
        else:
            self._point_at(widget.viewport() if isinstance(widget, QAbstractItemView) else widget)

    def _point_at(self, surface):
        pick = self.random
        start, end = (
            QPoint(pick.randint(0, surface.width()), int(pick.random() ** 2 * surface.height())) for _ in "ab"
        )
        end = end if pick.random() < 0.3 else start
        QTest.mousePress(surface, LEFT, pos=start)
        QTest.mouseMove(surface, end)
        QTest.mouseRelease(surface, LEFT, pos=end)


def _usable(widget):
    return widget.isVisible() and widget.isEnabled()


def _invites_use(widget):
    if isinstance(widget, QLineEdit):
        return not isinstance(widget.parent(), QAbstractSpinBox)
    standard = QAbstractButton | QTabBar | QComboBox | QSlider | QAbstractSpinBox | QAbstractItemView | QHeaderView
    return isinstance(widget, standard) or any("mousePressEvent" in vars(kind) for kind in _own_classes(widget))


def _own_classes(widget):
    return [kind for kind in type(widget).__mro__ if kind.__module__.startswith("workbench")]
