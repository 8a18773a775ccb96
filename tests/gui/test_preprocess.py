import sqlite3
import threading
from contextlib import closing

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QAction, QImage, QPainter
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QPushButton

from tests.gui.driver import PATIENCE_MS, cells
from tests.gui.keys import Keys, page_faults
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.files import load
from workbench.engine.data.rules import Condition
from workbench.engine.data.summary import Histogram, histogram, rows_meeting
from workbench.engine.errors import InputError
from workbench.engine.filters import FILTERS
from workbench.engine.filters.formula import rows_where
from workbench.gui import table_saving
from workbench.gui.importing.dialog import ImportDialog
from workbench.gui.preprocess.row_finding import formula_of
from workbench.gui.preprocess.step_dialog import StepDialog
from workbench.gui.widgets.histogram import paint_bars
from workbench.style import NO_CLASS_COLOUR, class_colour

LEFT_BUTTON = Qt.MouseButton.LeftButton
PEOPLE = "age,town,kind\n" + "".join(
    f"{20 + i % 30},{('Leeds', 'York', 'Hull')[i % 3]},{'old' if i % 30 > 14 else 'young'}\n" for i in range(60)
)


def steps(app):
    return list(map(str, app.session.steps))


def add(app, *texts):
    app.session.add_steps([FILTERS.parse(text) for text in texts])
    app.settle()


def view(app, title):
    return app.go_to(app.preprocess.pages, title)


def trigger(app, owner, start):
    action = next(action for action in owner.findChildren(QAction) if action.text().replace("&", "").startswith(start))
    assert action.isEnabled()
    action.trigger()
    app.settle()


def press(app, control):
    app.click(control)
    app.settle()


def await_preview(app, dialog):
    app.qtbot.waitUntil(lambda: not dialog.typing.isActive(), timeout=PATIENCE_MS)
    app.settle()


def step_dialog(app, name):
    press(app, app.preprocess.steps.add_button)
    dialog = app.preprocess.findChildren(StepDialog)[-1]
    dialog.chooser.choose(name)
    app.settle()
    return dialog


def edit_cell(app, table, line, column, text):
    app.click_cell(table, line, column)
    app.qtbot.keyClick(table, Qt.Key.Key_F2)
    editor = table.indexWidget(table.currentIndex())
    app.type_into(editor.lineEdit() if isinstance(editor, QComboBox) else editor, text)
    app.settle()


@pytest.fixture
def people(app, write):
    app.open(write("people.csv", PEOPLE))
    return app


@pytest.fixture
def save_as(monkeypatch, tmp_path):
    monkeypatch.setattr(table_saving, "ask_save", lambda *_: tmp_path / "saved.arff")
    return tmp_path / "saved.arff"


def test_search_select_and_change_attributes(app):
    app.open_sample("credit.csv")
    attributes = app.preprocess.attributes
    app.qtbot.keyClicks(attributes.search, "EMPLOY")
    assert [line[1] for line in cells(attributes.table)] == ["years employed", "employed"]
    attributes.table.selectAll()
    press(app, attributes.ignore_button)
    assert [line[2] for line in cells(attributes.table)] == ["numeric, ignored", "nominal, ignored"]
    assert attributes.ignore_button.text() == "Use"
    press(app, attributes.ignore_button)
    press(app, attributes.rename_button)
    app.type_into(attributes.table.findChild(QLineEdit), "employed; <b>years")
    app.settle()
    trigger(app, attributes.types, "Nominal")
    assert cells(attributes.table)[0][1:3] == ["employed; <b>years", "nominal"]
    press(app, attributes.remove_button)
    assert [line[1] for line in cells(attributes.table)] == ["employed"]


def test_a_bar_leads_to_its_rows(people):
    chart = people.preprocess.details.histogram
    people.qtbot.mouseClick(chart, LEFT_BUTTON, pos=chart.plot_area().center().toPoint() + QPoint(8, 0))
    people.settle()
    page = people.preprocess.rows
    assert page.isVisible() and page.bar_button.text() == "age is at least 35 and below 40"
    assert sorted(int(line[0]) for line in cells(page.table)) == sorted([*range(35, 40)] * 2)
    press(people, page.remove_button)
    assert len(people.session.data) == len(cells(page.table)) == 50
    assert steps(people) == ["remove-rows:condition=age >= 35 and age < 40"]


@pytest.mark.parametrize("seed", range(5))
def test_the_formula_of_a_bar_picks_just_its_rows(seed):
    rng = np.random.default_rng(seed)
    numbers = np.r_[rng.normal(size=40).round(1) * 10.0 ** rng.integers(-9, 9), np.nan]
    attributes = (
        Attribute("a [b]", Kind.NUMERIC),
        Attribute("not", Kind.DATE),
        Attribute("it's", Kind.NOMINAL, ("O'Neil", "1", "o'neil")),
    )
    dates = rng.integers(0, 10 ** rng.integers(3, 10), 41).astype(float)
    data = Dataset.of("t", attributes, (numbers, dates, rng.integers(-1, 3, 41, np.int32)))
    for index, attribute in enumerate(attributes):
        for bar in (*histogram(data, index).conditions, Condition(index, attribute, missing=True)):
            np.testing.assert_array_equal(rows_where(data, formula_of(bar)), rows_meeting(data, bar))


def test_rows_found_before_learned_steps_are_kept_in_those_units(people):
    add(people, "normalize")
    page = view(people, "Data")
    press(people, page.unprepared)
    people.type_into(page.query, "age > 47")
    people.settle()
    press(people, page.keep_button)
    assert (steps(people), len(people.session.data)) == (["keep-rows:condition=age > 47", "normalize"], 4)


def test_a_bar_is_painted_in_the_shares_of_its_classes(app):
    image = QImage(40, 100, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        paint_bars(painter, QRectF(image.rect()), Histogram(("a", "b"), np.array([[1, 2, 1], [0, 2, 0]]), ()))
    first, second = ([image.pixelColor(x, y).name() for y in range(100)] for x in (10, 30))
    assert first == [NO_CLASS_COLOUR] * 25 + [class_colour(1)] * 50 + [class_colour(0)] * 25
    assert second == ["#ffffff"] * 50 + [class_colour(1)] * 50


def test_the_grid_counts_only_what_is_in_sight_and_leads_on(app, write):
    lines = [[f"a{i}" for i in range(300)] + ["kind"], *([str(r % 3 / 2)] * 300 + ["ab"[r % 2]] for r in range(9))]
    app.open(write("wide.csv", "\n".join(map(",".join, lines))))
    grid = app.preprocess.histograms.grid
    assert not grid.histograms
    view(app, "All histograms")
    assert 0 in grid.histograms and len(grid.histograms) < 40
    grid.verticalScrollBar().setValue(grid.verticalScrollBar().maximum())
    app.qtbot.waitUntil(lambda: 300 in grid.histograms, timeout=PATIENCE_MS)
    area = grid.plot_area(300)
    app.qtbot.mouseClick(grid.viewport(), LEFT_BUTTON, pos=area.bottomRight().toPoint() - QPoint(30, 5))
    app.settle()
    assert {line[-1] for line in cells(app.preprocess.rows.table)} == {"b"}
    view(app, "All histograms")
    app.qtbot.mouseClick(grid.viewport(), LEFT_BUTTON, pos=grid.tile(299).topLeft().toPoint() + QPoint(5, 5))
    app.settle()
    assert app.preprocess.details.isVisible() and app.preprocess.details.name.text() == "a299"


def test_the_table_finds_text_and_conditions(people):
    page = view(people, "Data")
    for query, found in (("yor", 20), ("21", 2), ("agee > 47", 60), ("age > 47", 4)):
        people.type_into(page.query, query)
        people.settle()
        assert (len(cells(page.table)), page.problem.isVisible()) == (found, "agee" in query)
    press(people, page.keep_button)
    assert steps(people) == ["keep-rows:condition=age > 47"]


def test_editing_a_sorted_table_changes_the_right_cell_and_keeps_the_place(people):
    table = view(people, "Data").table
    table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    people.settle()
    edit_cell(people, table, 1, 1, "Yo")
    assert (people.session.data.cell_text(59, 1), cells(table)[1][1], table.currentIndex().row()) == ("Yo", "Yo", 1)
    edit_cell(people, table, 0, 0, "old")
    assert people.window.banner.isVisible() and cells(table)[0][0] == "49" and len(steps(people)) == 1


def test_cells_are_edited_as_they_are_before_learned_steps(people):
    add(people, "normalize")
    page = view(people, "Data")
    assert not page.model.flags(page.model.index(0, 0)) & Qt.ItemFlag.ItemIsEditable
    press(people, page.unprepared)
    edit_cell(people, page.table, 0, 0, "100")
    assert steps(people) == ["set-cell:attribute=age,value=100", "normalize"]
    assert people.session.data.columns[0][0] == 1


def test_a_step_is_previewed_before_it_is_applied(people):
    dialog = step_dialog(people, "merge-values")
    assert not dialog.apply_button.isEnabled()
    editors = dialog.form.editors
    people.choose(editors["attribute"].widget, "town")
    for line in (0, 2):
        people.click_cell(editors["values"].widget.list, line)
    people.qtbot.keyClicks(editors["to"].widget, "other")
    await_preview(people, dialog)
    sides = dialog.preview.before, dialog.preview.after
    assert [side.histogram.shown[1].labels for side in sides] == [("Leeds", "York", "Hull"), ("other", "York")]
    assert [cells(side.table)[1][0] for side in sides] == ["Hull", "other"] and not steps(people)
    press(people, dialog.apply_button)
    assert people.session.data.attributes[1].values == ("other", "York")


def test_every_filter_has_a_form_that_previews_or_says_why_not(app):
    app.open_sample("credit.csv")
    dialog = step_dialog(app, "keep")
    for entry in FILTERS:
        dialog.chooser.choose(entry.name)
        app.settle()
        assert dialog.form.entry is entry
        assert dialog.preview.isVisible() if dialog.apply_button.isEnabled() else dialog.message.text()
    dialog.reject()
    assert not steps(app)


def test_editing_or_deleting_a_step_cannot_break_a_later_one(people):
    add(people, "rename:attribute=age,to=years", "keep-rows:condition=years > 29", "balance")
    listing = people.preprocess.steps
    assert [line[2] for line in cells(listing.table)] == ["", "", "training only"]
    people.click_cell(listing.table, 0, 1)
    press(people, listing.delete_button)
    assert len(steps(people)) == 3 and "years > 29" in people.window.banner.message.text()

    people.click_cell(listing.table, 1, 1)
    press(people, listing.edit_button)
    dialog = people.preprocess.findChild(StepDialog)
    dialog.form.editors["condition"].set("years > 24")
    await_preview(people, dialog)
    assert dialog.preview.summary.text() == "Removes 10 rows."
    press(people, dialog.apply_button)
    assert steps(people)[1] == "keep-rows:condition=years > 24"


def test_held_back_rows_stay_out_of_previews_and_in_the_saved_file(people, save_as):
    people.session.hold_back(lambda table: np.arange(10))
    add(people, "keep-rows:condition=age > 24")
    people.preprocess.ask_for_step(people.session.steps[0], 0)
    people.settle()
    dialog = people.preprocess.findChild(StepDialog)
    assert not set(dialog.preview.before.table.rows.table.row_numbers) & set(range(1, 11))
    dialog.reject()
    trigger(people, people.window.menuBar(), "Save table")
    assert (len(people.session.data), len(load(save_as))) == (45, 50)


def test_words_are_listed_counted_and_shown_beside_their_rows(app):
    app.open_sample("messages.csv")
    data, attributes = app.session.data, app.preprocess.attributes
    place = int(data.words.counts[[0]].indices[0])
    word = data.words.attributes[place].name
    listed = [line.rows_with_word for line in attributes.listing[1] if line.is_word]
    assert listed == sorted(listed, reverse=True)
    app.click_cell(attributes.table, [line.attribute.name for line in attributes.listing[1]].index(word), 1)
    assert (app.preprocess.details.name.text(), attributes.rename_button.isEnabled()) == (word, False)
    assert app.preprocess.details.histogram.shown[1].counts[1:].sum() == data.words.counts[:, [place]].nnz
    assert word in cells(view(app, "Data").table)[0][0]
    press(app, attributes.remove_button)
    assert len(app.session.data.words.attributes) == len(data.words.attributes) - 1


@pytest.mark.parametrize("succeeds", [True, False])
def test_the_window_closes_only_after_a_save_has_succeeded(people, save_as, monkeypatch, succeeds):
    real_save, may_go_on = table_saving.save, threading.Event()

    def held_save(data, path, context):
        may_go_on.wait(60)
        if not succeeds:
            raise InputError("The disk is full.")
        real_save(data, path, context=context)

    monkeypatch.setattr(table_saving, "save", held_save)
    people.window.save_table()
    assert not people.window.close()
    may_go_on.set()
    people.settle()
    assert (save_as.exists(), people.window.isVisible()) == (succeeds, not succeeds)
    if message := QApplication.activeModalWidget():
        message.close()


def test_an_identifier_is_visibly_ignored_with_a_way_back(app, write):
    app.open(write("t.csv", "id,x,kind\n" + "".join(f"{i + 1},{i % 7},{'ab'[i % 2]}\n" for i in range(60))))
    details = app.preprocess.details
    assert cells(app.preprocess.attributes.table)[0][2] == "ID, ignored" and "identifier" in details.why.text()
    press(app, details.use_button)
    assert app.session.data.inputs == (0, 1) and not details.unused.isVisible()


def read_with(app, option, choice):
    dialog = app.window.findChildren(ImportDialog)[-1]
    app.qtbot.waitUntil(lambda: dialog.open_button.isEnabled() or dialog.banner.isVisible(), timeout=PATIENCE_MS)
    box = dialog.form.boxes[option]
    app.choose(box, box.itemText(box.findText(choice, Qt.MatchFlag.MatchStartsWith)))
    app.qtbot.waitUntil(dialog.open_button.isEnabled, timeout=PATIENCE_MS)
    press(app, dialog.open_button)


def test_an_ambiguous_file_is_asked_about(app, tmp_path):
    with closing(sqlite3.connect(tmp_path / "two.db")) as database:
        database.executescript("create table a as select 1 x, 2 y; create table b as select 3 v, 4 w;")
    app.open(tmp_path / "two.db")
    assert app.session.data is None
    read_with(app, "table", "b")
    assert [attribute.name for attribute in app.session.data.attributes] == ["v", "w"]


def test_a_new_reading_keeps_the_steps_that_fit_and_can_be_undone(app, write):
    app.open(write("t.csv", "day,x,kind\n01/02/2024,1,a\n03/04/2024,2,b\n05/06/2024,3,a\n"))
    press(app, app.preprocess.notes.change)
    read_with(app, "date_order", "Day first")
    add(app, "remove:attributes=x")
    assert app.session.data.cell_text(0, 0) == "2024-02-01"
    press(app, app.preprocess.notes.change)
    read_with(app, "date_order", "Month first")
    assert (app.session.data.cell_text(0, 0), steps(app)) == ("2024-01-02", ["remove:attributes=x"])

    trigger(app, app.window.menuBar(), "Import settings")
    read_with(app, "separator", "None")
    assert (len(app.session.data.attributes), steps(app)) == (1, [])
    press(app, app.window.banner.button)
    assert steps(app) == ["remove:attributes=x"]


def test_pasted_cells_open_as_a_table(app):
    QApplication.clipboard().setText("a word")
    press(app, app.window.start_screen.paste_button)
    assert app.session.data is None and "no table" in app.window.banner.message.text()
    QApplication.clipboard().setText(PEOPLE.replace(",", "\t"))
    trigger(app, app.window.menuBar(), "Paste")
    assert (len(app.session.data), app.session.data.target.name, app.preprocess.isVisible()) == (60, "kind", True)


def test_take_a_remedy_undo_a_step_train_and_save(app, write, save_as):
    rows = (f"{i * 7 % 40}.5,same,{'ab'[(i * 7 % 40 > 20) ^ (i % 5 == 0)]}\n" for i in range(40))
    app.open(write("t.csv", "x,site,kind\n" + "".join(rows)))
    check = view(app, "Check (1)")
    assert "site" in check.findings[0].text
    press(app, check.remedy_buttons[0])
    assert [a.name for a in app.session.data.input_attributes] == ["x"]
    assert check.title.text() == "Nothing to report"

    press(app, step_dialog(app, "discretize").apply_button)
    assert cells(app.preprocess.steps.table)[1][2] == "each fold"
    trigger(app, app.window.menuBar(), "Undo")
    assert len(cells(app.preprocess.steps.table)) == 1

    app.train()
    experiment = app.session.current_run.result.experiment
    assert (experiment.data, experiment.steps) == (app.session.source, app.session.steps)
    trigger(app, app.window.menuBar(), "Save table")
    saved = load(save_as)
    assert [a.name for a in saved.attributes] == [a.name for a in app.session.data.attributes]
    np.testing.assert_array_equal(saved.columns[0], app.session.source.columns[0])
    trigger(app, app.window.menuBar(), "Redo")
    assert steps(app)[-1] == "discretize"


def test_pages_are_built_when_they_are_first_opened(people):
    assert list(people.preprocess.pages.built) == ["Attribute"]
    assert len(cells(view(people, "Data").table)) == 60 and view(people, "Check (2)").findings


def test_the_grid_leads_to_a_bar_and_its_rows_by_keys_alone(app):
    app.open_sample("credit.csv")
    keys, tab = Keys(app), app.preprocess
    tab.pages.tabBar().setFocus()
    keys.turn_to("All histograms")
    grid = keys.tab_to("Histograms of all")
    keys.press("End")
    assert grid.viewport().rect().contains(grid.tile(15).toRect())
    keys.press("Home", "Down", "Right", "Up", "Return")
    assert tab.details.isVisible() and tab.details.name.text() == "age"
    keys.tab_to("Histogram of age")
    keys.press("Right", "Return")
    assert tab.rows.isVisible() and tab.rows.bar_button.text().startswith("age is below")


def test_every_page_works_by_keys(app):
    app.open_sample("iris.csv")
    Keys(app)
    for title in ("Attribute", "All histograms", "Data", "Check (1)"):
        view(app, title)
        assert not page_faults(app.window)
    tab = app.tab("Select attributes")
    app.choose(tab.method.chooser, "Forward selection")
    press(app, tab.start_button)
    assert not page_faults(app.window)


def test_a_stray_number_leads_to_its_row_and_can_be_made_missing(app, write):
    fees = [99999 if row == 7 else 15.5 + row * 7 % 40 for row in range(40)]
    app.open(write("t.csv", "fee,kind\n" + "".join(f"{fee},{'ab'[row % 3 > 0]}\n" for row, fee in enumerate(fees))))
    assert "99,999" in [label.text() for label in app.preprocess.details.facts.findChildren(QLabel)]
    add(app, "normalize")
    check = view(app, "Check (1)")
    press(app, next(link for link in check.findChildren(QPushButton) if link.text() == "Show"))
    assert cells(app.preprocess.rows.table) == [["99999", "b"]]
    press(app, view(app, "Check (1)").remedy_buttons[0])
    assert check.title.text() == "Nothing to report" and app.session.data.cell_text(7, 0) is None


def test_words_start_with_the_prose_ticked(app, write):
    rows = (f"Ann Lee{row},it broke on day {row},{'ab'[row % 2]}\n" for row in range(200))
    app.open(write("t.csv", "name,note,kind\n" + "".join(rows)))
    press(app, step_dialog(app, "words").apply_button)
    assert steps(app) == ["words:attributes=note"]
