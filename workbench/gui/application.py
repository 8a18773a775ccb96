"""The Qt application around the main window."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from workbench.engine.context import Context
from workbench.gui.appearance import appearance
from workbench.gui.desktop.identity import identify
from workbench.gui.jobs import Lane, wait_for_jobs
from workbench.gui.main_window import MainWindow

_COLLECT_EVERY_MS = 500


def make_application() -> QApplication:
    application = QApplication(sys.argv[:1])
    application.setOrganizationName("Workbench")
    application.setApplicationName("Workbench")
    appearance().apply()
    identify(application)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Background threads give the interpreter back sooner, which keeps painting smooth. Windows counts in milliseconds.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0001)
    _collect_garbage_on_this_thread(application)
    return application


def run_application(file: str | None) -> int:
    application = make_application()
    window = MainWindow()
    sys.excepthook = lambda _type, fault, _traceback: window.report_fault(fault)
    window.show()
    QTimer.singleShot(0, lambda: get_ready(window))
    if file:
        window.open_path(Path(file))
    status = application.exec()
    if not wait_for_jobs(seconds=1):
        # A thread that is compiling cannot be stopped, and would crash if the interpreter shut down under it.
        os._exit(status)
    return status


def get_ready(window: MainWindow) -> None:
    """Load and build what the first file and the first Train will need, while the user looks at the start screen."""
    lane = Lane(window)

    # Each in a turn of its own. Painting a page out of sight loads its styles and letters.
    steps: list[Callable[[], object]] = [
        window.build_workspace,
        lambda: window.build_workspace().grab(),
        lambda: window.build_workspace().classify,
        lambda: window.build_workspace().classify.result.tabs,
        lambda: window.build_workspace().classify.result.tabs.page("Tree"),
        lambda: lane.start(_load_libraries, lambda _: gc.freeze()),
    ]

    def take_step() -> None:
        steps.pop(0)()
        if steps:
            QTimer.singleShot(1, window, take_step)

    lane.start(lambda _: import_module("workbench.gui.workspace"), lambda _: take_step())


def _load_libraries(context: Context) -> None:
    import_module("workbench.engine.warm_up").warm_up(context)
    context.check()
    import_module("matplotlib.backends.backend_agg")
    import_module("matplotlib.figure")


def _collect_garbage_on_this_thread(application: QApplication) -> None:
    """Python collects on whichever thread allocates, but Qt objects must be destroyed on their own."""

    def collect() -> None:
        due = [
            i for i, (count, limit) in enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True)) if count > limit
        ]
        gc.collect(max(due, default=0))

    gc.disable()
    timer = QTimer(application, interval=_COLLECT_EVERY_MS)
    timer.timeout.connect(collect)
    timer.start()
