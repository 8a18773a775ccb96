import gc
import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.gui.driver import PATIENCE_MS, cells
from workbench.engine.evaluation import experiment
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.samples import SAMPLES
from workbench.gui.application import get_ready
from workbench.gui.preferences import recent_files


def test_credit_sample_to_matrix_and_tree(app):
    app.open_sample("credit.csv")
    app.tab("Classify")
    app.choose(app.classify.method.chooser, "Percentage split")
    app.train()
    overview = app.page("Overview")
    assert overview.matrix.isVisible() and overview.tree.view.canvas.isVisible()
    assert cells(overview.matrix) == [["76", "22", "98"], ["7", "102", "109"], ["83", "124", "207"]]
    assert overview.tree.view.root_title == app.session.data.attributes[8].name == "no prior default"
    headline = app.classify.result.headline
    assert (headline.tested.figure.text(), headline.baseline.figure.text()) == ("86.0% correct", "52.7%")
    assert "=== Confusion Matrix ===" in app.page("Text").text.toPlainText()


def test_preprocess_shows_an_attribute_by_class(app):
    app.open_sample("credit.csv")
    assert cells(app.preprocess.attributes.table)[1] == ["2", "age", "numeric", "12", "349"]
    app.click_cell(app.preprocess.attributes.table, 1, 1)
    details = app.preprocess.details
    assert details.facts.values["Maximum"].text() == "80.25"
    assert details.histogram.shown[1].counts.sum() == 678
    app.choose(app.window.workspace.class_chooser.box, "citizen")
    assert (details.name.text(), details.legend.classes) == ("age", ("g", "s", "p"))


def test_runs_reopen_rename_delete_and_give_their_settings(app):
    app.open_sample("iris.csv")
    app.tab("Classify")
    learner, runs = app.classify.learner, app.classify.runs
    app.type_into(learner.form.editors["min_leaf"].widget, "20")
    app.train()
    app.choose(learner.chooser, "ZeroR baseline")
    app.choose(app.classify.method.chooser, "Percentage split")
    app.train()
    assert [line[:2] for line in cells(runs.table)] == [["ZeroR", "70% split"], ["J48 min_leaf=20", "10 folds"]]
    assert not app.page("Overview").tree.isVisible()

    app.click_cell(runs.table, 1)
    assert app.page("Overview").tree.isVisible()
    runs.use_action.trigger()
    assert (str(learner.spec()), app.classify.method.method()) == ("j48:min_leaf=20", CrossValidation(10))
    runs.rename_action.trigger()
    app.type_into(runs.table.findChild(QLineEdit), "<b>small</b>")
    app.settle()
    assert cells(runs.table)[1][0] == "<b>small</b>"
    runs.delete_action.trigger()
    assert [line[0] for line in cells(runs.table)] == ["ZeroR"]
    assert app.classify.result.headline.about.text().startswith("ZeroR")


def test_an_unreadable_file_leaves_the_data_and_runs(app, write):
    app.open_sample("iris.csv")
    app.train()
    app.open(write("broken.csv", "a,b\n1,2\n3,4\n1,2,3\n"))
    assert app.window.banner.isVisible()
    assert "line 4" in app.window.banner.message.text()
    assert (app.session.data.name, len(app.session.runs)) == ("iris.csv", 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,kind\n" + "1,a\n" * 12, "only one value"),
        ("x,kind\n1,a\n2,b\n3,a\n", "at least 10 rows"),
        ("kind\n" + "a\nb\n" * 6, "no usable attribute"),
    ],
)
def test_a_table_that_cannot_train_says_why_and_keeps_the_last_result(app, write, content, cause):
    app.open_sample("iris.csv")
    app.train()
    app.open(write("odd.csv", content))
    app.train()
    assert app.classify.banner.isVisible()
    assert cause in app.classify.banner.message.text()
    assert "iris.csv" in app.classify.result.headline.about.text()


def test_stop_ends_the_job_and_drops_its_result(app, monkeypatch):
    real_fit, may_go_on, fits = experiment.Experiment.fit, threading.Event(), []

    def held_fit(self, training, context, **options):
        may_go_on.wait(60)
        fits.append(len(training))
        return real_fit(self, training, context, **options)

    monkeypatch.setattr(experiment.Experiment, "fit", held_fit)
    app.open_sample("credit.csv")
    app.tab("Classify")
    app.click(app.classify.train_button)
    app.qtbot.waitUntil(app.classify.progress.stop_button.isVisible, timeout=PATIENCE_MS)
    app.click(app.classify.progress.stop_button)
    may_go_on.set()
    app.settle()
    assert len(fits) <= 1
    assert not app.session.runs and not app.classify.progress.isVisible()


def test_a_dropped_file_opens_and_is_remembered(app, write):
    path, dropped = write("mine.csv", SAMPLES[1].path.read_bytes()), QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(path))])
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    app.window.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, dropped, buttons, keys))
    app.settle()
    assert (len(app.session.data), recent_files()) == (14, [path])


def test_a_copied_table_keeps_text_from_becoming_a_formula(app, write):
    app.open(write("t.csv", "=1+1,kind\n1,a\n2,b\n"))
    app.click_cell(app.preprocess.attributes.table, 0)
    app.qtbot.keyClick(app.preprocess.attributes.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text().splitlines()[1].split("\t")[:2] == ["1", "'=1+1"]


def test_a_larger_matrix_has_even_columns_after_a_smaller_one(app, write):
    for classes in (19, 26):
        app.open(write(f"{classes}.csv", "x,kind\n" + "".join(f"{i % classes},k{i % classes}\n" for i in range(260))))
        app.train()
    matrix = app.page("Overview").matrix
    assert len({matrix.columnWidth(column) for column in range(26)}) == 1


def test_getting_ready_stays_behind_the_start_screen(app, qtbot, monkeypatch):
    ended = []
    monkeypatch.setattr(gc, "freeze", lambda: ended.append(True))
    get_ready(app.window)
    qtbot.waitUntil(lambda: bool(ended), timeout=PATIENCE_MS)
    assert app.window.start_screen.isVisible() and "Tree" in app.classify.result.tabs.built
    app.open_sample("credit.csv")
    app.train()
    assert app.page("Tree").view.root_title == "no prior default"
