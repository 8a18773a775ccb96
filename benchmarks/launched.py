"""Starts the application as `workbench` does, and prints a line when the window is painted and when a tree is drawn."""

import os
import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from workbench import cli

_run_events = QApplication.exec


def _watch() -> int:
    window = next(widget for widget in QApplication.topLevelWidgets() if widget.isVisible())
    QTimer.singleShot(0, lambda: _painted(window))
    return _run_events()


def _painted(window) -> None:
    window.repaint()
    print("ready", flush=True)
    if len(sys.argv) == 1:
        os._exit(0)
    window.session.data_changed.connect(lambda: QTimer.singleShot(0, lambda: _train(window)))
    window.session.runs_changed.connect(lambda: QTimer.singleShot(0, lambda: os._exit(window.repaint() or 0)))


def _train(window) -> None:
    window.workspace.setCurrentWidget(window.workspace.classify)
    window.workspace.classify.train()


QApplication.exec = staticmethod(_watch)
cli.run()
