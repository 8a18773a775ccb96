"""Someone does everything in the wrong order, and loses nothing."""

import errno
import os
import sys
import threading

import psutil
import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPlainTextEdit

from tests.gui.driver import PATIENCE_MS, cells
from tests.past_limits import memory_capped
from workbench.engine import workers
from workbench.engine.errors import OUT_OF_MEMORY
from workbench.engine.evaluation import experiment
from workbench.engine.samples import SAMPLES
from workbench.engine.storage import archive
from workbench.engine.storage.projects import load_project

IRIS = next(sample.path for sample in SAMPLES if sample.file == "iris.csv")


class Gate:
    """Holds up calls of a function, as a large table would."""

    def __init__(self, monkeypatch, module, name):
        self.open, self.calls, function = threading.Event(), 0, getattr(module, name)

        def held(*arguments):
            self.calls += 1
            assert self.open.wait(PATIENCE_MS / 1000)
            return function(*arguments)

        monkeypatch.setattr(module, name, held)


@pytest.fixture
def hold(app, monkeypatch):
    gates = []
    yield lambda module, name: gates.append(Gate(monkeypatch, module, name)) or gates[-1]
    for gate in gates:
        gate.open.set()


@pytest.fixture
def open_file(app, monkeypatch):
    def open_file(path):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        app.menu("File", "Open…")
        app.wait_until(lambda: app.window.windowTitle().startswith(path.name))

    return open_file


def runs(app):
    return [(name, score) for name, _, score in cells(app.classify.runs.table)]


def said(banner):
    return banner.message.text() if banner.isVisible() else ""


def choose_learner(app, name):
    app.type_into(app.classify.learner.finder, name)
    app.settle()


def remove_attribute(app, place):
    attributes = app.tab("Preprocess").attributes
    app.click_cell(attributes.table, place, 1)
    app.click(attributes.remove_button)
    app.settle()


def test_another_file_is_opened_during_training(app, hold, open_file):
    app.open_sample("credit.csv")
    classify, training = app.tab("Classify"), hold(experiment, "run")
    app.click(classify.train_button)
    open_file(IRIS)
    assert "started on credit.csv goes on" in said(app.window.banner)
    training.open.set()
    app.settle()
    assert "credit.csv, predicting approved" in classify.result.headline.about.text()
    assert "credit.csv" in runs(app)[0][0] and app.window.workspace.class_chooser.box.currentText() == "species"
    app.train()
    assert "iris.csv, predicting species" in classify.result.headline.about.text()
    assert runs(app)[0] == ("J48 (2)", "96.0%")


def test_training_is_stopped_and_started_quickly(app, hold):
    app.open_sample("iris.csv")
    classify, training = app.tab("Classify"), hold(experiment, "run")
    for _ in range(3):
        app.click(classify.train_button)
        app.wait_until(classify.progress.stop_button.isVisible)
        app.click(classify.progress.stop_button)
        assert classify.progress.isHidden()
    for _ in range(5):
        app.click(classify.train_button)
    training.open.set()
    app.settle()
    assert training.calls == 4
    assert runs(app) == [("J48", "96.0%")] and classify.progress.isHidden() and not said(classify.banner)


def test_the_class_is_removed_and_then_the_run_is_undone_past(app):
    app.open_sample("iris.csv")
    remove_attribute(app, 3)
    app.train()
    before, headline = runs(app), app.classify.result.headline
    remove_attribute(app, 3)
    for title in ("Compare", "Select attributes", "Visualize"):
        app.tab(title)
    app.train()
    assert "has no class" in said(app.classify.banner) and runs(app) == before

    for _ in range(2):
        app.menu("Edit", "Undo")
        app.settle()
    assert "5 attributes" in app.window.workspace.class_chooser.summary.text() and not said(app.classify.banner)
    assert runs(app) == before and "1 step" in headline.about.text()
    assert "petal width" not in app.page("Text").findChild(QPlainTextEdit).toPlainText().partition("pruned tree")[2]
    app.train()
    assert runs(app) == [("J48 (2)", "96.0%"), *before] and "step" not in headline.about.text()


@pytest.mark.parametrize("disk_is_full", [False, True])
def test_the_window_is_closed_during_a_save(app, hold, tmp_path, monkeypatch, disk_is_full):
    def fill_disk(*_):
        raise OSError(errno.ENOSPC, "")

    path = tmp_path / "work.wbproject"
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 1)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(path)])
    app.open_sample("iris.csv")
    app.train()
    app.menu("File", "Save project")
    app.settle()
    app.train()
    saving = hold(archive, "write_archive")
    if disk_is_full:
        monkeypatch.setattr(os, "fsync", fill_disk)
    app.menu("File", "Save project")
    for _ in range(2):
        app.menu("File", "Quit")
    assert app.window.isVisible() and "will close when the file has been saved" in said(app.window.banner)
    saving.open.set()
    app.settle()
    assert app.window.isVisible() == app.window.isWindowModified() == disk_is_full
    assert len(load_project(path).results) == 2 - disk_is_full and not list(tmp_path.glob(".saving*"))
    if disk_is_full:
        [box] = app.window.findChildren(QMessageBox)
        assert "No space left" in box.text() and len(runs(app)) == 2
        box.close()


def test_the_worker_process_is_lost(app, monkeypatch):
    def kill_first(worker, *job):
        psutil.Process(worker.process.pid).kill()
        return ask(worker, *job)

    app.open_sample("iris.csv")
    app.train()
    choose_learner(app, "Logistic")
    ask = workers._Worker.ask
    with monkeypatch.context() as patch:
        patch.setattr(workers._Worker, "ask", kill_first)
        app.train()
    assert "ended without an answer" in said(app.classify.banner) and len(runs(app)) == 1
    app.train()
    assert not said(app.classify.banner) and [name for name, _ in runs(app)] == ["Logistic", "J48"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
def test_memory_runs_out(app, open_file, write):
    app.open_sample("iris.csv")
    app.train()
    # The probabilities alone take 800 MB.
    open_file(write("many.csv", "x,kind\n" + "".join(f"{row % 7},k{row % 1000}\n" for row in range(100_000))))
    app.settle()
    choose_learner(app, "ZeroR")
    with memory_capped(megabytes=200):
        app.train()
    assert said(app.classify.banner) == OUT_OF_MEMORY and len(runs(app)) == 1
    app.menu("Edit", "Undo")
    app.train()
    assert [score for _, score in runs(app)] == ["33.3%", "96.0%"]
