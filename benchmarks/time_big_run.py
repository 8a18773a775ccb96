"""Using, keeping and comparing runs on a million rows"""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest.mock import patch

from PySide6.QtWidgets import QFileDialog

from benchmarks.tables import Tables
from benchmarks.window import open_in_classify, open_window, print_actions_heading, report
from workbench.engine.evaluation.methods import Split
from workbench.engine.learners import LEARNERS
from workbench.gui.exporting import actions as exporting
from workbench.gui.main_window import MainWindow
from workbench.gui.scoring import actions as scoring
from workbench.gui.scoring.window import ScoringWindow

# Settings that keep the slow learners short. What the window does with their results is the same.
_LEARNERS = (
    *("zeror", "oner", "naive-bayes", "bayes-net", "logistic", "mlp:epochs=1", "cart:max_depth=8"),
    *("random-forest:trees=2", "gradient-boosting:rounds=5"),
)


def saving(path: Path, action: Callable[[], object]) -> None:
    with patch.multiple(QFileDialog, exec=lambda _: 1, selectedFiles=lambda _: [str(path)]):
        action()


def train(window: MainWindow, learner: str, pages: tuple[str, ...]) -> None:
    classify = window.workspace.classify
    classify.learner.set_spec(LEARNERS.parse(learner))
    classify.method.set_method(Split(), seed=1)
    classify.result.open_page("Overview")
    report(f"train {learner}", classify.train_button.click)
    for title in pages:
        if classify.result.pages[title].suits(window.session.current_run.result):
            report(f"its {title} page", partial(classify.result.open_page, title))


def keep(window: MainWindow, table: Path, folder: Path) -> None:
    result, model, project = window.session.current_run.result, folder / "j48.wbmodel", folder / "work.wbproject"
    for name, action in {
        "report.pdf": partial(exporting.save_report, window, result),
        "report.html": partial(exporting.save_report, window, result),
        "tree.py": partial(exporting.save_tree_code, window, result),
        "tree.sql": partial(exporting.save_tree_code, window, result),
        model.name: partial(scoring.save_run_model, window, result),
        project.name: window.project.save_as,
        **{f"table.{ending}": window.save_table for ending in ("csv", "arff", "json", "parquet", "xlsx")},
    }.items():
        report(f"save {name}", partial(saving, folder / name, action))
    report("open the model", partial(window.open_path, model))
    page = window.findChild(ScoringWindow).file_page
    report("match a file to it", partial(page.open, table))
    report("score the file", page.score_button.click)
    report("save the scored table", partial(saving, folder / "scored.csv", page.save_button.click))
    report("close that window", page.window().close)
    report("open the project", partial(window.open_path, project))
    for ending in ("arff", "json", "parquet", "xlsx"):
        report(f"open table.{ending}", partial(window.open_path, folder / f"table.{ending}"))


def compare(window: MainWindow) -> None:
    workspace = window.workspace
    report("open Compare", partial(workspace.open, "Compare"))
    tab = workspace.page("Compare")
    tab.page("Leaderboard").line_up.tick([LEARNERS.parse(name) for name in ("oner", "naive-bayes")])
    report("compare two learners", tab.page("Leaderboard").start_button.click)
    for title in ("Curves", "Tune"):
        report(f"open {title}", partial(tab.open, title))
        page = tab.page(title)
        page.learner.set_spec(LEARNERS.parse("oner"))
        page.method.set_method(Split(), seed=1)
        report(f"{page.start_button.text()}, OneR", page.start_button.click)
    report("open Select attributes", partial(workspace.open, "Select attributes"))
    report("rank, in 10 folds too", workspace.page("Select attributes").start_button.click)


def run(tables: Tables) -> None:
    print_actions_heading()
    table = tables.made(1_000_000).with_suffix(".csv")
    with open_window() as window, tempfile.TemporaryDirectory() as scratch:
        open_in_classify(window, tables)
        train(window, "j48", ("Tree", "Rules", "Curves", "Predictions", "Text"))
        keep(window, table, Path(scratch))
        for learner in _LEARNERS:
            train(window, learner, ("Model", "Rules", "Text"))
        compare(window)
