"""Retake the manual's screenshots: `python docs/screenshots.py`, on a display or under xvfb-run."""

import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from workbench.engine.evaluation.methods import Split
from workbench.engine.samples import SAMPLES
from workbench.gui.appearance import appearance
from workbench.gui.jobs import jobs_running
from workbench.gui.main_window import MainWindow

PICTURES = Path(__file__).parent / "pictures"


def settle() -> None:
    quiet = 0
    while quiet < 10:
        quiet = 0 if jobs_running() else quiet + 1
        QApplication.processEvents()
        time.sleep(0.01)


def take(window: MainWindow, name: str) -> None:
    settle()
    window.grab().save(str(PICTURES / f"{name}.png"))


def main() -> None:
    appearance().set_scheme("light")
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    window.session.open(SAMPLES[0].path)
    take(window, "preprocess")
    classify = window.workspace.classify
    window.workspace.setCurrentWidget(classify)
    classify.method.set_method(Split(70), seed=1)
    classify.train_button.click()
    take(window, "classify")
    window.setWindowModified(False)
    window.close()


if __name__ == "__main__":
    application = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        main()
