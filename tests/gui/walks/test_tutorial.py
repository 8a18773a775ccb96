"""The tutorial is followed in the window, by the script that takes its pictures, and held to what is shown."""

import re
import runpy

from PIL import Image
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel, QSpinBox, QTabBar, QWidget

from workbench.engine.trees.text import tree_text
from workbench.gui.manual.pages import FOLDER
from workbench.gui.tree.view import TreeView

SCRIPT = runpy.run_path(str(FOLDER / "screenshots.py"))
STEPS = re.split(r"^## \d+\. ", (FOLDER / "tutorial.md").read_text("utf-8"), flags=re.MULTILINE)[1:]


def numbers_in(text):
    return {float(number) for number in re.findall(r"(?<![\w.])\d+(?:\.\d+)?", text)}


def words_of(widget):
    match widget:
        case QLabel() | QAbstractButton() | QSpinBox():
            return [widget.text()]
        case QComboBox():
            return [widget.currentText()]
        case QTabBar():
            return [widget.tabText(i) for i in range(widget.count())]
        case TreeView():
            return [tree_text(widget.tree)]
        case QAbstractItemView() if model := widget.model():
            columns = range(model.columnCount() if hasattr(widget, "horizontalHeader") else 1)
            return [str(model.index(r, c).data()) for r in range(min(model.rowCount(), 20)) for c in columns]
    return []


def words_in_sight(window):
    words = [word for widget in window.findChildren(QWidget) if widget.isVisible() for word in words_of(widget)]
    return {word.replace("&", "").strip().removesuffix(".") for word in words}


def test_each_step_shows_the_words_and_numbers_that_the_tutorial_gives(app, tmp_path):
    # What the reader presses in a step, and has gone by the time of its picture.
    pressed = {"Score 690 rows"}
    for step, (name, window) in zip(STEPS, SCRIPT["follow_tutorial"](app.window, tmp_path), strict=True):
        SCRIPT["save_picture"](window, tmp_path / f"{name}.png")
        assert f"(pictures/{name}.png)" in step
        with Image.open(tmp_path / f"{name}.png") as taken, Image.open(FOLDER / "pictures" / f"{name}.png") as kept:
            assert len(taken.getcolors()) > 100 and kept.mode == "P"
        shown, prose = words_in_sight(window) | pressed, " ".join(re.sub(r"(?m)^\d\. ", "", step).split())
        menus = {action.text().replace("&", "") for action in app.window.findChildren(QAction)}
        for bold in re.findall(r"\*\*(.+?)\*\*", prose):
            assert set(bold.split(" > ")) <= menus if " > " in bold else bold in shown, (name, bold)
        assert not numbers_in(prose) - numbers_in(" ".join(shown)), name
    assert {path.name for path in tmp_path.glob("*.png")} == {path.name for path in (FOLDER / "pictures").iterdir()}
