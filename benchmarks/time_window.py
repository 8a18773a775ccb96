"""The window"""

from functools import partial

from PySide6.QtTest import QTest

from benchmarks.tables import Tables
from benchmarks.window import open_window, print_actions_heading, report


def run(tables: Tables) -> None:
    print_actions_heading()
    with open_window() as window:
        for rows in (100_000, 1_000_000):
            report(f"open {rows:,} rows", partial(window.session.open, tables.made(rows).with_suffix(".csv")))
            classify = window.workspace.classify
            window.workspace.setCurrentWidget(classify)
            report("J48 and 10 folds, drawn", classify.train_button.click)
            classify.train_button.click()
            QTest.qWait(400)
            report("Stop", classify.progress.stop_button.click)
