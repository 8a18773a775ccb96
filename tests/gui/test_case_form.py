import pytest
from PySide6.QtCore import Qt

from workbench.engine.data.attribute import Attribute, Kind
from workbench.gui.widgets.case_form import CaseForm, case_table

ATTRIBUTES = (
    Attribute("age", Kind.NUMERIC),
    Attribute("colour", Kind.NOMINAL, ("red", "blue")),
    Attribute("day", Kind.DATE),
    Attribute("note", Kind.TEXT),
)


@pytest.fixture
def form(qtbot):
    qtbot.addWidget(form := CaseForm())
    form.show_case(ATTRIBUTES, [31.5, 1.0, 86400.0, "hello"])
    form.show()
    return form


def retype(qtbot, editor, text):
    editor.selectAll()
    qtbot.keyClick(editor, Qt.Key.Key_Backspace)
    qtbot.keyClicks(editor, text)


def texts(form):
    table = case_table(form.attributes, form.cells)
    return [table.cell_text(0, index) for index in range(len(form.attributes))]


def test_each_kind_of_value_can_be_changed_or_left_missing(form, qtbot):
    assert [form.editors[i].text() for i in (0, 2, 3)] == ["31.5", "1970-01-02", "hello"]
    for index, text in ((0, "-2e3"), (2, "2024-02-29 10:30"), (3, "?")):
        retype(qtbot, form.editors[index], text)
    qtbot.keyClick(form.editors[1], Qt.Key.Key_Up)
    assert texts(form) == ["-2000", "red", "2024-02-29 10:30:00", "?"]
    for index in (0, 2, 3):
        retype(qtbot, form.editors[index], "")
    qtbot.keyClick(form.editors[1], Qt.Key.Key_Up)
    assert texts(form) == [None] * 4


@pytest.mark.parametrize("index, text", [(0, "1,250"), (0, "inf"), (0, "old"), (2, "01/02/2024")])
def test_what_cannot_be_read_is_named_until_it_is_put_right(form, qtbot, index, text):
    retype(qtbot, form.editors[index], text)
    assert ATTRIBUTES[index].name in form.problem and text in form.problem
    retype(qtbot, form.editors[index], "")
    assert not form.problem


def test_a_search_reaches_any_of_thousands_of_attributes_and_keeps_edits(form, qtbot):
    form.show_case([Attribute(f"w{i}", Kind.NUMERIC) for i in range(5000)], [0.0] * 5000, first=[77])
    assert next(iter(form.editors)) == 77 and len(form.editors) < 50
    retype(qtbot, form.editors[77], "3")
    qtbot.keyClicks(form.search, "W4321")
    retype(qtbot, form.editors[4321], "8")
    retype(qtbot, form.search, "")
    assert form.editors[77].text() == "3"
    assert {i: cell for i, cell in enumerate(form.cells) if cell} == {77: 3, 4321: 8}
