import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import Qt

from workbench import engine
from workbench.engine.data.reading.options import ReadOptions
from workbench.gui.importing.dialog import ImportDialog
from workbench.gui.importing.strip import NotesStrip

METERS = "Meter readings\nread;kwh;tariff\n01/02/2024;1,250;day\n01/03/2024;2,500;Day\n01/04/2024;3,750;day\n"


@pytest.fixture
def open_dialog(app):
    def opened(origin):
        dialog = ImportDialog(origin, ReadOptions(), app.window)
        dialog.open()
        return dialog

    return opened


def previewed(qtbot, dialog):
    qtbot.waitUntil(dialog.open_button.isEnabled, timeout=30_000)
    return dialog.preview.rows.rows.table


def pick(qtbot, box, text):
    """By the keyboard, as only a user's choice counts."""
    while (step := box.findText(text) - box.currentIndex()) != 0:
        assert box.findText(text) >= 0
        qtbot.keyClick(box, Qt.Key.Key_Down if step > 0 else Qt.Key.Key_Up)


def test_changing_a_reading_changes_the_preview_and_the_answer(app, qtbot, open_dialog, write):
    path = write("meters.csv", METERS)
    dialog = open_dialog(path)
    data = previewed(qtbot, dialog)
    assert (data.attributes[0].kind, data.columns[1][0]) == ("nominal", 1.25)
    assert dialog.form.boxes["separator"].currentText() == "Automatic: Semicolon"
    assert "Meter readings" in dialog.notes.toPlainText()

    pick(qtbot, dialog.form.boxes["decimal"], "Point")
    pick(qtbot, dialog.form.boxes["date_order"], "Month first")
    app.click_cell(dialog.preview.rows, 0, 2)
    pick(qtbot, dialog.preview.kind, "Text")
    data = previewed(qtbot, dialog)
    assert [data.cell_text(1, column) for column in range(3)] == ["2024-01-03", "2500", "Day"]

    with qtbot.waitSignal(dialog.chosen) as chosen:
        app.click(dialog.open_button)
    assert engine.load(path, chosen.args[0]).attributes == data.attributes


def test_a_database_with_two_tables_is_asked_about(qtbot, open_dialog, tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript("create table a as select 1 x; create table b as select 'one' y union select 'two'")
    dialog = open_dialog(tmp_path / "shop.db")
    qtbot.waitUntil(dialog.banner.isVisible, timeout=30_000)
    assert "several tables" in dialog.banner.message.text()
    assert not dialog.open_button.isEnabled()
    pick(qtbot, dialog.form.boxes["table"], "b")
    assert previewed(qtbot, dialog).target.values == ("one", "two")
    qtbot.keyClicks(dialog.form.query, "select x + 1 as z from a")
    assert previewed(qtbot, dialog).columns[0].tolist() == [2]
    dialog.reject()


def test_pasted_cells_that_are_refused_can_be_read_another_way(qtbot, open_dialog):
    dialog = open_dialog("a,b\nx,y\nx,y,z\nx,y\n")
    qtbot.waitUntil(dialog.banner.isVisible, timeout=30_000)
    assert "line 3" in dialog.banner.message.text()
    pick(qtbot, dialog.form.boxes["separator"], "None")
    assert previewed(qtbot, dialog).target.values == ("x,y", "x,y,z")
    assert not dialog.banner.isVisible()
    dialog.reject()


def test_the_strip_says_what_was_decided_and_opens_to_all_notes(qtbot, write):
    qtbot.addWidget(strip := NotesStrip())
    data = engine.load(write("meters.csv", METERS))
    strip.show_table(data)
    assert "semicolon-separated text · 1 row skipped · decimal comma" in strip.summary.text()
    assert not strip.notes.isVisible()
    qtbot.mouseClick(strip.more, Qt.MouseButton.LeftButton)
    assert strip.notes.isVisible()
    assert all(note in strip.notes.toPlainText() for note in data.notes)
    with qtbot.waitSignal(strip.change_wanted):
        qtbot.mouseClick(strip.change, Qt.MouseButton.LeftButton)


@pytest.mark.parametrize("fixed", [False, True])
def test_types_cannot_be_chosen_where_a_model_decides_them(app, qtbot, fixed):
    dialog = ImportDialog(METERS, ReadOptions(), app.window, fixed_columns=fixed)
    dialog.open()
    assert len(previewed(qtbot, dialog)) == 3
    assert dialog.preview.kind.isVisible() != fixed
    dialog.reject()
