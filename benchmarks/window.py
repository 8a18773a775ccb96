"""Timing the real window. Without a display, set QT_QPA_PLATFORM=offscreen."""

import gc
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from time import perf_counter

from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.tables import Tables
from benchmarks.timing import print_heading
from workbench.engine.wording import seconds_text
from workbench.gui.application import get_ready, make_application
from workbench.gui.classify.tab import ClassifyTab
from workbench.gui.jobs import jobs_running, wait_for_jobs
from workbench.gui.main_window import MainWindow


@contextmanager
def open_window() -> Iterator[MainWindow]:
    with tempfile.TemporaryDirectory() as scratch:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        if QApplication.instance() is None:
            make_application()
        window = MainWindow()
        window.resize(1280, 720)
        window.show()
        gc.unfreeze()
        get_ready(window)
        # Freezing is its last step.
        while not gc.get_freeze_count():
            watch(lambda: None)
        yield window
        window.setWindowModified(False)
        window.close()
        wait_for_jobs(seconds=10)


def watch(action: Callable[[], object]) -> tuple[float, float]:
    """Do something in the window. Returns the seconds until its jobs have ended, and the event loop's longest stall."""
    loop, timer, ticks, quiet = QEventLoop(), QTimer(), [perf_counter()], 0

    def tick() -> None:
        nonlocal quiet
        ticks.append(perf_counter())
        quiet = 0 if jobs_running() else quiet + 1
        if quiet > 3:
            loop.quit()

    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    action()
    timer.start(1)
    loop.exec()
    timer.stop()
    return ticks[-1] - ticks[0], max(later - earlier for earlier, later in pairwise(ticks))


def print_actions_heading() -> None:
    print_heading("action", "until done", "longest stall")


def open_in_classify(window: MainWindow, tables: Tables, missing: float = 0.0) -> ClassifyTab:
    report("open 1,000,000 rows", partial(window.session.open, tables.made(1_000_000, missing).with_suffix(".csv")))
    report("open Classify", partial(window.workspace.open, "Classify"))
    return window.workspace.classify


def report(name: str, action: Callable[[], object]) -> None:
    print(f"| {name} | {' | '.join(map(seconds_text, watch(action)))} |", flush=True)
