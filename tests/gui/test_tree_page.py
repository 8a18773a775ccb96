from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from tests.gui.driver import cells
from tests.tables import random_table, table
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.evaluation.experiment import classify
from workbench.engine.evaluation.methods import CrossValidation, LeaveOneOut, Split, ThreeWaySplit, TrainingSet
from workbench.engine.evaluation.tuning import Tuning
from workbench.engine.samples import load_sample
from workbench.engine.trees.rules import rows_at
from workbench.engine.wording import percent_text
from workbench.gui.rules.table import TEST_ROWS
from workbench.gui.tree.inspector.merged import box_conditions, box_rows
from workbench.gui.tree.inspector.pruning import pruning_settings
from workbench.gui.tree.inspector.split_bars import split_bars

THREE_FOLDS = CrossValidation(3)


def run(app, data, learner="j48", test=THREE_FOLDS, page="Tree", **options):
    result = classify(load_sample(data) if isinstance(data, str) else data, learner, test=test, **options)
    if app.session.data is None:
        app.open_sample("play-tennis.csv")
    app.tab("Classify")
    app.session.add_run(result)
    app.settle()
    return app.page(page), result


def select(app, page, node):
    page.view.select(node)
    app.settle()


def test_why_this_split_gives_the_textbook_figures(app):
    page, _ = run(app, "buys-computer")
    app.click(page.node.why_button)
    app.settle()
    why = page.why
    lines = {name: figures for name, *figures in cells(why.table)}
    assert [lines[name][0] for name in (a.name for a in page.shown.tree.attributes)] == [
        *("0.247", "0.029", "0.152", "0.048")
    ]
    assert lines["income"] == ["0.029", "1.557", "0.019"]
    assert why.table.isVisible() and "“age” has the highest gain ratio" in why.reason.text()
    app.click_cell(why.table, list(lines).index("income"))
    assert "0.940 − 0.911 = 0.029" in why.working.text() and "0.029 ÷ 1.557 = 0.019" in why.working.text()


def test_a_number_has_its_gain_before_and_after_the_penalty(app):
    page, _ = run(app, "iris")
    _, raw, gain, *_ = cells(app.go_to(page.panels, "Why").table)[0]
    assert raw == "0.918" and float(gain) < 0.918
    assert f"= {gain}" in page.why.working.text().splitlines()[2]


def test_the_working_owns_up_to_missing_values(app):
    page, _ = run(app, table(colour=["red", "blue"] * 4 + [None] * 2, label=["a", "b"] * 5))
    assert "Gain: 0.800, measured on the 80.0% of rows" in app.go_to(page.panels, "Why").working.text()


def test_a_node_leads_to_its_rule_and_rows_and_a_bar_to_its_own(app):
    page, _ = run(app, "play-tennis")
    tree, split = page.shown.tree, page.node.split
    app.qtbot.mouseClick(split, Qt.MouseButton.LeftButton, pos=QPoint(split.width() // 2, split.height() // 2))
    app.settle()
    assert len(cells(page.rows.view)) == tree.totals[2]
    leaf = len(tree) - 1
    select(app, page, leaf)
    assert page.node.rule.text().startswith("If outlook is") and page.node.rule.text().endswith(tree.outcome(leaf))
    assert [line[0] for line in cells(page.rows.view)] == [tree.outcome(leaf)] * int(tree.totals[leaf])
    app.click_cell(page.rows.view, 0)
    assert page.what_if.isVisible() and page.what_if.outcome.text().endswith(tree.outcome(leaf))


@pytest.mark.parametrize("seed", range(6))
def test_the_bars_on_each_side_of_a_threshold_are_the_rows_of_its_branch(seed):
    data = random_table(seed)
    tree = classify(data, ("j48", "cart")[seed % 2], test=TrainingSet()).model.tree
    numeric = [node for node in np.flatnonzero(~tree.is_leaf) if tree.tested(node).is_ordered]
    assert numeric
    for node in numeric:
        bars = split_bars(tree, data, node)
        sides = np.split(bars.histogram.counts[:, :-1], [bars.bars_below])
        assert np.array_equal([side.sum(axis=0) for side in sides], tree.nodes.counts[tree.children(node)])


def test_leaves_drawn_as_one_have_one_rule_and_all_their_rows():
    data = table(colour=["red", "green", "blue"] * 4 + [None], label=["a", "a", "b"] * 4 + ["a"])
    tree = classify(data, test=TrainingSet()).model.tree
    assert [condition.text() for condition in box_conditions(tree, [1, 2])] == ["colour is red or green"]
    rows, shares = box_rows(tree, data, [1, 2])
    assert set(rows) == {*rows_at(tree, data, 1)[0], *rows_at(tree, data, 2)[0]}
    assert shares.sum() == pytest.approx(tree.totals[[1, 2]].sum())


def test_the_page_says_which_tree_it_shows_and_lists_its_test_rows(app):
    page, result = run(app, "credit", test=Split(70))
    assert "all 690 rows" in page.view.caption.text() and page.view.tree is result.model.tree
    app.choose(page.chooser.box, page.chooser.box.itemText(1))
    assert "Tested" in page.view.caption.text() and page.view.tree is result.fold_models[0].tree
    assert "483 training rows" in page.node.counts.text() and "207 test rows" in page.node.counts.text()
    app.click(page.node.rows_button)
    app.choose(page.rows.kind, "Test rows")
    app.click_cell(page.rows.view, 5)
    assert app.classify.result.place == 5
    assert f"row {result.predictions.row_numbers[5]}," in page.what_if.source.text()


@pytest.mark.parametrize(
    "data, options",
    [
        (random_table(1, missing=0.3), {}),
        (random_table(2, rows=30), {"test": LeaveOneOut()}),
        (random_table(3), {"filters": ["discretize"]}),
        ("messages", {"filters": ["words"]}),
    ],
)
def test_a_tested_row_gets_its_prediction_from_the_tree_that_made_it(app, data, options):
    page, result = run(app, data, **options)
    said = result.predictions
    for place in (0, len(said) - 1):
        page.show_place(place)
        app.settle()
        assert result.fold_name(said.folds[place]) in page.view.caption.text()
        expected = zip(result.classes, said.probabilities[place], strict=True)
        assert dict(cells(page.what_if.probabilities)) == {name: percent_text(p) for name, p in expected if p > 0}


def test_the_preview_lights_a_row_in_its_own_tree_and_opens_there(app):
    overview, result = run(app, "iris", page="Overview")
    assert "Built on all" in overview.tree.view.caption.text()
    overview.place_chosen.emit(149)
    overview.show_place(149)
    app.settle()
    assert overview.tree.view.tree is result.fold_models[2].tree and "fold 3" in overview.tree.view.caption.text()
    app.click(overview.tree.enlarge_button)
    app.settle()
    page = app.classify.result.tabs.currentWidget()
    assert page.view.tree is result.fold_models[2].tree and page.what_if.isVisible()


def test_what_if_follows_each_change_and_divides_a_row_with_a_gap(app):
    page, _ = run(app, "play-tennis")
    lit = []
    page.what_if.paths_changed.connect(lit.append)
    what_if = app.go_to(page.panels, "What if")
    assert what_if.outcome.text().endswith("no")
    app.choose(what_if.form.editors[0], "overcast")
    assert cells(what_if.probabilities) == [["yes", "100.0%"]] and np.count_nonzero(lit[-1]) == 2
    app.click(what_if.clear_button)
    app.settle()
    assert cells(what_if.probabilities) == [["yes", "64.3%"], ["no", "35.7%"]]
    assert np.allclose(lit[-1], page.shown.tree.totals / 14) and "5 leaves" in what_if.route.text()
    app.click(what_if.reset_button)
    app.settle()
    assert what_if.outcome.text().endswith("no")


def test_what_if_gives_no_answer_for_a_value_it_cannot_read(app):
    page, _ = run(app, "iris")
    what_if = app.go_to(page.panels, "What if")
    app.type_into(what_if.form.editors[3], "wide")
    app.settle()
    assert "wide" in what_if.problem.text() and not cells(what_if.probabilities)


def test_a_regression_tree_on_dates_is_explained(app):
    data = table(day=[86400.0 * day for day in range(40)], sales=[10.0] * 20 + [30.0] * 20)
    page, _ = run(app, data.with_column(0, replace(data.attributes[0], kind=Kind.DATE), data.columns[0]), "cart")
    assert cells(app.go_to(page.panels, "Why").table) == [
        ["day", "0", "100"]
    ] and page.node.split.bars.threshold.startswith("1970-01-2")
    what_if = app.go_to(page.panels, "What if")
    app.type_into(what_if.form.editors[0], "1970-02-01")
    app.settle()
    assert what_if.outcome.text() == "Predicts sales: 30"


@pytest.mark.parametrize("learner", ["j48", "cart", "id3"])
def test_the_slider_previews_a_tree_and_trains_it_as_a_new_run(app, learner):
    page, result = run(app, random_table(4), learner)
    pruning = app.go_to(page.panels, "Pruning")
    assert page.view.tree is result.model.tree
    app.qtbot.keyClick(pruning.slider, Qt.Key.Key_Home)
    previewed, promised = page.view.tree, pruning.settings[0].point.test_error
    assert len(previewed) < len(result.model.tree) and "Preview" in page.view.caption.text()
    app.click(pruning.train_button)
    app.settle()
    made = app.session.current_run.result
    assert len(app.session.runs) == 2 and len(made.model.tree) == len(previewed)
    assert made.scores.error_rate == pytest.approx(promised)
    assert page.view.tree is made.model.tree and not pruning.train_button.isEnabled()


def test_the_slider_never_sees_hidden_rows():
    data = random_table(5)
    result = classify(data, test=ThreeWaySplit())
    hidden = result.experiment.hidden_rows
    column = data.columns[0].copy()
    column[hidden] = 99
    spoiled = classify(data.with_column(0, data.attributes[0], column), test=ThreeWaySplit())
    errors = [[s.point.test_error for s in pruning_settings(r, Context())] for r in (result, spoiled)]
    assert errors[0] == errors[1]
    assert pruning_settings(result, Context())[0].model.tree.totals[0] == len(data) - len(hidden)


def test_a_single_leaf_says_why_and_offers_a_larger_tree(app):
    page, _ = run(app, "tax-cheat")
    assert "single leaf" in page.single_leaf.message.text()
    app.click(page.single_leaf.button)
    app.settle()
    assert len(page.view.tree) > 1 and not page.single_leaf.isVisible()


def test_importance_leads_to_the_attributes_test(app):
    page, _ = run(app, "play-tennis")
    importance = app.go_to(page.panels, "Importance")
    assert dict(cells(importance.table))["outlook"] == percent_text(0.24675 / 0.94029)
    app.click_cell(importance.table, 0)
    assert page.shown.tree.tested(page.view.selected).name == cells(importance.table)[0][0]
    assert importance.isVisible()


def test_rules_sort_copy_and_lead_to_the_drawing_and_back(app):
    rules, result = run(app, "play-tennis", page="Rules")
    assert sorted(line[3] for line in cells(rules.table)) == ["2", "2", "3", "3", "4"]
    rules.table.sortByColumn(3, Qt.SortOrder.DescendingOrder)
    assert cells(rules.table)[0][1:6] == ["outlook is overcast", "yes", "4", "28.6%", "100.0%"]
    app.click(rules.copy_button)
    app.settle()
    copied = QApplication.clipboard().text().splitlines()
    assert len(copied) == 5 and "IF outlook is overcast THEN play is yes (4 rows, 100.0% right)" in copied[0]
    app.click_cell(rules.table, 0)
    app.click(rules.tree_button)
    app.settle()
    page = app.classify.result.tabs.currentWidget()
    assert page.node.rule.text() == "If outlook is overcast\nthen play is yes"
    app.choose(page.chooser.box, "Tested in fold 2")
    app.click(page.node.rules_button)
    app.settle()
    assert rules.isVisible() and "fold 2" in rules.caption.text()
    assert len(rules.table.selectionModel().selectedRows()) == result.fold_models[1].tree.leaf_count
    assert sum(float(line[TEST_ROWS]) for line in cells(rules.table)) == len(result.folds[1].test_rows)


@pytest.mark.parametrize("learner", ["zeror", "oner", "ripper"])
def test_rule_learners_list_rules_that_cover_every_row_and_have_no_drawing(app, learner):
    rules, result = run(app, "iris", learner, page="Rules")
    assert len(cells(rules.table)) == len(result.model.rules()) and not rules.tree_button.isVisible()
    assert sum(float(line[3]) for line in cells(rules.table)) == 150


def test_the_axis_of_a_split_does_not_start_below_the_lowest_value():
    data = load_sample("digits")
    tree = classify(data, test=TrainingSet()).model.tree
    assert split_bars(tree, data, 0).histogram.edges[0] == 0


def test_after_tuning_the_slider_starts_from_the_chosen_settings_and_its_own_is_kept(app):
    page, _ = run(app, random_table(4), tuning=Tuning({"min_leaf": [7]}, folds=2))
    pruning = app.go_to(page.panels, "Pruning")
    assert "this run" in pruning.setting.text()
    app.qtbot.keyClick(pruning.slider, Qt.Key.Key_End)
    previewed = page.view.tree
    app.click(pruning.train_button)
    app.settle()
    made = app.session.current_run.result
    assert made.experiment.tuning is None and len(made.model.tree) == len(previewed)
    assert dict(made.experiment.learner.changes) == {"min_leaf": 7, "pruned": False}


def test_a_path_too_long_for_the_canvas_fills_it_and_is_not_under_the_map(app):
    page, result = run(app, "credit", "id3")
    tree = result.model.tree
    shares = np.zeros(len(tree))
    shares[tree.path(len(tree) - 1)] = 1
    page.view.light_paths(shares)
    app.settle()
    canvas = page.view.canvas
    boxes = [canvas.camera.to_screen().mapRect(canvas.scene.box(p)).toRect() for p in canvas.explorer.marks.shares]
    assert canvas.minimap.isVisible() and not any(box.intersects(canvas.minimap.geometry()) for box in boxes)
    assert canvas.rect().contains(boxes[-1]) and boxes[-1].bottom() > 0.85 * canvas.height()


@pytest.mark.parametrize("steps", [["standardize"], ["log", "normalize"]])
def test_a_tree_of_rescaled_numbers_says_so_and_gives_the_units_of_the_file(app, steps):
    run(app, load_sample("iris"), filters=steps)
    page = app.classify.result.tabs.currentWidget()
    assert "numbers rescaled by the steps" in page.view.caption.text()
    select(app, page, 1)
    assert page.node.rule.text().endswith("In the file's units, petal width is at most 0.6.")


@pytest.mark.parametrize("learner", ["j48:pruned=false", "cart:pruning=none"])
def test_rules_copied_together_read_as_they_do_alone(app, learner):
    run(app, random_table(3), learner, page="Rules")
    page = app.classify.result.tabs.currentWidget()
    app.click(page.copy_button)
    app.settle()
    listed = page.rules.listed
    assert QApplication.clipboard().text().split("\n") == [listed.text(place) for place in range(len(listed.rules))]
