import runpy

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMessageBox

from workbench import engine
from workbench.gui.classify.run_actions import RunActions
from workbench.gui.exporting import actions
from workbench.gui.exporting.run_chooser import RunChooser


@pytest.fixture
def saved(app, qtbot, tmp_path, monkeypatch):
    def save(action, result, name):
        monkeypatch.setattr(actions, "ask_save", lambda *_: tmp_path / name)
        action(app.window, result)
        app.settle()
        return tmp_path / name

    return save


def message(app, qtbot):
    qtbot.waitUntil(lambda: app.window.findChild(QMessageBox) is not None)
    box = app.window.findChild(QMessageBox)
    text = box.text()
    box.close()
    return text


def test_the_buttons_under_a_run_write_each_export(app, saved):
    app.open_sample("play-tennis.csv")
    app.train()
    buttons, result = app.window.findChild(RunActions), app.session.current_run.result

    def clicked(text, name):
        action = next(
            action
            for action in buttons.findChildren(QAction)
            if action.text().replace("&", "").startswith(f"Save {text}")
        )
        return saved(lambda *_: action.trigger(), result, name)

    assert clicked("report", "report.pdf").read_bytes().startswith(b"%PDF")
    assert runpy.run_path(str(clicked("Python script", "run.py")))["scores"].kappa == result.scores.kappa
    assert runpy.run_path(str(clicked("tree as", "tree.py")))["CLASSES"] == list(result.classes)


def test_a_report_takes_the_runs_that_are_ticked(app, saved):
    app.open_sample("play-tennis.csv")
    app.train()
    app.session.add_run(engine.classify(engine.load_sample("iris"), "oner"))
    app.session.add_run(engine.classify(engine.load_sample("iris"), "zeror"))
    app.click(app.classify.result.run_actions.buttons["Save report…"])
    chooser = app.window.findChild(RunChooser)
    assert [run.name for run in chooser.chosen] == ["OneR", "ZeroR"]
    app.click(chooser.only_button)
    page = saved(lambda *_: app.click(chooser.save_button), None, "one.html").read_text(encoding="utf-8")
    assert "ZeroR baseline" in page and "OneR" not in page


def test_a_copy_of_the_rows_is_announced(app, qtbot, saved):
    saved(actions.save_script, engine.classify(engine.load_text("a,b\n" + "1,x\n2,y\n" * 10)), "run.py")
    assert "run-data.csv" in message(app, qtbot)


def test_a_refusal_is_shown(app, qtbot, saved):
    path = saved(actions.save_tree_code, engine.classify(engine.load_sample("iris"), filters=["pca"]), "tree.sql")
    assert "principal component" in message(app, qtbot)
    assert not path.exists()
