import runpy

import pytest
from PySide6.QtWidgets import QMessageBox

from workbench import engine
from workbench.gui.exporting import actions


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


def test_each_export_is_written_in_the_background(saved):
    result = engine.classify(engine.load_sample("play-tennis"))
    assert saved(actions.save_report, result, "report.pdf").read_bytes().startswith(b"%PDF")
    assert runpy.run_path(str(saved(actions.save_script, result, "run.py")))["scores"].kappa == result.scores.kappa
    assert runpy.run_path(str(saved(actions.save_tree_code, result, "tree.py")))["CLASSES"] == list(result.classes)


def test_a_copy_of_the_rows_is_announced(app, qtbot, saved):
    saved(actions.save_script, engine.classify(engine.load_text("a,b\n" + "1,x\n2,y\n" * 10)), "run.py")
    assert "run-data.csv" in message(app, qtbot)


def test_a_refusal_is_shown(app, qtbot, saved):
    path = saved(actions.save_tree_code, engine.classify(engine.load_sample("iris"), filters=["pca"]), "tree.sql")
    assert "principal component" in message(app, qtbot)
    assert not path.exists()
