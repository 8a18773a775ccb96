"""Retake the manual's pictures, by following the tutorial: `python docs/screenshots.py [FOLDER]`.

It needs no display. Widgets are found by their words, as a reader finds them.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image, ImageQt
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QTabWidget, QWidget
from scipy.cluster.vq import vq

from workbench import engine
from workbench.engine.catalogue import Spec
from workbench.gui.appearance import appearance
from workbench.gui.application import make_application
from workbench.gui.compare.line_up import LineUp
from workbench.gui.jobs import jobs_running
from workbench.gui.main_window import MainWindow
from workbench.gui.preprocess.attribute_list import AttributeList
from workbench.gui.scoring.actions import open_model
from workbench.gui.tree.view import TreeView

W = TypeVar("W", bound=QWidget)


def settle() -> None:
    quiet = 0
    while quiet < 10:
        quiet = 0 if jobs_running() else quiet + 1
        QApplication.processEvents()
        time.sleep(0.005)


def in_sight(window: QWidget, kind: type[W]) -> list[W]:
    settle()
    return [widget for widget in window.findChildren(kind) if widget.isVisible()]


def press(window: QWidget, text: str) -> None:
    [button] = [button for button in in_sight(window, QAbstractButton) if button.text().replace("&", "") == text]
    button.click()


def go_to(window: QWidget, title: str) -> None:
    [(tabs, i)] = [(t, i) for t in in_sight(window, QTabWidget) for i in range(t.count()) if t.tabText(i) == title]
    tabs.setCurrentIndex(i)


def choose(window: QWidget, name: str, choice: str) -> None:
    [box] = [box for box in in_sight(window, QComboBox) if box.accessibleName() == name]
    box.setCurrentText(choice)
    box.activated.emit(box.currentIndex())


def follow_tutorial(window: MainWindow, scratch: Path) -> Iterator[tuple[str, QWidget]]:
    """Stops for each picture, with its name and the window that it shows."""
    yield "start", window

    press(window, "Credit approval")
    [attributes] = in_sight(window, AttributeList)
    attributes.table.selectRow(8)
    yield "preprocess", window

    go_to(window, "Classify")
    choose(window, "Test", "Percentage split")
    [share] = [box for box in in_sight(window, QWidget) if box.accessibleName() == "Training %"]
    share.setValue(70)
    press(window, "Train")
    yield "classify", window

    go_to(window, "Tree")
    [tree] = in_sight(window, TreeView)
    tree.select(0)
    go_to(window, "Why")
    yield "tree", window

    go_to(window, "Compare")
    [line_up] = in_sight(window, LineUp)
    line_up.tick([*line_up.ticked(), Spec("oner")])
    press(window, "Compare")
    yield "compare", window

    engine.save_model(window.session.current_run.result, scratch / "credit.wbmodel")
    scoring = open_model(window, scratch / "credit.wbmodel")
    scoring.resize(1100, 560)
    go_to(scoring, "One case")
    choose(scoring, "no prior default", "t")
    choose(scoring, "employed", "t")
    yield "case", scoring

    engine.save(window.session.data, scratch / "applicants.csv")
    go_to(scoring, "Score a file")
    scoring.file_page.open(scratch / "applicants.csv")
    press(scoring, "Score 690 rows")
    yield "scored", scoring
    scoring.close()


def with_few_colours(picture: Image.Image) -> Image.Image:
    """A third of the bytes. Pillow alone would tint the backgrounds, so the commonest colours are kept exactly."""
    counts, colours = zip(*picture.getcolors(picture.width * picture.height), strict=True)
    commonest = np.array(colours)[np.argsort(counts)[-128:]]
    spread = np.reshape(picture.quantize(128, Image.Quantize.MAXCOVERAGE).getpalette(), (-1, 3))
    palette = np.vstack([commonest, spread]).astype(np.uint8)
    nearest, _ = vq(np.asarray(picture, np.float32).reshape(-1, 3), palette.astype(np.float32))
    small = Image.frombytes("P", picture.size, nearest.astype(np.uint8).tobytes())
    small.putpalette(palette.tobytes())
    return small


def save_picture(window: QWidget, path: Path) -> None:
    settle()
    picture = ImageQt.fromqpixmap(window.grab()).convert("RGB")
    with_few_colours(picture).save(path, optimize=True)


def main(folder: Path) -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        application = make_application()
        appearance().set_scheme("light")
        window = MainWindow()
        window.resize(1280, 720)
        window.show()
        for name, shown in follow_tutorial(window, Path(scratch)):
            save_picture(shown, folder / f"{name}.png")
        window.setWindowModified(False)
        application.closeAllWindows()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "pictures")
