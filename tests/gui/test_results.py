import csv
import gc
import weakref

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.gui.driver import cells
from workbench.engine.evaluation.decisions import BestThreshold, Costs, Threshold
from workbench.engine.evaluation.folds import Order
from workbench.engine.evaluation.methods import CrossValidation, Split, ThreeWaySplit
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.gui.appearance import appearance
from workbench.gui.classify import prediction_list, text_page
from workbench.reports.text import text_report
from workbench.reports.verdicts import HAND_SET_CAUTION


def train(app, learner, method):
    app.tab("Classify")
    app.classify.learner.set_spec(LEARNERS.parse(learner))
    app.classify.method.set_method(method, 1)
    app.train()
    return app.session.current_run.result


@pytest.fixture
def credit(app):
    app.open_sample("credit.csv")
    train(app, "j48", Split())
    return app


def counts(matrix):
    return [[int(cell) for cell in line[:-1]] for line in cells(matrix)[:-1]]


def test_the_positive_class_starts_rare_labels_the_matrix_and_is_shared(credit):
    view = credit.page("Overview").classes
    assert view.positive.currentIndex() == 0 and counts(view.matrix) == [[76, 22], [7, 102]]
    assert [view.matrix.outcome(*cell) for cell in np.ndindex(2, 2)] == ["TP", "FN", "FP", "TN"]
    assert view.positive_scores.values["Precision"].text() == f"{76 / 83:.3f}"
    credit.choose(view.positive, view.positive.itemText(1))
    assert view.matrix.outcome(0, 1) == "FP"
    assert view.positive_scores.values["Specificity"].text() == f"{76 / 98:.3f}"
    credit.click(view.shares)
    assert cells(view.matrix)[0] == ["77.6%", "22.4%", "98"]
    assert credit.page("Curves").panel.positive.currentIndex() == 1


def test_hovering_over_a_score_lights_its_cells(credit):
    view = credit.page("Overview").classes

    def coloured():
        return [c for c in np.ndindex(2, 2) if view.matrix.model().index(*c).data(Qt.ItemDataRole.BackgroundRole)]

    for score, lit in (("Precision", [(0, 0), (1, 0)]), ("Recall", [(0, 0), (0, 1)])):
        QApplication.sendEvent(view.positive_scores.values[score], QEvent(QEvent.Type.Enter))
        assert coloured() == lit
        QApplication.sendEvent(view.positive_scores.values[score], QEvent(QEvent.Type.Leave))
        assert len(coloured()) == 4


def test_a_cell_lists_its_rows_and_a_row_lights_its_path(credit):
    overview, result = credit.page("Overview"), credit.session.current_run.result
    credit.click_cell(overview.matrix, 1, 0)
    assert [tuple(line[:2]) for line in cells(overview.rows)] == [result.classes[::-1]] * 7
    credit.click_cell(overview.rows, 2)
    place = credit.classify.result.place
    number = str(result.predictions.row_numbers[place])
    assert overview.rows.model().headerData(2, Qt.Orientation.Vertical) == number
    assert overview.tree.shown.fold == 0
    table = credit.page("Predictions").table
    assert table.model().headerData(table.currentIndex().row(), Qt.Orientation.Vertical) == number


def test_an_undefined_score_is_not_shown_as_zero(app):
    app.open_sample("credit.csv")
    train(app, "zeror", Split())
    overview = app.page("Overview")
    assert overview.classes.positive_scores.values["Precision"].text() == "n/a"
    assert overview.facts.values["MCC"].text() == "n/a"
    assert [line[0] for line in cells(overview.classes.table)[2:]] == ["Weighted", "Macro"]


def test_many_classes_list_their_commonest_confusions(app):
    app.open_sample("digits.csv")
    wrong = train(app, "j48", Split()).scores.confusion * (1 - np.eye(10))
    overview = app.page("Overview")
    assert int(cells(overview.classes.confusions)[0][2]) == wrong.max()
    app.click_cell(overview.classes.confusions, 0)
    assert len(cells(overview.rows)) == wrong.max()


def test_a_dragged_threshold_moves_the_matrix_and_is_kept_and_marked(credit):
    page, run = credit.page("Curves"), credit.session.current_run
    said = run.result.predictions
    assert all(not chart.image.isNull() for chart in page.charts.values())
    page.panel.slider.setSliderDown(True)
    page.panel.slider.setValue(100)
    expected = np.bincount(2 * said.actual + (said.probabilities[:, 0] < 0.1), minlength=4).reshape(2, 2).tolist()
    assert counts(page.panel.matrix) == expected != [[76, 22], [7, 102]]
    page.panel.slider.setSliderDown(False)
    credit.settle()
    assert run.result.pipeline.decision == Threshold(run.result.classes[0], 0.1, saw_test_rows=True)
    assert HAND_SET_CAUTION in credit.classify.result.headline.caution.text()
    assert counts(credit.page("Overview").matrix) == expected
    credit.choose(credit.page("Curves").panel.way, "The likeliest class")
    assert counts(page.panel.matrix) == [[76, 22], [7, 102]] and run.result.pipeline.decision is None


def test_choose_for_me_makes_a_run_that_has_not_seen_the_test_rows(credit):
    credit.click(credit.page("Curves").panel.choose_button)
    credit.settle()
    result, headline = credit.session.runs[1].result, credit.classify.result.headline
    assert result.experiment.decision == BestThreshold(result.classes[0], "f1")
    assert "training rows alone" in headline.note.text() and HAND_SET_CAUTION not in headline.caution.text()


def test_a_typed_cost_changes_the_matrix_and_the_model(credit):
    panel = credit.page("Curves").panel
    credit.choose(panel.way, "The least cost")
    credit.click_cell(panel.costs, 0, 1)
    credit.type_into(panel.costs.findChild(QLineEdit), "20")
    credit.settle()
    (_, missed), (alarms, _) = counts(panel.matrix)
    assert missed < 22 and panel.total_cost.text() == f"Total cost {20 * missed + alarms}"
    assert credit.session.current_run.result.pipeline.decision == Costs(((0, 20), (1, 0)), saw_test_rows=True)
    assert "The costs were typed while looking at these rows" in credit.classify.result.headline.caution.text()


def test_predictions_put_confident_errors_first_and_save_as_shown(credit, monkeypatch, tmp_path):
    page = credit.page("Predictions")
    lines = cells(page.table)
    assert [line[0] != line[1] for line in lines] == [True] * 29 + [False] * 178
    sureness = [float(line[2].rstrip("%")) for line in lines[:29]]
    assert sureness == sorted(sureness, reverse=True)
    credit.click(page.errors_only)
    credit.settle()
    page.table.horizontalHeader().setSortIndicator(2, Qt.SortOrder.AscendingOrder)
    credit.settle()
    monkeypatch.setattr(prediction_list, "ask_save", lambda *_: tmp_path / "errors.csv")
    credit.click(page.save_button)
    credit.settle()
    heading, *saved = csv.reader((tmp_path / "errors.csv").read_text("utf-8-sig").splitlines())
    assert heading[:4] == ["Row", "Actual", "Predicted", "Probability"]
    assert [round(100 * float(line[3]), 1) for line in saved] == sureness[::-1]
    assert [line[1:3] for line in saved] == [line[:2] for line in cells(page.table)]


def test_a_number_has_errors_and_plots_in_place_of_a_matrix(app):
    app.open_sample("diabetes.csv")
    scores = train(app, "cart", CrossValidation(3)).scores
    overview = app.page("Overview")
    assert app.classify.result.headline.tested.figure.text() == f"RMSE {scores.rmse:.4g}"
    assert cells(app.classify.runs.table)[0][2] == f"RMSE {scores.rmse:.4g}"
    assert overview.facts.values["Correlation"].text() == f"{scores.correlation:.3f}"
    assert overview.tree.isVisible() and not overview.matrix.isVisible() and not overview.residuals.image.isNull()
    residuals = [abs(float(line[2])) for line in cells(app.page("Predictions").table)]
    assert residuals == sorted(residuals, reverse=True)


def test_a_long_text_report_arrives_whole(credit, monkeypatch):
    monkeypatch.setattr(text_page, "_LETTERS_A_TURN", 100)
    text, report = credit.page("Text").text, text_report(credit.session.current_run.result)
    credit.qtbot.waitUntil(lambda: text.toPlainText() == report)
    assert text.verticalScrollBar().value() == 0


def test_the_actions_are_for_the_current_run(credit, monkeypatch):
    saved = []
    monkeypatch.setattr("workbench.gui.scoring.actions.save_run_model", lambda _, result: saved.append(result))
    credit.click(credit.classify.result.run_actions.buttons["Save model…"])
    assert saved == [credit.session.current_run.result]


def test_large_text_keeps_the_window_small_and_train_in_sight(credit):
    appearance().text_scale = 1.5
    appearance().apply()
    train(credit, "j48", ThreeWaySplit(order=Order.KEPT))
    assert (credit.window.width(), credit.window.height()) == (1280, 720)
    assert credit.classify.train_button.visibleRegion().boundingRect() == credit.classify.train_button.rect()
    assert credit.classify.result.run_actions.more.isVisible()


def test_a_missed_rare_class_leads_to_a_threshold_that_can_be_typed(app, write):
    random = np.random.default_rng(0)
    lines = [f"{random.normal(place % 10 == 0):.4f},{'ny'[place % 10 == 0]}" for place in range(400)]
    app.open(write("rare.csv", "\n".join(["x,left", *lines])))
    found = int(train(app, "naive-bayes", CrossValidation(2)).scores.confusion[0, 0])
    headline = app.classify.result.headline
    assert f"It finds {found} of the 40 “y” rows" in headline.caution.text()
    app.click(headline.threshold_button)
    app.settle()
    app.type_into(app.classify.result.tabs.currentWidget().panel.value, "0.125")
    app.settle()
    assert app.session.current_run.result.pipeline.decision == Threshold("y", 0.125, saw_test_rows=True)
    assert not headline.threshold_button.isVisible()


def test_a_page_can_have_the_whole_window_until_another_run_comes(credit):
    view, page = credit.classify.result, credit.page("Tree")
    small = page.size()
    credit.click(view.enlarge_button)
    credit.settle()
    assert page.width() > small.width() + 200 and page.height() > small.height() + 50
    credit.classify.train()
    credit.settle()
    assert view.headline.isVisible() and credit.classify.train_button.isVisible()


def test_training_without_a_class_says_where_to_choose_one(credit):
    credit.session.add_step(FILTERS.parse("remove:attributes=approved"))
    credit.settle()
    credit.click(credit.classify.train_button)
    assert "with Class, at the top right" in credit.classify.banner.message.text()
    assert not credit.session.training.busy


def test_costs_are_not_offered_for_more_classes_than_can_be_typed(app, write):
    app.open(write("many.csv", "x,kind\n" + "".join(f"{place},k{place % 201}\n" for place in range(804))))
    train(app, "zeror", Split())
    way = app.page("Curves").panel.way
    assert [way.itemText(place) for place in range(way.count())] == ["The likeliest class", "A threshold"]


def test_a_run_opened_from_another_tab_brings_its_learner(credit):
    train(credit, "oner", Split())
    credit.session.show_run(credit.session.runs[0])
    credit.session.run_wanted_in_sight.emit()
    assert credit.classify.learner.spec().name == "j48"


def test_deleting_a_run_frees_it_whichever_pages_showed_it(app):
    app.open_sample("credit.csv")
    app.train()
    for title in ("Tree", "Rules", "Curves", "Predictions", "Text", "Overview"):
        app.page(title)
    app.train()
    results = [weakref.ref(run.result) for run in app.session.runs]
    for left in (1, 0):
        app.session.delete_run(app.session.runs[0])
        app.settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        assert sum(result() is not None for result in results) == left
    app.train()
    assert app.page("Tree").view.root_title == "no prior default"
