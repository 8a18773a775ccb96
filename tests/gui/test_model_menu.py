import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog

from workbench.gui.scoring.window import ScoringWindow


def action(app, text):
    return next(each for each in app.window.findChildren(QAction) if each.text().replace("&", "") == text)


@pytest.fixture
def save_with(app, tmp_path, monkeypatch):
    def save(text, name):
        monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(tmp_path / name)])
        action(app, text).trigger()
        app.settle()
        return tmp_path / name

    return save


def test_the_model_menu_acts_on_the_current_run(app, save_with):
    app.open_sample("iris.csv")
    assert not action(app, "Save model…").isEnabled()
    app.train()
    assert "<html" in save_with("Save report…", "a.html").read_text(encoding="utf-8")
    assert "workbench" in save_with("Save Python script…", "a.py").read_text(encoding="utf-8")
    assert "CASE" in save_with("Save tree as Python or SQL…", "a.sql").read_text(encoding="utf-8")
    app.window.open_path(save_with("Save model…", "a.wbmodel"))
    action(app, "Score new rows…").trigger()
    app.settle()
    windows = app.window.findChildren(ScoringWindow)
    assert [window.isVisible() for window in windows] == [True, True]
    assert app.session.source.name == "iris.csv"
