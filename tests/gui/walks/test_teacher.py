"""A teacher shows overfitting and decision boundaries at 1280 × 720, with large text and no mouse."""

import numpy as np
import pytest

from tests.gui.driver import cells
from tests.gui.keys import Keys, page_faults
from workbench.engine.evaluation.boundaries import FINE_CELLS
from workbench.gui.appearance import theme


def percent(text):
    return float(text.rstrip("%"))


def begin(app, theme_key, sample):
    keys = Keys(app)
    usual = app.window.fontMetrics().height()
    keys.press("Ctrl+=", "Ctrl+=", "Ctrl+=", "Alt+V", theme_key)
    assert app.window.fontMetrics().height() > 1.4 * usual
    keys.tab_to(sample)
    keys.press("Return")
    return keys


def test_overfitting_on_a_curve_and_in_the_tree(app):
    keys = begin(app, "D", "Credit approval")
    assert theme().name == "dark"

    keys.press("Ctrl+3", "Tab")
    page = keys.turn_to("Curves")
    keys.press("Alt+L", "K", "Ctrl+Return")
    assert page.title.text().startswith("kNN")
    (_, memorised, tested), *others = cells(page.table)
    assert percent(memorised) < 1 and percent(tested) > min(percent(line[2]) for line in others) + 3
    keys.tab_to("Errors")
    keys.press("Ctrl+Home")
    assert page.table.current.value == 1
    assert not page_faults(app.window)

    keys.press("Ctrl+2", "Ctrl+Return", "F6")
    tree = keys.turn_to("Tree")
    keys.press("F6")
    keys.turn_to("Pruning")
    keys.tab_to("Pruning, from")
    keys.press("Home")
    small = tree.pruning.settings[0]
    assert tree.shown.tree.leaf_count == small.model.tree.leaf_count
    keys.press("End")
    large = tree.pruning.settings[-1]
    assert tree.pruning.setting.text().startswith("Unpruned")
    assert tree.shown.tree.leaf_count > 10 * small.model.tree.leaf_count
    assert large.point.training_error < small.point.training_error / 2
    assert large.point.test_error > small.point.test_error
    assert not page_faults(app.window)


def test_boundaries_and_a_point_of_ones_own(app):
    keys = begin(app, "I", "Iris flowers")
    keys.press("Ctrl+5", "Tab")
    page = keys.turn_to("Boundaries")
    keys.press("Alt+T")
    tree, knn = page.panes
    assert knn.found.training_accuracy > tree.found.training_accuracy
    assert min(pane.picture.height() for pane in page.panes) > 400

    close_fit = knn.found.training_accuracy
    keys.tab_to("Neighbours")
    keys.press("End")
    assert knn.found.training_accuracy < close_fit
    keys.press("Home", "Alt+D", "Down")
    keys.tab_to("Decision boundary")
    keys.press("Return")
    app.qtbot.waitUntil(lambda: len(knn.found.xs) == FINE_CELLS)
    # One stray setosa in the middle gets an island from kNN, but not from the pruned tree.
    middle = FINE_CELLS // 2, FINE_CELLS // 2
    assert (knn.found.predicted[middle], tree.found.predicted[middle]) == (0, 1)
    keys.press("Shift+Return")
    assert len(page.plane.table) == 150
    assert not page_faults(app.window)


def test_rows_are_picked_out_of_a_plot(app):
    keys = begin(app, "D", "Iris flowers")
    keys.press("Ctrl+5")
    keys.tab_to("Attributes to plot")
    keys.tab_to("Scatter matrix")
    keys.press("Down", "Return")
    page = app.window.workspace.currentWidget().currentWidget()
    assert (page.across.currentText(), page.up.currentText()) == ("petal length", "petal width")

    assert keys.focused is page.picture
    keys.press(*["Left", "Down"] * 4, *["Shift+Left", "Shift+Down"] * 8)
    assert page.selection.count.text() == "50 rows selected"
    assert not page_faults(app.window)
    keys.tab_to("Scatter plot")
    keys.tab_to("Scatter plot")
    width = np.ptp(page.picture.figure.axes[0].get_xlim())
    keys.press("=")
    assert np.ptp(page.picture.figure.axes[0].get_xlim()) == pytest.approx(width / 1.5)
    keys.press("Alt+R")
    assert len(app.session.data) == 100
