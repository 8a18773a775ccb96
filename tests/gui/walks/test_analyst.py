"""An analyst cleans a messy workbook, compares learners, sets a threshold, saves, restarts and scores a new file."""

import csv

import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel

from tests.gui.driver import Driver, cells
from tests.gui.walks import analyst_files as files
from workbench import engine
from workbench.gui.main_window import MainWindow
from workbench.gui.scoring.window import ScoringWindow


@pytest.fixture
def next_file(monkeypatch):
    """Says which file the user picks in the next dialog."""

    def pick(path):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path)])
        return path

    return pick


@pytest.fixture
def restarted(app, qtbot):
    later = Driver(MainWindow(), qtbot)
    yield later
    later.window.close()
    later.settle()
    later.window.deleteLater()


def press(app, within, start):
    [found] = [b for b in within.findChildren(QAbstractButton) if b.isVisible() and b.text().startswith(start)]
    app.click(found)
    app.settle()


def words_in(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def clean(app):
    page, listed = app.preprocess, app.preprocess.attributes.table
    types = {line[1]: line[2] for line in cells(listed)}
    assert types["Customer no"] == "ID, ignored"
    assert [types[name] for name in ("Joined", "Monthly fee", "Churned")] == ["date", "numeric", "nominal, class"]
    check = app.go_to(page.pages, "Check (4)")
    assert "“Cancelled on” alone predicts" in words_in(check)
    for remedy in ("Ignore it", "Drop the repeats", "Make it missing"):
        press(app, check, remedy)
    assert "600 rows" in app.window.workspace.class_chooser.summary.text()
    app.click_cell(listed, list(types).index("Last note"), 1)
    press(app, app.go_to(page.pages, "Attribute"), "Count its words")


def compare_and_set_a_threshold(app):
    board = app.tab("Compare").page("Leaderboard")
    app.type_into(board.line_up.editors["repeats"].widget, "1")
    app.type_into(board.line_up.editors["folds"].widget, "5")
    press(app, board, "Compare")
    assert board.measure_box.currentText() == "ROC area"
    assert cells(board.lines)[0][0] == "Naive Bayes"
    press(app, board, "Open in Classify")
    press(app, app.classify, "Set a threshold")
    press(app, app.classify, "Choose for me")
    assert "chosen from training rows alone" in words_in(app.classify.result.headline)


def test_from_a_messy_workbook_to_next_months_answers(app, restarted, next_file, tmp_path):
    next_file(files.write_workbook(tmp_path / "customers.xlsx", files.this_month()))
    app.menu("File", "Open…")
    app.settle()
    clean(app)
    compare_and_set_a_threshold(app)
    model = next_file(tmp_path / "churn.wbmodel")
    app.menu("Model", "Save model")
    app.settle()
    assert "Saved churn.wbmodel" in words_in(app.window)

    # The same job in Python, from the European export, and on a tidy copy of next month's rows.
    exported = engine.load(files.write_european(tmp_path / "customers.csv", files.this_month()))
    job = {"test": engine.CrossValidation(5), "decision": engine.BestThreshold("1")}
    result = engine.classify(exported, "naive-bayes", filters=map(str, app.session.steps), **job)
    expected = engine.predict(result, files.write_tidy(tmp_path / "tidy.csv", files.next_month()))
    (_, alarms), (missed, found) = result.scores.confusion.astype(int)
    assert 0 < expected.predicted.count("1") < 30

    app.window.setWindowModified(False)
    app.window.close()
    app = restarted
    app.window.show()
    next_file(model)
    app.menu("Model", "Open model")
    app.settle()
    window = app.window.findChild(ScoringWindow)
    assert f"It found {found} of {found + missed} that are “1”, with {alarms} false alarm" in words_in(window)

    april = next_file(files.write_as_exported(tmp_path / "april.csv", files.next_month()))
    press(app, window, "Choose a file")
    assert "lacks “Support calls”" in words_in(window)
    press(app, window, "Use “Calls to support”")
    page = window.file_page
    remarks = {line[0]: line[2] for line in cells(page.columns.table)}
    assert [remarks[name] for name in ("Plan", "Support calls", "Postcode")] == ["6 unseen", "4 missing", "matched"]
    assert next(iter(remarks)) == "Plan"
    press(app, window, "Score 120 rows")
    assert [line[0] for line in cells(page.scored.rows)] == expected.predicted
    assert f"“1” for {expected.predicted.count('1')}." in words_in(window)

    out = next_file(tmp_path / "april scored.csv")
    press(app, window, "Save the scored table")
    assert "Saved" in words_in(window)
    before, (heading, *after) = (
        list(csv.reader(path.read_text(encoding).splitlines(), delimiter=";"))
        for path, encoding in ((april, "cp1252"), (out, "utf-8-sig"))
    )
    assert [line[:-3] for line in (heading, *after)] == before
    assert heading[-3:] == ["predicted Churned", "probability of 0", "probability of 1"]
    assert [line[-3] for line in after] == expected.predicted
    assert not any("." in line[-1] for line in after)
    risks = [float(line[-1].replace(",", ".")) for line in after]
    assert np.allclose(risks, expected.answers.probabilities[:, 1], atol=1e-6, rtol=0)
    window.close()
