import gc

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QTabWidget, QWidget

from tests.gui.keys import Keys, focus_faults, name_of
from workbench.gui.keyboard import tab_stops
from workbench.gui.widgets.basics import column


def test_tab_follows_the_layout_and_not_the_order_of_making(app):
    window = QWidget()
    app.qtbot.addWidget(window)
    made = {name: QLineEdit(window, accessibleName=name) for name in "cadb"}
    column(*(made[name] for name in "abcd"), on=window)
    window.show()
    keys = Keys(app, window)
    made["a"].setFocus()
    visited = []
    for key in ["Tab"] * 4 + ["Shift+Backtab"] * 2:
        keys.press(key)
        visited.append(name_of(keys.focused))
    assert visited == list("bcdadc")
    window.close()


def test_the_ring_on_a_widget_that_qt_made_outlives_a_collection(app):
    tabs = QTabWidget()
    app.qtbot.addWidget(tabs)
    tabs.addTab(QLineEdit(accessibleName="text"), "One")
    tabs.show()
    keys = Keys(app, tabs)
    for _ in range(2 * len(tab_stops(tabs))):
        keys.press("Tab")
        gc.collect()
        tabs.resize(tabs.size() * 1.1)
        QTest.qWait(1)
        assert not focus_faults(keys.focused)
    tabs.close()


def test_the_wheel_scrolls_a_form_and_changes_no_value(app):
    app.open_sample("iris.csv")
    learner = app.tab("Classify").learner
    before = learner.spec()
    for editor in (learner.chooser, *(editor.widget for editor in learner.form.editors.values())):
        turn = QWheelEvent(
            QPointF(), QPointF(), QPoint(), QPoint(0, -120), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
        )
        QApplication.sendEvent(editor, turn)
    assert learner.spec() == before
