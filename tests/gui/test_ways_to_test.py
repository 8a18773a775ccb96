import numpy as np
import pytest
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QTableView

from tests.gui.driver import cells
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.folds import Order
from workbench.engine.evaluation.methods import Bootstrap, CrossValidation, LeaveOneOut, Split, ThreeWaySplit
from workbench.engine.learners import LEARNERS
from workbench.gui.classify import supplied_file

THREE_WAYS = "Train, validation, test"


def table(changed=()):
    random, lines = np.random.default_rng(0), ["x,ward,kind"]
    for place in range(100):
        x, ward, kind = random.normal(place % 2), place % 7, "ab"[place % 2]
        if place in changed:
            x, ward, kind = x + 50, 9, "a"
        lines.append(f"{x:.3f},w{ward},{kind}")
    return "\n".join(lines)


@pytest.fixture
def wards(app, write):
    app.open(write("wards.csv", table()))
    app.tab("Classify")
    return app


@pytest.mark.parametrize(
    ("method", "rows", "fact"),
    [
        (CrossValidation(3, repeats=2, order=Order.SHUFFLED), "200 tests of 100 rows", "Fold spread"),
        (Split(60, Order.KEPT), "40 test rows", "To build"),
        (LeaveOneOut(group="ward"), "100 test rows", "Fold spread"),
        (Bootstrap(5), "out-of-bag", ".632 estimate"),
    ],
)
def test_each_way_runs_and_says_which_rows_it_scored(wards, method, rows, fact):
    wards.classify.method.set_method(method, 4)
    wards.train()
    experiment = wards.session.current_run.result.experiment
    assert (experiment.test, experiment.seed) == (method, 4)
    assert rows in wards.classify.result.headline.tested.caption.text()
    assert fact in wards.page("Overview").facts.values


def test_rows_are_hidden_from_choosing_the_split_until_no_run_awaits_them(wards):
    chooser, headline = wards.classify.method.chooser, wards.classify.result.headline
    wards.choose(chooser, THREE_WAYS)
    assert len(wards.session.data) == 85
    wards.train()
    wards.choose(chooser, "Cross-validation")
    assert len(wards.session.data) == 85 and "15 validation rows" in headline.tested.caption.text()
    hidden = set(range(1, 101)) - set(wards.session.data.row_numbers)
    wards.click(headline.final_button)
    wards.settle()
    assert set(wards.session.current_run.result.predictions.row_numbers) == hidden
    assert [line[1] for line in cells(wards.classify.runs.table)] == ["final test", "validation"]
    assert len(wards.session.data) == 100 and not headline.final_button.isVisible()


def on_screen(app):
    def seen():
        app.settle()
        labels, tables, texts = (
            [w for w in app.window.findChildren(kind) if w.isVisible()] for kind in (QLabel, QTableView, QPlainTextEdit)
        )
        lines = [w.text() for w in labels] + [line for w in texts for line in w.toPlainText().splitlines()]
        return [line for line in lines if not line.endswith((" ms", " s"))], [cells(w) for w in tables]

    pages = [app.page(title) and seen() for title in ("Overview", "Tree", "Rules", "Curves", "Predictions", "Text")]
    return [*pages, app.tab("Preprocess") and seen()]


def test_changing_the_hidden_rows_changes_nothing_on_screen(wards, write):
    wards.choose(wards.classify.method.chooser, THREE_WAYS)
    hidden, screens = ThreeWaySplit().hidden_rows(wards.session.source, 1), []
    shown = np.setdiff1d(np.arange(100), hidden)
    for changed in ((), hidden, shown[-5:]):
        wards.open(write("wards.csv", table(changed)))
        wards.train()
        screens.append(on_screen(wards))
        wards.session.delete_run(wards.session.current_run)
    assert screens[0] == screens[1] != screens[2]


def test_a_test_file_is_matched_by_name_or_refused(wards, write, monkeypatch):
    panel = wards.classify.method
    wards.choose(panel.chooser, "Test file")
    wards.train()
    assert "Choose the file" in wards.classify.banner.message.text()
    files = [write("new.csv", "kind,ward,x\na,w1,-2\nb,w9,3\nb,w2,2\n"), write("short.csv", "ward,kind\nw1,a\n")]
    monkeypatch.setattr(supplied_file, "ask_open", lambda *_: files.pop())
    wards.click(panel.file.button)
    wards.train()
    assert "“x”" in panel.file.about.text() and not wards.session.runs
    wards.click(panel.file.button)
    wards.click(wards.classify.train_button)
    wards.settle()
    assert panel.file.about.text().startswith("3 rows") and "w9" in panel.file.about.text()
    assert "3 of 3 test rows" in wards.classify.result.headline.tested.caption.text()


def test_a_learner_that_does_not_suit_is_replaced_before_training(app):
    app.open_sample("diabetes.csv")
    tab = app.tab("Classify")
    assert tab.learner.spec().name == "linear" and not tab.banner.isVisible()
    tab.learner.set_spec(LEARNERS.parse("j48"))
    app.settle()
    assert "predicts a category" in tab.banner.message.text()
    app.click(tab.banner.button)
    app.train()
    assert app.session.current_run.result.experiment.learner.name == "cart"


def test_unused_text_is_offered_as_words(app, write):
    lines = [
        f"{i % 5},this is note number {i} and it was {('fine', 'bad')[i % 2]} today,{'ab'[i % 2]}" for i in range(60)
    ]
    app.open(write("notes.csv", "\n".join(["x,note,kind", *lines])))
    banner = app.tab("Classify").table_banner
    app.click(banner.button)
    app.train()
    assert app.session.current_run.result.scores.accuracy == 1 and not banner.isVisible()


def test_a_learner_is_found_by_wekas_name_and_a_slow_one_is_warned_of(wards, monkeypatch):
    monkeypatch.setattr(Experiment, "estimated_seconds", lambda self, *_: 300 * (self.learner.name == "knn"))
    wards.type_into(wards.classify.learner.finder, "ibk")
    wards.settle()
    assert "about 5 minutes" in wards.classify.banner.message.text()
    wards.click(wards.classify.banner.button)
    assert wards.classify.learner.spec() == LEARNERS.parse("naive-bayes")


def final_caution(app):
    headline = app.classify.result.headline
    warned = "already used those rows" in headline.caution.text()
    app.click(headline.final_button)
    app.settle()
    assert warned == ("already used the hidden rows" in headline.caution.text())
    return warned


@pytest.mark.parametrize(
    ("earlier", "seed", "is_touched"),
    [
        (ThreeWaySplit(60, 25), 1, False),
        (ThreeWaySplit(), 2, True),
        (ThreeWaySplit(70, 20), 1, True),
        (CrossValidation(3), 1, True),
    ],
)
def test_a_final_score_says_if_earlier_runs_used_its_rows(wards, earlier, seed, is_touched):
    wards.classify.method.set_method(earlier, seed)
    wards.train()
    wards.classify.runs.delete_action.trigger()
    wards.classify.method.set_method(ThreeWaySplit(), 1)
    wards.train()
    assert final_caution(wards) == is_touched
    wards.train()
    assert final_caution(wards)


def test_a_comparison_on_every_row_touches_the_hidden_ones(wards):
    wards.session.keep("comparison", ())
    wards.choose(wards.classify.method.chooser, THREE_WAYS)
    wards.train()
    assert final_caution(wards)


def test_what_would_flatter_every_score_is_pointed_out_with_its_remedy(app, write):
    lines = [f"{place % 17},{place % 13},{'ab'[place % 2]},{'ny'[place % 2]}" for place in range(100)]
    app.open(write("leaky.csv", "\n".join(["x,y,closed,kind", *lines, *lines[:20]])))
    banner = app.tab("Classify").table_banner
    for said in ("“closed” alone predicts the class", "20 rows repeat"):
        assert banner.isVisible() and said in banner.message.text()
        app.click(banner.button)
        app.settle()
    assert not banner.isVisible() and len(app.session.data) == 100 and len(app.session.data.inputs) == 2


@pytest.mark.parametrize(
    ("typed", "name"), [("kNN", "knn"), ("bagging", "bagging"), ("Naive Bayes", "naive-bayes"), ("nothing", "j48")]
)
def test_a_learner_is_found_by_any_of_its_names(wards, typed, name):
    wards.classify.learner.finder.setText(typed)
    wards.classify.learner.finder.returnPressed.emit()
    assert wards.classify.learner.spec().name == name
