import json

import pytest
import xlsxwriter
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QLabel, QMessageBox

from tests.gui.driver import cells
from tests.gui.keys import Keys, page_faults
from workbench import engine
from workbench.gui.appearance import appearance
from workbench.gui.importing.dialog import ImportDialog
from workbench.gui.scoring import actions, file_page, saving

TRAINING = "<b>size</b>,colour,sold\n" + "".join(
    f"{size},{colour},{'=1+1' if size > 6 and colour == 'red' else '$a$'}\n"
    for size in range(1, 13)
    for colour in ("red", "blue")
)


@pytest.fixture
def train(write):
    return lambda *learner, **job: engine.classify(engine.load(write("train.csv", TRAINING)), *learner, **job)


@pytest.fixture
def opened(app):
    """Waits for a scoring window, and closes it after the test."""
    windows = []

    def wait(window):
        windows.append(window)
        app.settle()
        return window

    yield wait
    for window in windows:
        window.close()


@pytest.fixture
def window(app, opened, train, tmp_path):
    engine.save_model(train(), tmp_path / "m.wbmodel")
    return opened(actions.open_model(app.window, tmp_path / "m.wbmodel"))


def drop(app, window, path):
    offered = QMimeData()
    offered.setUrls([QUrl.fromLocalFile(str(path))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, offered, *buttons))
    app.settle()
    return window.file_page


def test_a_dropped_file_is_checked_then_scored_then_saved(app, window, write, tmp_path, monkeypatch):
    page = drop(app, window, write("new.csv", "Colour,<b>size</b>,sold\nred,9,=1+1\npink,2,$a$\nred,900,$a$\n"))
    assert [line[2] for line in cells(page.columns.table)] == ["1 far out", "1 unseen", "true class"]
    assert "pink" in page.notes.toPlainText()
    assert not page.scored.isVisible()
    app.click(page.score_button)
    app.settle()
    assert [line[0] for line in cells(page.scored.rows)] == ["=1+1", "$a$", "=1+1"]
    app.click_cell(page.scored.rows, 0)
    assert "<b>size</b> is above 6" in page.scored.reason.text()
    assert {label.textFormat() for label in window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}

    app.go_to(page.scored.tabs, "Confusion matrix")
    assert cells(page.scored.matrix)[:2] == [["1", "1", "2"], ["0", "1", "1"]]
    app.click_cell(page.scored.matrix, 0, 1)
    assert [line[4] for line in cells(page.scored.rows)] == ["900"]

    monkeypatch.setattr(file_page, "ask_save", lambda *_: tmp_path / "out.xlsx")
    app.click(page.save_button)
    app.settle()
    assert len(engine.load(tmp_path / "out.xlsx")) == 3


def test_a_missing_column_is_refused_until_another_is_chosen(app, window, write):
    page = drop(app, window, write("new.csv", "paint,<b>size</b>\nred,9\n"))
    assert "lacks “colour”" in page.banner.message.text()
    assert not page.score_button.isVisible()
    page.columns.chooser.textActivated.emit("paint")
    app.settle()
    assert not page.banner.isVisible()
    app.click(page.score_button)
    app.settle()
    assert cells(page.scored.rows)[0][0] == "=1+1"
    drop(app, window, write("next.csv", "paint,<b>size</b>\nred,9\n"))
    assert page.banner.isVisible() and not page.scored.isVisible() and not page.save_button.isVisible()


def test_a_file_with_two_tables_asks_which(app, window, write):
    case = {"colour": "red", "<b>size</b>": 9}
    page = drop(app, window, write("new.json", json.dumps({"one": [case], "two": [case, case]})))
    page.option_chooser.textActivated.emit("two")
    app.settle()
    assert page.score_button.text() == "Score 2 rows"


def test_a_typed_case_is_scored_as_it_is_typed(app, window):
    page = app.go_to(window.tabs, "One case")
    assert page.form.editors[0].placeholderText() == "1 to 12"
    app.choose(page.form.editors[1], "red")
    for typed, said in (("9", "=1+1"), ("2", "$a$"), ("x", "No answer"), ("900", "=1+1")):
        app.type_into(page.form.editors[0], typed)
        app.settle()
        assert page.prediction.text() == said
    assert "far outside" in page.cautions.text()
    assert cells(page.shares) == [["=1+1", "100.0%"]]


def test_a_run_says_how_it_tested_and_that_it_keeps_rows(app, opened, train, tmp_path, monkeypatch):
    result = train("knn", test=engine.TrainingSet())
    window = opened(actions.score_with_run(app.window, result))
    assert window.figure.text() == "100.0% correct"
    assert "own training rows" in window.cautions.text()
    monkeypatch.setattr(saving, "ask_save", lambda *_: tmp_path / "k.wbmodel")
    actions.save_run_model(app.window, result)
    app.settle()
    box = app.window.findChild(QMessageBox)
    assert "holds training rows" in box.text()
    box.close()
    assert engine.load_model(tmp_path / "k.wbmodel").learner.name == "knn"


def test_a_damaged_model_is_refused_with_the_reason(app, opened, write):
    window = opened(actions.open_model(app.window, write("m.wbmodel", "not a zip")))
    assert "damaged" in window.banner.message.text()


def test_another_sheet_of_a_workbook_can_be_scored(app, window, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "new.xlsx") as book:
        book.add_worksheet("About").write_column(0, 0, ["weight", *range(9)])
        sheet = book.add_worksheet("Rows")
        sheet.write_row(0, 0, ["colour", "<b>size</b>"])
        sheet.write_row(1, 0, ["red", 9])
    page = drop(app, window, tmp_path / "new.xlsx")
    assert not page.score_button.isVisible()
    app.click(page.reading_button)
    dialog = page.findChild(ImportDialog)
    app.qtbot.waitUntil(dialog.open_button.isEnabled)
    app.choose(dialog.form.boxes["table"], "Rows")
    app.qtbot.waitUntil(dialog.open_button.isEnabled)
    app.click(dialog.open_button)
    app.settle()
    assert page.score_button.text() == "Score 1 row"


def test_every_page_fits_and_can_be_reached_by_keyboard_with_large_text(app, opened, train, write):
    appearance().text_scale = 1.5
    appearance().apply()
    Keys(app)
    window = opened(actions.score_with_run(app.window, train(decision=engine.Threshold("=1+1", 0.3))))
    window.activateWindow()
    page = drop(app, window, write("new.csv", "Colours,<b>size</b>,sold\nred,9,=1+1\npink,2,$a$\n"))
    faults = page_faults(window)
    for next_step in (page.banner.button, page.score_button):
        app.click(next_step)
        app.settle()
        faults += page_faults(window)
    assert page.scored.rows.model().headerData(1, Qt.Orientation.Horizontal) == "Probability of =1+1"
    for title in ("One case", "The model"):
        app.go_to(window.tabs, title)
        faults += page_faults(window)
    assert not faults
