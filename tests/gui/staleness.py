"""Checks that a window at rest shows what it claims to show.

Every attribute of the tables written here bears its table's mark, so that words on screen tell where they came from.
"""

import re

import numpy as np
from matplotlib.text import Text
from PySide6.QtWidgets import QComboBox, QLabel, QPlainTextEdit, QTableView, QWidget

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.result import Result
from workbench.engine.samples import SAMPLES
from workbench.gui.preparing import prepare
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.chart import ChartView

TABLES = ("credit.csv", "iris.csv", "play-tennis.csv", "tax-cheat.csv", "messages.csv", "diabetes.csv")
# This may be principal components, or lie unused while the user draws points.
NOT_THE_TABLE = ("BoundaryPage._table",)
MARK = re.compile(r"_zq(\d)")


def write_marked_tables(folder):
    for number, file in enumerate(TABLES):
        heading, *lines = next(s.path for s in SAMPLES if s.file == file).read_text(encoding="utf-8").splitlines()
        heading = ",".join(f"{name.replace(' ', '_')}_zq{number}" for name in heading.split(","))
        (folder / file).write_text("\n".join([heading, *lines[:300]]), encoding="utf-8")


def check_nothing_is_stale(app):
    session = app.session
    if session.data is None:
        return
    _check_table(session)
    assert session.current_run is None or session.current_run in session.runs
    workspace = app.window.workspace
    title, tab = workspace.tabText(workspace.currentIndex()), workspace.currentWidget()
    assert workspace.class_chooser.box.currentText() == (
        "" if session.data.class_index is None else session.data.target.name
    )
    if title == "Classify" and session.current_run:
        result = session.current_run.result
        _check_words(app.classify.result, result.experiment.data)
        for owner, held in _held(app.classify.result, Result):
            assert held.experiment.data is result.experiment.data, f"{owner} shows a run of another table"
            assert held.experiment.steps == result.experiment.steps, f"{owner} shows a run with other steps"
    elif title in ("Preprocess", "Visualize"):
        _check_words(tab, session.source)
        tables = session.source, session.prepared.edited, session.data
        for owner, held in _held(tab, Dataset):
            is_current = any(_is_part_of(held, table) for table in tables)
            assert is_current or owner in NOT_THE_TABLE, f"{owner} shows an earlier table"
    elif title != "Classify" and not _names_a_table(tab):
        _check_words(tab, session.source)


def _names_a_table(tab):
    """What a tab has found may outlive its table, if it says which table that was."""
    return any(file.partition(".")[0] in text for _, text in _words(tab) for file in (*TABLES, "saved"))


def _check_table(session):
    assert session.prepared.work == session.history.present
    afresh = prepare(session.history.present, session.prepared.hold_back, Context()).data
    assert session.data.attributes == afresh.attributes
    np.testing.assert_array_equal(session.data.row_numbers, afresh.row_numbers)
    np.testing.assert_allclose(session.data.input_matrix(), afresh.input_matrix(), atol=1e-6)
    assert not session.hidden_rows or session.prepared.hold_back == session.hidden_rows, "Test rows are in sight"


def _check_words(view, table):
    allowed = set(MARK.findall(" ".join(attribute.name for attribute in table.attributes)))
    # A table that was saved or read in another way may have the marks among its cells, or not at all.
    if table.name in TABLES and allowed:
        for widget, text in _words(view):
            assert set(MARK.findall(text)) <= allowed, f"{_name(widget)} shows {text!r} for {table.name}"


def _in_sight(view):
    return [
        view,
        *(widget for widget in view.findChildren(QWidget) if widget.isVisible() and widget.window() is view.window()),
    ]


def _name(widget):
    return f"{type(widget).__name__} {widget.accessibleName()!r} in {type(widget.parent()).__name__}"


def _words(view):
    for widget in _in_sight(view):
        if isinstance(widget, QLabel) and not isinstance(widget.parent(), Banner):
            yield widget, widget.text()
        elif isinstance(widget, QComboBox):
            yield widget, widget.currentText()
        elif isinstance(widget, QPlainTextEdit):
            yield widget, widget.toPlainText()
        elif isinstance(widget, ChartView) and widget.figure:
            yield from ((widget, text.get_text()) for text in widget.figure.findobj(Text))
        elif isinstance(widget, QTableView) and (model := widget.model()):
            for column in range(min(4, widget.horizontalHeader().count())):
                yield widget, str(model.headerData(column, widget.horizontalHeader().orientation()))
                yield widget, str(model.index(0, column).data())


def _held(view, kind):
    """What the widgets in sight, and their tables' models, hold in their own attributes."""
    for widget in _in_sight(view):
        for holder in (widget, widget.model() if isinstance(widget, QTableView) else None):
            for name, value in getattr(holder, "__dict__", {}).items():
                if isinstance(value, kind):
                    yield f"{type(holder).__name__}.{name}", value


def _is_part_of(part, table):
    return part.origin()[0] is table.origin()[0] or (
        set(part.attributes) <= set(table.attributes) and np.isin(part.row_numbers, table.row_numbers).all()
    )
