"""The Preprocess tab"""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.tables import Tables
from benchmarks.window import open_window, print_actions_heading, report
from workbench.engine.catalogue import Spec
from workbench.gui.main_window import MainWindow
from workbench.gui.preprocess.step_dialog import StepDialog


def write_wide_table(path: Path, attributes: int, rows: int = 500) -> Path:
    numbers = np.random.default_rng(1).normal(size=(rows, attributes))
    names = [*(f"x{index}" for index in range(attributes)), "class"]
    np.savetxt(path, np.c_[numbers, numbers[:, 0] > 0], "%.3g", ",", header=",".join(names), comments="")
    return path


def look_and_change(window: MainWindow, path: Path, size: str) -> None:
    report(f"open {size}", partial(window.session.open, path))
    tab = window.workspace.preprocess
    number = next(index for index, attribute in enumerate(window.session.data.attributes) if attribute.is_ordered)

    def find() -> None:
        tab.rows.query.setText(f"{window.session.data.attributes[number].name} > 0")
        tab.rows.query.returnPressed.emit()

    actions = {
        "all histograms": partial(tab.pages.open, "All histograms"),
        "scroll to the last histogram": lambda: QTest.keyClick(tab.histograms.grid, Qt.Key.Key_End),
        "sort the attributes": partial(tab.attributes.table.sortByColumn, 4, Qt.SortOrder.DescendingOrder),
        "select every attribute": tab.attributes.table.selectAll,
        "search the attributes": partial(tab.attributes.search.setText, "1"),
        "show the rows": partial(tab.pages.open, "Data"),
        "scroll to the last row": lambda: tab.rows.table.scrollToBottom(),
        "sort the rows": lambda: tab.rows.table.horizontalHeader().setSortIndicator(
            number, Qt.SortOrder.AscendingOrder
        ),
        "select every cell": lambda: tab.rows.table.selectAll(),
        "edit a cell": lambda: tab.rows.model.setData(tab.rows.model.index(0, number), "1"),
        "find rows": find,
        "preview standardising": partial(tab.ask_for_step, Spec("standardize")),
        "apply it": lambda: tab.findChild(StepDialog).apply_button.click(),
        "undo": window.session.undo,
    }
    for name, action in actions.items():
        report(name, action)


def on_long_and_wide(look: Callable[[MainWindow, Path, str], None], tables: Tables) -> None:
    print_actions_heading()
    with open_window() as window:
        look(window, tables.made(1_000_000).with_suffix(".csv"), "1,000,000 rows")
    with open_window() as window, tempfile.TemporaryDirectory() as scratch:
        look(window, write_wide_table(Path(scratch) / "wide.csv", 5000), "5,000 attributes")


run = partial(on_long_and_wide, look_and_change)
