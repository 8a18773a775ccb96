"""Someone who uses whatever is on screen at random, and prefers what they have tried least."""

import random
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QSlider,
    QTabBar,
    QWidget,
)

KEYS = [getattr(Qt.Key, f"Key_{name}") for name in ("Up", "Down", "Left", "Right", "Return", "Delete", "Space", "Tab")]
TEXTS = ["", "1", "0.5", "a", "<b>x</b>", "{attribute} > 3", "=1+1"]
# These would wait for an answer, or change the application or the desktop for the tests that follow.
NOT_CHOSEN = ("Larger text", "Smaller text", "theme", "Help")
# What is typed there would be taken for the address of another computer.
NOT_USED = ("Dask scheduler",)
LEFT = Qt.MouseButton.LeftButton


class Monkey:
    def __init__(self, window, seed, folder):
        """It opens the files in `folder`, and saves there."""
        self.window, self.random, self.folder = window, random.Random(seed), folder
        self.log, self._tried = [], Counter()

    def answer_file_dialogs(self, monkeypatch):
        monkeypatch.setattr(QFileDialog, "exec", lambda dialog: self.random.random() < 0.9)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [self._name_to_save(dialog)])
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *given: (self._name_to_open(given[3]), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *given: ([self._name_to_open(given[3])], ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *given: str(self.folder))
        monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)

    def _name_to_save(self, dialog):
        ending = self.random.choice(dialog.nameFilters()).rpartition("*")[2].rstrip(")")
        self._note("  save as", ending)
        return str(self.folder / f"saved{len(self.log)}{ending}")

    def _name_to_open(self, filters):
        files = [file for file in sorted(self.folder.glob("[!.]*.*")) if f"*{file.suffix}" in filters]
        name = str(self.random.choice(files)) if files else ""
        self._note("  open", Path(name).name)
        return name

    def act(self):
        # Quitting is tried too, and then the window comes back.
        self.window.show()
        self._some_window().activateWindow()
        QApplication.processEvents()
        top = QApplication.activeModalWidget() or QApplication.activePopupWidget() or QApplication.activeWindow()
        top = top if top and top.isVisible() else self.window
        if isinstance(top, QMenu):
            self._close(top)
            self._choose([(top, action) for action in top.actions()])
        elif top is self.window and (self.window.session.data is None or self.random.random() < 0.02):
            self._open()
        elif top is self.window and self.random.random() < 0.04:
            self._train()
        elif top is not self.window and self.random.random() < 0.08:
            self._close(top)
        else:
            self.random.choice([self._use_widget] * 11 + [self._switch_tab] * 4 + [self._go, self._menu] * 2)(top)

    def _some_window(self):
        others = [w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not self.window]
        others = sorted((w for w in others if w.windowType() != Qt.WindowType.ToolTip), key=QWidget.windowTitle)
        return self.random.choice([self.window, *others * 4])

    def _note(self, *words):
        self.log.append(" ".join(map(str, words)))

    def _least_tried(self, options, name):
        [chosen] = self.random.choices(options, [1 / (1 + self._tried[name(option)]) ** 2 for option in options])
        self._tried[name(chosen)] += 1
        return chosen

    def _open(self):
        self.window.open_path(Path(self._name_to_open("*.csv")))

    def _close(self, top):
        self._note("close", type(top).__name__)
        top.close()

    def _go(self, top):
        buttons = [b for b in _in_use(top, QAbstractButton) if b.property("look") == "primary"]
        self._use(self.random.choice(buttons)) if buttons else self._use_widget(top)

    def _train(self):
        """Runs lead to much of the window, so they are not left to chance."""
        classify = self.window.workspace.open("Classify")
        self._use(classify.learner.chooser)
        self._use(classify.train_button)

    def _switch_tab(self, top):
        tabs = [(bar, i) for bar in _in_use(top, QTabBar) for i in range(bar.count()) if bar.isTabVisible(i)]
        if tabs:
            bar, place = self._least_tried(tabs, lambda tab: ("tab", tab[0].tabText(tab[1])))
            self._note("go to", bar.tabText(place))
            bar.setCurrentIndex(place)

    def _menu(self, top):
        """The menu bar, context menus and shortcuts."""
        menus = [action.menu() for action in top.menuBar().actions()] if top is self.window else []
        self._choose([(owner, action) for owner in (*menus, *_in_use(top, QWidget)) for action in owner.actions()])

    def _choose(self, offered):
        actions = [
            action
            for owner, action in offered
            if action.isEnabled() and action.text() and not action.menu()
            if not any(map(_is_being_edited, action.associatedObjects()))
            if not any(word in (action.text() + _title(owner)).replace("&", "") for word in NOT_CHOSEN)
        ]
        if actions:
            action = self._least_tried(actions, lambda action: action.text().partition(":")[0])
            self._note("choose", action.text())
            action.trigger()

    def _use_widget(self, top):
        widgets = [w for w in _in_use(top, QWidget) if _invites_use(w) and w.accessibleName() not in NOT_USED]
        self._use(self._least_tried(widgets, _name)) if widgets else self._close(top)

    def _use(self, widget):
        pick = self.random
        self._note("use", _name(widget))
        if widget.focusPolicy() & Qt.FocusPolicy.ClickFocus:
            widget.setFocus()
        if isinstance(widget, QAbstractButton):
            if menu := getattr(widget, "menu", lambda: None)():
                menu.aboutToShow.emit()
                self._choose([(menu, action) for action in menu.actions()])
            else:
                widget.click()
        elif isinstance(widget, QTabBar):
            self._switch_tab(widget.window())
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
            self._type_into(widget)
        elif pick.random() < 0.25:
            QTest.keyClick(widget, pick.choice(KEYS))
        else:
            self._point_at(widget.viewport() if isinstance(widget, QAbstractItemView) else widget)

    def _type_into(self, editor):
        data = self.window.session.data
        attribute = self.random.choice(data.attributes).name if data is not None and data.attributes else "x"
        text = self.random.choice(TEXTS).format(attribute=attribute.encode("ascii", "ignore").decode())
        self._note("  typed", text)
        editor.selectAll()
        QTest.keyClicks(editor, text)
        QTest.keyClick(editor, Qt.Key.Key_Return)

    def _point_at(self, surface):
        pick = self.random
        start, end = (
            QPoint(pick.randint(0, surface.width()), int(pick.random() ** 2 * surface.height())) for _ in "ab"
        )
        end = end if pick.random() < 0.3 else start
        QTest.mousePress(surface, LEFT, pos=start)
        QTest.mouseMove(surface, end)
        QTest.mouseRelease(surface, LEFT, pos=end)
        if pick.random() < 0.2:
            QTest.mouseDClick(surface, LEFT, pos=end)


def _in_use(top, kind):
    return [w for w in top.findChildren(kind) if w.isVisible() and w.isEnabled() and w.window() is top]


def _is_being_edited(owner):
    """A person's click elsewhere would end the editing."""
    return isinstance(owner, QAbstractItemView) and owner.state() == QAbstractItemView.State.EditingState


def _title(owner):
    return owner.title() if isinstance(owner, QMenu) else ""


def _name(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} {widget.accessibleName() or text!r}"


def _invites_use(widget):
    if isinstance(widget, QLineEdit):
        return not isinstance(widget.parent(), QAbstractSpinBox)
    standard = QAbstractButton | QTabBar | QComboBox | QSlider | QAbstractSpinBox | QAbstractItemView | QHeaderView
    own_classes = (kind for kind in type(widget).__mro__ if kind.__module__.startswith("workbench"))
    handlers = {"mousePressEvent", "mouseReleaseEvent"}
    return isinstance(widget, standard) or any(handlers & vars(kind).keys() for kind in own_classes)
