import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from tests.tables import table
from workbench.charts.figures import save_chart
from workbench.engine.context import Context
from workbench.engine.evaluation.boundaries import FINE_CELLS, boundary
from workbench.engine.evaluation.predictions import most_probable
from workbench.engine.learners import LEARNERS
from workbench.gui.visualize.boundaries.page import COMPONENTS, DRAWING
from workbench.style import class_colour


def open_page(app, sample):
    app.open_sample(sample)
    return app.go_to(app.tab("Visualize"), "Boundaries")


def click(app, pane, x, y, keys=Qt.KeyboardModifier.NoModifier):
    place = pane.picture.place_of(pane.picture.figure.axes[0], x, y).toPoint()
    app.qtbot.mouseClick(pane.picture, Qt.MouseButton.LeftButton, keys, place)
    app.settle()


@pytest.mark.parametrize("learner", ["j48", "knn", "naive-bayes"])
def test_the_picture_shows_what_the_model_predicts(app, learner):
    page = open_page(app, "iris.csv")
    pane = page.panes[0]
    app.choose(pane.knobs.chooser, LEARNERS[learner].title)
    x, y = (np.random.default_rng(seed).uniform(*page.plane.ranges[seed], 300) for seed in range(2))
    predicted = most_probable(pane.found.model.predict(table(x=x.tolist(), y=y.tolist(), kind=["a"] * 300)))
    shot, hues = pane.picture.grab().toImage(), np.array([QColor(class_colour(code)).hueF() for code in range(3)])
    places = (pane.picture.place_of(pane.picture.figure.axes[0], *point).toPoint() for point in zip(x, y, strict=True))
    shown = [np.abs(hues - shot.pixelColor(place).hueF()).argmin() for place in places]
    assert len(set(predicted)) == 3
    # The rest fall on points and borders.
    assert np.mean(shown == predicted) > 0.92
    assert "sees only" in page.caption.text()


def test_a_slider_smooths_the_neighbours_and_an_svm_rings_its_vectors(app):
    page = open_page(app, "tumours.csv")
    app.click(page.second)
    app.choose(page.source, COMPONENTS)
    svm, knn = page.panes
    rough = np.count_nonzero(np.diff(knn.found.predicted))
    app.qtbot.keyClick(knn.knobs.knobs["k"].slider, Qt.Key.Key_End)
    app.choose(svm.knobs.chooser, LEARNERS["svm"].title)
    assert [attribute.name for attribute in page.plane.table.attributes[:2]] == ["PC1", "PC2"]
    assert np.count_nonzero(np.diff(knn.found.predicted)) < rough / 1.5
    assert len(svm.found.margins) == 1
    assert 10 < len(svm.found.support_rows) < 200


def test_an_example_is_built_from_nothing_by_clicking(app):
    page = open_page(app, "iris.csv")
    pane = page.panes[0]
    app.choose(page.source, DRAWING)
    for name, x in (("A", 1), ("A", 2), ("B", 8), ("B", 9), ("B", 5)):
        app.choose(page.brush, name)
        click(app, pane, x, 5)
    click(app, pane, 5, 5, Qt.KeyboardModifier.ShiftModifier)
    assert page.plane.table.columns[0].tolist() == pytest.approx([1, 2, 8, 9], abs=0.05)
    assert pane.found.predicted[0, [0, -1]].tolist() == [0, 1]
    assert len(app.session.data) == 150


def test_a_slider_at_rest_leaves_the_same_picture_as_a_fresh_one(app):
    page = open_page(app, "iris.csv")
    pane = page.panes[0]
    pane.knobs.chooser.setCurrentText(LEARNERS["svm"].title)
    app.qtbot.keyClick(pane.knobs.knobs["cost"].slider, Qt.Key.Key_Home)
    app.settle()
    app.qtbot.waitUntil(lambda: len(pane.found.xs) == FINE_CELLS)
    app.settle()
    assert pane.found.model.size() == boundary(page.plane, pane.knobs.spec(), Context()).model.size()
    reused = pane.picture.image
    chart = pane.picture.chart
    pane.picture.show_chart(None)
    pane.picture.show_chart(chart)
    app.settle()
    assert pane.picture.image == reused


def test_a_few_far_values_are_counted_and_do_not_squeeze_the_rest(app):
    page = open_page(app, "credit.csv")
    incomes = page.plane.table.columns[1]
    assert len(incomes) == 690 and page.plane.ranges[1][1] < incomes.max() / 5
    assert 0 < page.plane.rows_outside < 30 and f"{page.plane.rows_outside} far points" in page.caption.text()


def test_a_number_is_shaded_and_saved(app, tmp_path):
    pane = open_page(app, "diabetes.csv").panes[0]
    assert pane.banner.isVisible()
    app.choose(pane.knobs.chooser, LEARNERS["knn"].title)
    assert not pane.banner.isVisible() and np.ptp(pane.found.predicted) > 100
    save_chart(pane.picture.chart, tmp_path / "picture.svg")
    assert "<image" in (tmp_path / "picture.svg").read_text("utf-8")
