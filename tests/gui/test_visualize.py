import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tests.gui.driver import cells
from workbench.engine.context import Context
from workbench.engine.filters import FILTERS
from workbench.engine.samples import SAMPLES
from workbench.engine.storage.projects import load_project, save_project
from workbench.engine.views import clouds
from workbench.gui.history import Work
from workbench.gui.preparing import prepare
from workbench.gui.widgets import chart

LEFT, PLAIN, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def page(app, title):
    return app.go_to(app.tab("Visualize"), title)


@pytest.fixture
def plot(app):
    """Iris, with petal length across and petal width up."""
    app.open_sample("iris.csv")
    return page(app, "Scatter plot")


def at(plot, x, y):
    return plot.picture.place_of(plot.picture.figure.axes[0], x, y).toPoint()


def drag(app, plot, *corners, keys=PLAIN):
    places = [at(plot, *corner) for corner in corners]
    app.qtbot.mousePress(plot.picture, LEFT, keys, places[0])
    for place in places[1:]:
        app.qtbot.mouseMove(plot.picture, place)
    app.qtbot.mouseRelease(plot.picture, LEFT, keys, places[-1])
    app.settle()


def petals(app):
    data = app.session.data
    return data.columns[data.index("petal length")], data.columns[data.index("petal width")]


def selected(plot):
    return plot.selection.rows.tolist()


def where(flags):
    return np.flatnonzero(flags).tolist()


def test_a_box_selects_and_lists_its_rows_and_shift_adds_more(app, plot):
    x, y = petals(app)
    drag(app, plot, (4.55, 1.95), (5.25, 1.45))
    first = (x > 4.55) & (x < 5.25) & (y > 1.45) & (y < 1.95)
    assert selected(plot) == where(first)
    assert [float(line[2]) for line in cells(plot.selection.table)] == x[first].tolist()
    drag(app, plot, (0.9, 0.05), (2.5, 0.8), keys=SHIFT)
    assert selected(plot) == where(first | (x < 2.5))
    drag(app, plot, (2, 2))
    assert selected(plot) == [] and not plot.selection.isVisible()


def test_a_lasso_leaves_out_the_rows_in_its_notch(app, plot):
    x, y = petals(app)
    app.click(plot.tools["Lasso"])
    drag(app, plot, (2.5, 0.85), (7.1, 0.85), (7.1, 2.15), (5.55, 2.15), (5.55, 1.35), (2.5, 1.35))
    assert selected(plot) == where((x > 2.5) & ((y < 1.35) | ((x > 5.55) & (y < 2.15))))


def test_removed_and_kept_rows_are_steps_that_a_project_keeps(app, plot, tmp_path):
    drag(app, plot, (0.9, 0.05), (2.5, 0.8))
    app.click(plot.selection.remove)
    app.settle()
    assert app.session.data.row_numbers.tolist() == list(range(51, 151)) and selected(plot) == []
    (x, _), numbers = petals(app), app.session.data.row_numbers
    drag(app, plot, (5.95, 0.95), (7.05, 2.55))
    app.click(plot.selection.keep)
    app.settle()
    save_project(app.session.project(), tmp_path / "kept.wbproject")
    project = load_project(tmp_path / "kept.wbproject")
    reopened = prepare(Work(project.source, steps=project.steps), None, Context()).data
    assert reopened.row_numbers.tolist() == app.session.data.row_numbers.tolist() == numbers[x > 5.95].tolist()


def test_a_selection_in_a_sample_gets_every_row(app, tmp_path):
    x, y = np.random.default_rng(1).integers(10, size=(2, 30_000))
    np.savetxt(tmp_path / "big.csv", np.c_[x + 0.5, y + 0.5, x > 4], "%g", ",", header="x,y,class", comments="")
    app.open(tmp_path / "big.csv")
    plot = page(app, "Scatter plot")
    assert "of the 30,000 rows" in plot.picture.figure.get_supxlabel() and len(plot.picture.sight.drawn) <= 10_000
    assert plot.jitter.isChecked()
    drag(app, plot, (1, 2), (7, 9))
    assert selected(plot) == where((x >= 1) & (x < 7) & (y >= 2) & (y < 9))


def test_zooming_moving_and_pointing(app, plot):
    place = QPointF(at(plot, 4.5, 1.7))
    wheel = QWheelEvent(place, place, QPoint(), QPoint(0, 720), Qt.MouseButton.NoButton, PLAIN, Qt.NoScrollPhase, False)
    QApplication.sendEvent(plot.picture, wheel)
    app.settle()
    left, right = plot.picture.figure.axes[0].get_xlim()
    assert left < 4.5 < right < left + 2
    app.click(plot.tools["Move"])
    drag(app, plot, (4.5, 1.7), (4.7, 1.7))
    assert plot.picture.figure.axes[0].get_xlim()[0] == pytest.approx(left - 0.2, abs=0.01)
    QApplication.sendEvent(plot.picture, QHelpEvent(QEvent.Type.ToolTip, at(plot, 4.5, 1.7), QPoint()))
    assert "Row 107\nspecies: virginica\npetal length: 4.5" in QToolTip.text()
    tips = [widget for widget in QApplication.topLevelWidgets() if widget.windowType() == Qt.WindowType.ToolTip]
    for tip in tips:
        tip.close()
    app.click(plot.fit)
    app.settle()
    assert plot.picture.sight.rows_in_view == 150


def test_rings_follow_a_runs_wrong_rows_when_other_rows_go(app, plot, tmp_path):
    app.train()
    said, (x, y) = app.session.current_run.result.predictions, petals(app)
    wrong = sorted(row for row in said.rows[said.actual != said.predicted] if row >= 50)
    app.tab("Visualize")
    app.choose(plot.errors, "J48")
    drag(app, plot, (0.9, 0.05), (2.5, 0.8))
    app.click(plot.selection.remove)
    app.settle()
    rings = plot.picture.figure.axes[0].lines[-1].get_xydata()
    assert wrong and sorted(map(tuple, rings)) == sorted(zip(x[wrong], y[wrong], strict=True))
    save_project(app.session.project(), tmp_path / "run.wbproject")
    project = load_project(tmp_path / "run.wbproject")
    assert clouds.tested_rows_of(project.results[0], project.source)
    app.session.open(app.session.last_asked[0].with_name("play-tennis.csv"))
    app.settle()
    assert not plot.errors.isEnabled()


def test_ticks_choose_the_attributes_and_a_click_opens_a_pair(app):
    app.open_sample("iris.csv")
    for title, height in (("Scatter matrix", 0.5), ("Correlations", 2.5)):
        grid = page(app, title)
        table = grid.attributes.table
        line = table.visualRect(table.model().index(1, 0))
        app.qtbot.mouseClick(table.viewport(), LEFT, pos=QPoint(line.left() + 10, line.center().y()))
        app.settle()
        assert grid.attributes.ticked == ["petal length", "sepal length", "sepal width"]
        drag(app, grid, (1.5, height))
        axes = app.tab("Visualize").currentWidget().picture.figure.axes[0]
        assert (axes.get_xlabel(), axes.get_ylabel()) == ("sepal length", "sepal width")


def test_components_show_their_variance_and_select_the_tables_rows(app, tmp_path, monkeypatch):
    app.open_sample("iris.csv")
    plot = page(app, "Principal components")
    assert plot.picture.figure.axes[0].get_xlabel() == "PC1 (73.0%)"
    for kind, start in (("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")):
        monkeypatch.setattr(chart, "ask_save", lambda *_, kind=kind: tmp_path / f"plot.{kind}")
        plot.makeup.save()
        app.settle()
        assert (tmp_path / f"plot.{kind}").read_bytes().startswith(start)
    drag(app, plot, (-2.95, -2.8), (-1.2, 2.85))
    assert selected(plot) == list(range(50))


def test_plots_of_numbers_say_so_when_there_are_none(app):
    app.open_sample("play-tennis.csv")
    for title in ("Box plots", "Correlations", "Principal components"):
        plot = page(app, title)
        assert plot.banner.isVisible() and plot.picture.chart is None


def test_held_back_rows_are_neither_drawn_nor_dropped(app, plot):
    app.session.hold_back(lambda source: np.arange(0, 150, 2))
    app.settle()
    assert plot.picture.sight.rows_in_view == 75
    drag(app, plot, (0.9, 0.05), (2.5, 0.8))
    app.click(plot.selection.keep)
    app.settle()
    app.session.hold_back(None)
    app.settle()
    assert app.session.data.row_numbers.tolist() == [*range(1, 51), *range(51, 151, 2)]


def test_every_plot_is_drawn_without_a_class(app, plot):
    app.session.add_step(FILTERS["remove"].spec(attributes="species"))
    app.settle()
    assert app.session.data.class_index is None
    for title in ("Scatter matrix", "Scatter plot", "Box plots", "Correlations", "Principal components"):
        assert page(app, title).picture.figure.axes


def test_a_table_of_texts_offers_its_words_and_lists_no_earlier_attributes(app):
    app.open_sample("iris.csv")
    app.tab("Visualize")
    app.open(next(sample.path for sample in SAMPLES if sample.file == "messages.csv"))
    page = app.tab("Visualize").currentWidget()
    assert page.attributes.table.model().rowCount() == 0 and page.picture.figure is None
    app.click(page.banner.button)
    app.settle()
    assert len(page.attributes.ticked) == 4 and page.picture.figure
