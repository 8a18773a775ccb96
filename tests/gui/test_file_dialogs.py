from pathlib import Path

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QLineEdit

from workbench.gui.preferences import last_folder, recent_files, remember_file, remember_folder
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background

KINDS = {"csv": "CSV", "arff": "ARFF"}


@pytest.fixture
def typed(tmp_path, monkeypatch):
    """What the user types each time that the dialog shows. "" takes the name on offer, and an empty list cancels."""
    names = []

    def answer(dialog):
        if not names:
            return 0
        if name := names.pop(0):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(name)
        return 1

    remember_folder(tmp_path)
    monkeypatch.setattr(QFileDialog, "exec", answer)
    return names


@pytest.mark.parametrize(
    ("name", "saved"), [("", "a b  c.csv"), ("x", "x.csv"), ("x.ARFF", "x.ARFF"), ("week 1.2", "week 1.2.csv")]
)
def test_a_saved_file_has_an_ending_that_it_can_be_opened_by(app, typed, tmp_path, name, saved):
    typed.append(name)
    assert ask_save(app.window, "Save", "a/b:\nc.", KINDS) == tmp_path / saved


def test_an_added_ending_does_not_overwrite_a_file_unasked(app, typed, write):
    there = write("week 1.2.csv", "old")
    typed.append("week 1.2")
    assert ask_save(app.window, "Save", "", KINDS) is None
    typed += ["week 1.2", ""]
    assert ask_save(app.window, "Save", "", KINDS) == there


def test_odd_names_are_remembered_as_they_are(tmp_path):
    paths = [tmp_path / name for name in ("a, b.csv", "@Size(1 2)", "Übung 表 ; #1 = 5%.csv")]
    for path in paths:
        path.mkdir()
        remember_file(path)
        remember_folder(path)
        assert last_folder() == path
    assert recent_files() == paths[::-1]


def test_a_last_folder_that_has_gone_is_not_offered(tmp_path):
    remember_folder(tmp_path / "memory stick")
    assert last_folder().is_dir()


@pytest.mark.parametrize(("name", "opens"), [("report #1.pdf", "report #1.pdf"), ("run.py", "")])
def test_a_save_is_announced_and_a_script_is_never_run(app, tmp_path, monkeypatch, name, opens):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(Path(url.toLocalFile())))
    save_in_background(app.window, lambda job: None, announce=tmp_path / name)
    app.settle()
    assert app.window.banner.message.text() == f"Saved {name} in {tmp_path}."
    app.click(app.window.banner.button)
    assert opened == [tmp_path / opens]
