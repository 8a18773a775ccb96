"""The window"""

from collections.abc import Callable
from functools import partial

from PySide6.QtTest import QTest

from benchmarks.tables import Tables
from benchmarks.timing import print_heading
from benchmarks.window import open_window, watch
from workbench.engine.wording import seconds_text


def report(name: str, action: Callable[[], object]) -> None:
    print(f"| {name} | {' | '.join(map(seconds_text, watch(action)))} |", flush=True)


def run(tables: Tables) -> None:
    print_heading("action", "until done", "longest stall")
    with open_window() as window:
        for rows in (100_000, 1_000_000):
            report(f"open {rows:,} rows", partial(window.session.open, tables.made(rows).with_suffix(".csv")))
            classify = window.workspace.classify
            window.workspace.setCurrentWidget(classify)
            report("J48 and 10 folds, drawn", classify.train_button.click)
            classify.train_button.click()
            QTest.qWait(400)
            report("Stop", classify.progress.stop_button.click)
