"""The Model page of OneR, Naive Bayes, the Bayesian network and kNN."""

import pytest
from PySide6.QtCore import Qt

from tests.gui.driver import PATIENCE_MS, cells
from workbench.charts.dependences import CLASS, MOST_DRAWN
from workbench.engine.evaluation.experiment import classify
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.engine.samples import load_sample
from workbench.gui.models import knn


def view_of(app, sample, spec, *steps):
    app.open_sample(sample)
    for step in steps:
        app.session.add_step(FILTERS.parse(step))
    app.tab("Classify")
    app.classify.learner.set_spec(LEARNERS.parse(spec))
    app.classify.method.set_method(CrossValidation(2), 1)
    app.train()
    return app.page("Model").view


def axes_of(app, chart):
    app.qtbot.waitUntil(lambda: chart.figure is not None, timeout=PATIENCE_MS)
    app.settle()
    return chart.figure.axes


def test_oner_ranks_the_attributes(app):
    view = view_of(app, "play-tennis.csv", "oner")
    assert [line[1:3] for line in cells(view.table)] == [["10", "71.4%"]] * 2 + [["9", "64.3%"]] * 2
    assert f"“{cells(view.table)[0][0]}”" in view.heading.text()


def test_naive_bayes_shows_the_fractions_of_the_textbook_and_the_prior(app):
    view = view_of(app, "play-tennis.csv", "naive-bayes")
    assert cells(view.table)[0][1:] == ["4/8 = 0.500", "3/12 = 0.250"]
    assert len(axes_of(app, view.chart)[0].patches) == 6
    view.table.sortByColumn(2, Qt.SortOrder.DescendingOrder)
    assert cells(view.table)[0][2] == "5/12 = 0.417"
    app.click_cell(view.attributes, 0)
    assert cells(view.table) == [["Probability", "0.375", "0.625"]] and not view.chart.isVisible()


@pytest.mark.parametrize(("sample", "classes"), [("iris.csv", 3), ("digits.csv", 10)])
def test_naive_bayes_draws_a_curve_for_each_class(app, sample, classes):
    view = view_of(app, sample, "naive-bayes")
    app.click_cell(view.attributes, 3)
    curves, means = axes_of(app, view.chart)[0].lines, cells(view.table)[0][1:]
    peaks = [curve.get_xdata()[curve.get_ydata().argmax()] for curve in curves]
    assert len(curves) == classes and peaks == pytest.approx([float(mean) for mean in means], abs=1e-3)


def test_naive_bayes_shows_the_most_telling_words(app):
    view = view_of(app, "messages.csv", "naive-bayes")
    drawn = {name.get_text() for axes in axes_of(app, view.chart) for name in axes.get_yticklabels()}
    assert view.heading.text().endswith("words") and view.table.model().index(0, 0).data() in drawn


def test_clicking_a_node_of_the_network_shows_its_table(app):
    view = view_of(app, "play-tennis.csv", "bayes-net:links=all")
    nodes = view.graph.model.nodes
    assert len(axes_of(app, view.chart)[0].patches) == 4 + 3
    for node, place in view.graph.places.items():
        spot = view.chart.place_of(axes_of(app, view.chart)[0], *place).toPoint()
        app.qtbot.mouseClick(view.chart, Qt.MouseButton.LeftButton, pos=spot)
        app.settle()
        assert view.chooser.currentText() == view.graph.name(node)
        shown = [float(line[-1]) for line in cells(view.table)]
        expected = view.graph.model.prior[-1:] if node == CLASS else nodes[node].probabilities[..., -1].ravel()
        assert shown == pytest.approx(expected, abs=6e-4)


def test_a_large_network_is_drawn_around_the_chosen_node(app):
    view = view_of(app, "digits.csv", "bayes-net")
    hidden = next(node for node in range(len(view.graph.model.nodes)) if node not in view.graph.places)
    app.choose(view.chooser, view.graph.name(hidden))
    assert len(view.graph.places) == MOST_DRAWN + 1
    assert view.graph.name(hidden) in [text.get_text() for text in axes_of(app, view.chart)[0].texts]


@pytest.mark.parametrize(("sample", "steps"), [("iris.csv", ["standardize"]), ("messages.csv", [])])
def test_the_neighbours_shown_come_from_the_fold_and_made_the_prediction(app, sample, steps):
    view = view_of(app, sample, "knn:k=3", *steps)
    result = app.session.current_run.result
    for place in (0, len(result.predictions) - 1):
        app.click_cell(view.tested, place)
        shown, fold = view.neighbours.rows, result.folds[result.predictions.folds[place]]
        assert set(shown.table.row_numbers[shown.rows]) <= set(result.data.row_numbers[fold.training_rows])
        assert shown.table.attributes == app.session.source.attributes
        votes = dict.fromkeys(result.classes, 0)
        for says, _, share, *_ in cells(view.neighbours):
            votes[says] += float(share.rstrip("%")) / 100
        assert list(votes.values()) == pytest.approx(result.predictions.probabilities[place], abs=0.02)
        assert f"Row {result.predictions.row_numbers[place]:,} " in view.heading.text()


def test_the_neighbours_of_a_number_average_to_its_prediction(app):
    result, view = classify(load_sample("diabetes"), "knn:k=4"), knn.View()
    app.qtbot.addWidget(view)
    view.show_result(result)
    app.settle()
    said = [float(line[0]) for line in cells(view.neighbours)]
    assert len(said) == 4 and sum(said) / 4 == pytest.approx(result.predictions.predicted[0])


def test_naive_bayes_draws_no_curves_for_a_constant_and_does_not_open_on_one(app):
    view = view_of(app, "digits.csv", "naive-bayes")
    assert view.heading.text() == "pixel_1_2" and view.chart.isVisible()
    app.click_cell(view.attributes, 1)
    assert "tells nothing" in view.note.text() and not view.chart.isVisible()
