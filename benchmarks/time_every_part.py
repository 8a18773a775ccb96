"""The other readers, steps, rankings and learners, in the window on a million rows with 5% missing"""

import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from benchmarks.shapes import shape_file
from benchmarks.tables import Tables
from benchmarks.time_reading import write_texts
from benchmarks.window import open_in_classify, open_window, print_actions_heading, report, watch
from workbench.engine.evaluation.methods import Split
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.gui.jobs import Lane
from workbench.gui.main_window import MainWindow

_PATIENCE_MILLISECONDS = 6000
_STEPS = (
    *("remove:attributes=x3", "retype:attributes=x0", "derive:name=both,formula=x1 * x2", "class:attribute=c1"),
    *("merge-values:attribute=c2,values=v0;v1,to=low", "keep-rows:condition=x1 > 0", "bands:attribute=x1,cuts=0;50"),
    *("drop-duplicates", "drop-missing", "sample", "replace-missing", "normalize", "log", "discretize:method=mdl"),
    *("discretize:method=equal-frequency", "one-hot", "pca", "select", "balance", "balance:method=smote"),
    "remove-outliers",
)
_RANKINGS = ("gain-ratio", "chi-squared", "relieff", "permutation", "cfs", "forward")
_LEARNERS = ("id3", "ripper", "knn", "svm", "bagging", "adaboost", "random-forest")


def report_for_a_while(name: str, action: Callable[[], object], lane: Lane) -> None:
    """What takes minutes is stopped."""
    patience = QTimer(singleShot=True, interval=_PATIENCE_MILLISECONDS)
    patience.timeout.connect(lane.stop)
    patience.start()
    report(f"{name}, for up to {_PATIENCE_MILLISECONDS // 1000} s", action)
    patience.stop()


def try_step(window: MainWindow, step: str) -> None:
    report(step, partial(window.session.add_step, FILTERS.parse(step)))
    assert window.session.steps, f"{step} was refused"
    watch(window.session.undo)


def read_other_kinds(window: MainWindow, folder: Path) -> None:
    frame = window.session.data.to_frame()
    frame.to_json(folder / "table.jsonl", orient="records", lines=True)
    with closing(sqlite3.connect(folder / "table.db")) as database:
        frame.to_sql("rows", database, index=False)
    write_texts(folder / "texts")
    for path in (folder / "table.jsonl", folder / "table.db", folder / "texts", shape_file("100,000 texts")):
        report(f"open {path.name}", partial(window.session.open, path))
    try_step(window, "words")


def run(tables: Tables) -> None:
    print_actions_heading()
    with open_window() as window, tempfile.TemporaryDirectory() as scratch:
        classify, workspace = open_in_classify(window, tables, missing=0.05), window.workspace
        classify.method.set_method(Split(), seed=1)
        for learner in _LEARNERS:
            classify.learner.set_spec(LEARNERS.parse(learner))
            report_for_a_while(f"train {learner}", classify.train_button.click, window.session.training)
        watch(partial(window.session.choose_class, "x0"))
        classify.learner.set_spec(LEARNERS.parse("linear"))
        report("train linear", classify.train_button.click)
        report("its Predictions page", partial(classify.result.open_page, "Predictions"))
        watch(window.session.undo)
        report("open Select attributes", partial(workspace.open, "Select attributes"))
        ranking = workspace.page("Select attributes")
        for measure in _RANKINGS:
            ranking.method.set_step(FILTERS.parse(f"select:by={measure}"))
            report_for_a_while(f"rank by {measure}", ranking.start_button.click, ranking.lane)
        report("open Preprocess", partial(workspace.open, "Preprocess"))
        for step in _STEPS:
            try_step(window, step)
        read_other_kinds(window, Path(scratch))
