import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QPlainTextEdit, QTableView

from tests.gui.driver import Driver, cells
from workbench.engine.context import Context
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.evaluation.hiding import HiddenRows
from workbench.engine.evaluation.methods import Bootstrap, CrossValidation, Split, ThreeWaySplit, TrainingSet
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.engine.samples import SAMPLES
from workbench.engine.storage.projects import load_project
from workbench.gui.main_window import MainWindow
from workbench.gui.preferences import recent_files
from workbench.gui.projects import autosave, keeper
from workbench.gui.projects.recovery import RecoveryFolder, abandoned_folders
from workbench.gui.workspace import TABS

Answer = QMessageBox.StandardButton
IRIS = next(sample.path for sample in SAMPLES if sample.file == "iris.csv")
ROOT = Path(__file__).parents[2]


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Where Save as saves."""
    monkeypatch.setattr(keeper, "ask_save", lambda *_: tmp_path / "work.wbproject")
    return tmp_path / "work.wbproject"


@pytest.fixture
def new_window(app, qtbot):
    windows = []

    def launch():
        windows.append(MainWindow())
        windows[-1].resize(1280, 720)
        windows[-1].show()
        return Driver(windows[-1], qtbot)

    yield launch
    for window in windows:
        window.setWindowModified(False)
        window.close()
        app.settle()
        window.deleteLater()


def add_steps(app, *steps):
    app.session.add_steps([FILTERS.parse(step) for step in steps])
    app.settle()


def train(app, learner, method):
    app.session.train(app.session.experiment(LEARNERS.parse(learner), method))
    app.settle()


def save(app):
    next(action for action in app.window.findChildren(QAction) if action.text() == "&Save project").trigger()
    app.settle()


def drop(app, path):
    offered = QMimeData()
    offered.setUrls([QUrl.fromLocalFile(path)])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, offered, *buttons))
    app.settle()


def questions(app):
    return [box for box in app.window.findChildren(QMessageBox) if box.isVisible()]


def answer(app, choice):
    [box] = questions(app)
    app.click(box.button(choice))
    app.settle()


def every_page(app):
    """The words and cells on each page of each run."""
    app.tab("Classify")
    seen = {}
    for run in app.session.runs:
        app.session.show_run(run)
        tabs = app.classify.result.tabs
        for index in filter(tabs.isTabVisible, range(tabs.count())):
            tabs.setCurrentIndex(index)
            app.settle()
            parts = [(QLabel, QLabel.text), (QPlainTextEdit, QPlainTextEdit.toPlainText), (QTableView, cells)]
            shown = [read(w) for kind, read in parts for w in tabs.currentWidget().findChildren(kind) if w.isVisible()]
            seen[run.name, tabs.tabText(index)] = sorted(map(str, shown))
    return seen


def test_a_project_reopens_as_it_was_though_its_source_has_gone(app, new_window, file, tmp_path):
    source = tmp_path / "notes.csv"
    lines = [f"{'win cash' if i % 2 else 'see you'} at {i};{i % 7},5;{'spam' if i % 2 else 'ham'}" for i in range(40)]
    source.write_text("\n".join(["note;size;kind", *lines]), encoding="utf-8")
    app.session.open(source, ReadOptions(decimal=","))
    app.settle()
    add_steps(app, "pick-rows:rows=2;5,action=remove", "words", "normalize")
    for learner, method in (
        ("j48", CrossValidation(3)),
        ("naive-bayes", Split(70)),
        ("knn", TrainingSet()),
        ("oner", Bootstrap(3)),
    ):
        train(app, learner, method)
    app.session.rename_run(app.session.runs[0], "<b>first</b>")
    app.session.keep("learners", (LEARNERS.parse("j48"),))
    before = every_page(app)
    app.session.show_run(app.session.runs[1])
    assert len(app.session.runs) == 4 and app.window.isWindowModified()
    save(app)
    assert (app.window.windowTitle(), app.window.isWindowModified()) == ("work.wbproject – Workbench", False)
    source.unlink()

    later = new_window()
    drop(later, file)
    assert (later.session.steps, later.session.kept) == (app.session.steps, app.session.kept)
    assert later.session.source.source == app.session.source.source
    assert later.session.source.columns[0].to_pylist() == app.session.source.columns[0].to_pylist()
    assert (later.session.data.words.counts != app.session.data.words.counts).nnz == 0
    assert later.session.current_run is later.session.runs[1]
    assert later.tab("Classify").result.headline.isVisible()
    assert every_page(later) == before
    assert not later.window.isWindowModified() and recent_files()[0] == file
    train(later, "j48", CrossValidation(3))
    assert later.session.current_run.result.scores.accuracy == app.session.runs[0].result.scores.accuracy
    later.window.change_reading()
    assert "has moved or gone" in later.window.banner.message.text()


def test_rows_held_back_are_still_hidden_after_reopening(app, new_window, file):
    app.open(IRIS)
    app.session.hold_back(HiddenRows(ThreeWaySplit(), 3))
    app.settle()
    save(app)
    later = new_window()
    drop(later, file)
    later.tab("Classify")
    assert later.session.held_back > 0
    assert np.array_equal(later.session.data.row_numbers, app.session.data.row_numbers)


def test_only_looking_is_not_unsaved_work(app):
    app.session.open_sample(next(sample for sample in SAMPLES if sample.steps))
    app.settle()
    assert not app.window.isWindowModified()
    app.open(IRIS)
    for title in TABS:
        app.tab(title)
    assert not app.window.isWindowModified()
    add_steps(app, "normalize")
    assert app.window.isWindowModified()
    app.session.undo()
    app.settle()
    assert app.window.close()


@pytest.mark.parametrize(
    ("choice", "closes", "saves"), [(Answer.Save, 1, 1), (Answer.Discard, 1, 0), (Answer.Cancel, 0, 0)]
)
def test_closing_with_unsaved_work_asks(app, file, choice, closes, saves):
    app.open(IRIS)
    train(app, "zeror", TrainingSet())
    assert not app.window.close()
    answer(app, choice)
    assert (app.window.isHidden(), file.exists()) == (closes, saves)


def test_a_save_that_fails_keeps_the_window_open(app, tmp_path, monkeypatch):
    monkeypatch.setattr(keeper, "ask_save", lambda *_: tmp_path / "absent" / "work.wbproject")
    app.open(IRIS)
    add_steps(app, "normalize")
    app.window.close()
    answer(app, Answer.Save)
    assert "Cannot save" in questions(app)[0].text()
    answer(app, Answer.Ok)
    assert app.window.isVisible() and app.window.isWindowModified()


def test_opening_a_project_over_unsaved_work_asks_and_a_damaged_one_changes_nothing(app, file):
    app.open(IRIS)
    save(app)
    add_steps(app, "normalize")
    damaged = file.with_name("damaged.wbproject")
    damaged.write_bytes(file.read_bytes()[:-200])
    for path, choice, steps in (file, Answer.Cancel, 1), (damaged, Answer.Discard, 1), (file, Answer.Discard, 0):
        drop(app, path)
        answer(app, choice)
        assert len(app.session.steps) == steps == app.window.isWindowModified()
        assert app.window.banner.isVisible() == (path == damaged)


def test_save_does_not_put_another_table_in_a_projects_file(app, file, tmp_path):
    app.open(IRIS)
    train(app, "zeror", TrainingSet())
    save(app)
    app.open(Path(shutil.copy(IRIS, tmp_path / "other.csv")))
    assert (app.window.project.path, app.window.isWindowModified()) == (None, False)
    app.session.undo()
    app.settle()
    assert (app.window.project.path, app.window.isWindowModified()) == (file, False)


def test_autosave_writes_the_table_once_and_other_windows_leave_it_alone(new_window, qtbot, monkeypatch, file):
    monkeypatch.setattr(autosave, "LEAST_PAUSE_MS", 0)
    app = new_window()
    app.open(IRIS)
    add_steps(app, "normalize")
    folder = app.window.project.autosave.folder
    qtbot.waitUntil(lambda: folder.newest == 1)
    add_steps(app, "standardize")
    qtbot.waitUntil((folder.path / "1.changes").exists)
    assert folder.newest == 1 and folder.read(Context()).steps == app.session.steps
    assert new_window().window.project.recovery.isHidden() and folder.newest == 1
    save(app)
    assert not list(folder.path.parent.iterdir())


CHILD = """
import sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from workbench.engine.evaluation.methods import TrainingSet
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.gui.application import MainWindow, make_application
from workbench.gui.projects import autosave

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
autosave.LEAST_PAUSE_MS = 0
application, window = make_application(), MainWindow()
session = window.session
session.source_changed.connect(lambda: session.train(session.experiment(LEARNERS.parse("zeror"), TrainingSet())))
session.runs_changed.connect(lambda: QTimer.singleShot(100, lambda: session.add_step(FILTERS.parse("normalize"))))
window.open_path(Path(sys.argv[2]))
application.exec()
"""


def test_work_is_recovered_after_the_program_is_killed(new_window, qtbot, tmp_path, file):
    child = subprocess.Popen([sys.executable, "-c", CHILD, tmp_path / "preferences", IRIS], cwd=ROOT)
    try:
        qtbot.waitUntil(lambda: any(tmp_path.rglob("1.changes")), timeout=120_000)
        assert not abandoned_folders()
    finally:
        child.kill()
        child.wait()
    first, second, third = new_window(), new_window(), new_window()
    offer = first.window.project.recovery
    first.open(IRIS)
    assert "iris.csv" in offer.message.text()
    first.click(offer.recover_button)
    first.settle()
    assert offer.isHidden()
    assert [step.name for step in first.session.steps] == ["normalize"]
    assert first.session.current_run.name == "ZeroR" and first.window.isWindowModified()

    second.click(second.window.project.recovery.recover_button)
    assert "Another Workbench window" in second.window.banner.message.text()
    third.click(third.window.project.recovery.discard_button)
    answer(third, Answer.Discard)
    assert third.window.project.recovery.isHidden()
    assert first.window.project.autosave.folder.newest
    save(first)
    assert len(load_project(file).results) == 1 and not abandoned_folders()


def test_abandoned_work_is_offered_in_turn_and_never_lost_by_one_click(app, new_window):
    app.open(IRIS)
    for title in ("first", "second"):
        folder = RecoveryFolder()
        folder.path.mkdir(parents=True)
        folder.write(app.session.project(), title, Context())
    later = new_window()
    offer = later.window.project.recovery
    first_shown = offer.message.text()
    later.click(offer.later_button)
    assert offer.message.text() != first_shown
    for choice, left in (Answer.Cancel, 2), (Answer.Discard, 1):
        later.click(offer.discard_button)
        answer(later, choice)
        assert len(abandoned_folders()) == left

    later = new_window()
    later.open(IRIS)
    add_steps(later, "normalize")
    later.click(later.window.project.recovery.recover_button)
    answer(later, Answer.Cancel)
    assert len(later.session.steps) == 1 and later.window.project.recovery.isVisible()
