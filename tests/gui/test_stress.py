"""Random use of the window. For a long run: WORKBENCH_STRESS=SEEDSxACTIONS, such as 40x600."""

import os

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog
from pytestqt.exceptions import TimeoutError

from tests.gui.monkey import Monkey
from workbench.engine.context import Context
from workbench.engine.filters.steps import fit_steps
from workbench.gui.jobs import jobs_running
from workbench.gui.widgets.progress import Progress

SEEDS, ACTIONS = map(int, os.environ.get("WORKBENCH_STRESS", "3x120").split("x"))
SAMPLES = ("credit.csv", "iris.csv", "play-tennis.csv", "tax-cheat.csv", "messages.csv", "diabetes.csv")


@pytest.fixture
def cancelled_dialogs(monkeypatch):
    """Dialogs that would wait for an answer are cancelled."""
    monkeypatch.setattr(QDialog, "exec", lambda dialog: 0)
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 0)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *arguments: ("", ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *arguments: ([], ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *arguments: "")


def settle_or_stop(app):
    """Random settings can make a job take hours, so one that is slow is stopped, and must then end."""
    try:
        app.qtbot.waitUntil(lambda: not jobs_running(), timeout=1500)
    except TimeoutError:
        for stop in app.window.findChildren(Progress):
            stop.stop_button.click()
    app.settle()


def check_nothing_is_stale(app):
    session = app.session
    if session.data is not None and not session.held_back:
        expected, _ = fit_steps(session.source, session.steps, Context())
        assert (len(session.data), session.data.attributes) == (len(expected), expected.attributes)
    assert session.current_run is None or session.current_run in session.runs


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_use_ends_without_a_fault(app, cancelled_dialogs, seed):
    monkey = Monkey(app.window, seed, SAMPLES)
    with app.qtbot.captureExceptions() as faults:
        for _ in range(ACTIONS):
            monkey.act()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            # Half of the time, the next action comes while jobs are still running.
            if monkey.random.random() < 0.5:
                settle_or_stop(app)
                check_nothing_is_stale(app)
            if faults:
                print(*monkey.log[-25:], sep="\n")
                raise faults[0][1]
    for other in QApplication.topLevelWidgets():
        if other is not app.window:
            other.close()
    settle_or_stop(app)
