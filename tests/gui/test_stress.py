"""Random use of the window. For a long run: WORKBENCH_STRESS=SEEDSxACTIONS, such as 40x200, or 3x200+40 from seed 40.

It fails on an exception, a hang, a warning from Qt, a stale view, or a thread or process that is left behind.
With glibc, MALLOC_PERTURB_=165 also makes any use of freed memory crash at once.
"""

import faulthandler
import os
import socket
import sys
from collections import Counter

import psutil
import pytest
from PySide6.QtCore import QEvent, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QTabBar
from pytestqt.exceptions import TimeoutError

from tests.gui.driver import PATIENCE_MS
from tests.gui.monkey import Monkey
from tests.gui.staleness import check_nothing_is_stale, write_marked_tables
from workbench.engine import workers
from workbench.engine.context import usable_cores
from workbench.engine.warm_up import warm_up
from workbench.gui.jobs import jobs_running
from workbench.gui.widgets.progress import Progress
from workbench.gui.workspace import TABS

SIZE, _, FIRST_SEED = os.environ.get("WORKBENCH_STRESS", "2x100").partition("+")
SEEDS, ACTIONS = map(int, SIZE.split("x"))
PLACES = {*TABS, "StepDialog", "ImportDialog", "ScoringWindow", "QMessageBox", "Tree", "Model", "Curves", "Boundaries"}

pytestmark = [
    pytest.mark.no_qt_log,
    pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning"),
    pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning"),
]


@pytest.fixture(scope="module", autouse=True)
def compiled():
    """Compiling cannot be stopped, and would pass for a hang."""
    warm_up()


@pytest.fixture(scope="module")
def reached():
    """The tabs and windows in which the monkey has acted, and those in which it has while a job ran."""
    return Counter(), Counter()


@pytest.fixture
def qt_warnings():
    warnings = []

    def note(kind, context, message):
        # The platform that tests run on has no real windows.
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and "This plugin does not support" not in message:
            warnings.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(message, file=sys.__stderr__, flush=True)

    earlier = qInstallMessageHandler(note)
    yield warnings
    qInstallMessageHandler(earlier)
    assert not warnings


@pytest.fixture
def watchdog(capfd):
    """Call it often. If the window's own thread hangs, the tests end with every thread's stack."""
    with capfd.disabled():
        terminal = os.dup(2)
    yield lambda: faulthandler.dump_traceback_later(2 * PATIENCE_MS / 1000, exit=True, file=terminal)
    faulthandler.cancel_dump_traceback_later()
    os.close(terminal)


@pytest.fixture
def monkey(app, seed, tmp_path, monkeypatch):
    def no_network(*address):
        pytest.fail(f"The window tried to reach {address}.")

    monkeypatch.setattr(socket, "getaddrinfo", no_network)
    monkeypatch.setattr(socket.socket, "connect", no_network)
    (folder := tmp_path / "files").mkdir()
    write_marked_tables(folder)
    monkey = Monkey(app.window, seed, folder)
    monkey.answer_file_dialogs(monkeypatch)
    yield monkey
    print(*monkey.log[-40:], sep="\n")


def settle_or_stop(app):
    """Random settings can make a job take hours, so one that is slow is stopped, and must then end.

    Returns whether all work was left to finish.
    """
    try:
        app.qtbot.waitUntil(lambda: not jobs_running(), timeout=3000)
        finished = True
    except TimeoutError:
        for stop in app.window.findChildren(Progress):
            stop.stop_button.click()
        finished = False
    app.settle()
    return finished


def places_in_sight():
    windows = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
    bars = [bar for window in windows for bar in window.findChildren(QTabBar) if bar.isVisible()]
    return {type(window).__name__ for window in windows} | {bar.tabText(bar.currentIndex()) for bar in bars}


@pytest.mark.parametrize("seed", range(int(FIRST_SEED or 0), int(FIRST_SEED or 0) + SEEDS))
def test_random_use_ends_without_a_fault(qt_warnings, app, monkey, seed, watchdog, reached):
    workers.shut_down()
    processes = set(psutil.Process().children(recursive=True))
    with app.qtbot.captureExceptions() as faults:
        for _ in range(ACTIONS):
            watchdog()
            reached[jobs_running()].update(places_in_sight())
            monkey.act()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            # Half of the time, the next action comes while jobs are still running.
            if monkey.random.random() < 0.5 and settle_or_stop(app) and not faults:
                check_nothing_is_stale(app)
            if faults:
                raise faults[0][1]
            assert not qt_warnings
    settle_or_stop(app)
    for other in QApplication.topLevelWidgets():
        if other is not app.window:
            other.close()
    assert len(set(psutil.Process().children()) - processes) <= usable_cores()
    workers.shut_down()
    assert set(psutil.Process().children(recursive=True)) <= processes


@pytest.mark.skipif(SEEDS * ACTIONS < 8000, reason="A short run cannot be sure to.")
def test_a_long_run_reaches_every_part_of_the_window(reached):
    at_rest, while_busy = reached
    assert set() == PLACES - set(at_rest) == PLACES - {"QMessageBox"} - set(while_busy), reached
