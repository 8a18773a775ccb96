"""Each learner in the window: training, its view, and Stop."""

import threading

import pytest

from tests.gui.driver import PATIENCE_MS, cells
from workbench.engine import workers
from workbench.engine.evaluation.methods import CrossValidation, TrainingSet
from workbench.engine.learners import LEARNERS
from workbench.engine.trees import growing
from workbench.gui.appearance import appearance
from workbench.gui.jobs import jobs_running

EACH_LEARNER = pytest.mark.parametrize("learner", LEARNERS.entries, ids=lambda learner: learner.name)


@pytest.fixture(scope="module", autouse=True)
def no_workers_left():
    yield
    workers.shut_down()


def set_up(app, sample, spec, method=None):
    app.open_sample(sample)
    app.tab("Classify")
    app.classify.learner.set_spec(LEARNERS.parse(spec))
    app.classify.method.set_method(method or TrainingSet(), 1)


def view_of(app, sample, spec):
    set_up(app, sample, spec)
    app.train()
    return app.page("Model").view


def figure_of(app, chart):
    app.qtbot.waitUntil(lambda: chart.figure is not None, timeout=PATIENCE_MS)
    return chart.figure


def sample_for(learner):
    return "play-tennis.csv" if learner.classifies else "diabetes.csv"


@EACH_LEARNER
def test_it_can_be_stopped_and_then_trains_and_shows_what_it_learned(app, learner):
    set_up(app, sample_for(learner), learner.name, CrossValidation(2))
    app.click(app.classify.train_button)
    assert app.session.training.busy
    # The button shows only after a moment, by which time a quick learner is done.
    app.classify.progress.stop_button.click()
    app.settle()
    assert not app.session.runs

    app.train()
    assert [run.result.experiment.learner.name for run in app.session.runs] == [learner.name]
    tabs = app.classify.result.tabs
    titles = {tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)}
    model = app.session.runs[0].result.model
    assert ("Model" in titles) == bool(model.view) and ("Rules" in titles or model.rules() is None)
    for title in titles & {"Model", "Tree", "Rules"}:
        assert app.page(title).isVisible()
    assert app.window.size().toTuple() == (1280, 720)


@pytest.mark.parametrize("spec", ["mlp:units=2000,layers=4,epochs=100000", "random-forest:trees=10000"])
def test_stop_ends_a_long_fit_that_is_under_way(app, spec, monkeypatch):
    set_up(app, "digits.csv", spec)
    begun = threading.Event()
    for owner, name in ((workers, "_send"), (growing, "training_table")):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, call=original: (call(*given), begun.set())[0])
    app.click(app.classify.train_button)
    app.qtbot.waitUntil(begun.is_set, timeout=PATIENCE_MS)
    app.qtbot.waitUntil(app.classify.progress.stop_button.isVisible)
    app.click(app.classify.progress.stop_button)
    app.qtbot.waitUntil(lambda: not jobs_running(), timeout=20_000)
    assert not app.session.runs


def test_logistic_regression_shows_odds_ratios_for_the_chosen_class(app):
    view = view_of(app, "iris.csv", "logistic")
    app.choose(view.chooser, "versicolor against virginica")
    *terms, intercept = cells(view.terms.table)
    assert {term[0] for term in terms[:2]} == {"petal width", "petal length"} and intercept[0] == "Intercept"
    assert float(terms[0][2]) < 0 < float(terms[0][3]) < 1 and not view.terms.table.isColumnHidden(3)
    assert "versicolor against virginica" in view.terms.note.text()


def test_linear_regression_has_no_odds_ratios(app):
    view = view_of(app, "diabetes.csv", "linear")
    assert len(cells(view.terms.table)) == 11 and view.terms.table.isColumnHidden(3) and not view.chooser.isVisible()


@pytest.mark.parametrize(
    ("sample", "spec", "has_weights"),
    [("iris.csv", "svm", True), ("credit.csv", "svm:kernel=rbf", False), ("diabetes.csv", "svm", True)],
)
def test_an_svm_shows_its_support_vectors_and_weights_when_linear(app, sample, spec, has_weights):
    view = view_of(app, sample, spec)
    assert figure_of(app, view.chart).axes[0].lines
    assert view.vectors.model().rowCount() == app.session.runs[0].result.model.size()[0]
    assert view.weights.isVisible() == has_weights == bool(cells(view.weights.table))


def test_an_svm_on_two_numbers_is_drawn_in_their_plane(app, write):
    app.open(write("two.csv", "width,height,kind\n1.5,1.5,a\n2.5,1.2,a\n4.5,5.5,b\n6.5,4.5,b\n"))
    app.tab("Classify")
    app.classify.learner.set_spec(LEARNERS.parse("svm:kernel=polynomial"))
    app.classify.method.set_method(TrainingSet(), 1)
    app.train()
    (axes,) = figure_of(app, app.page("Model").view.chart).axes
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("width", "height")


def test_with_nothing_to_learn_from_the_stand_in_shows_its_rule(app, write):
    app.open(write("blank.arff", "@relation r\n@attribute x numeric\n@attribute c {a,b}\n@data\n?,a\n?,b\n?,b\n"))
    app.tab("Classify")
    app.classify.learner.set_spec(LEARNERS.parse("logistic"))
    app.classify.method.set_method(TrainingSet(), 1)
    app.train()
    tabs = app.classify.result.tabs
    titles = {tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)}
    assert "Rules" in titles and "Model" not in titles


def test_a_network_shows_its_layers_and_losses(app):
    view = view_of(app, "iris.csv", "mlp:units=3,layers=2,epochs=7")
    titles = [title.get_text() for title in figure_of(app, view.layers).axes[0].get_xticklabels()]
    assert titles == ["4", "3", "3", "3"]
    assert len(figure_of(app, view.loss).axes[0].lines[0].get_xdata()) == 7 and "limit of 7" in view.loss_note.text()


@pytest.mark.parametrize("spec", ["random-forest:trees=10", "gradient-boosting:rounds=4", "bagging"])
def test_an_ensemble_shows_importance_and_any_member(app, spec):
    view = view_of(app, "iris.csv", spec)
    first = view.tree.tree
    assert cells(view.importance)[0][0].startswith("petal")
    app.type_into(view.number, "2")
    app.settle()
    assert view.tree.tree is not first and view.tree.isVisible() and view.number.value() == 2


def test_members_that_are_not_trees_are_shown_as_text(app):
    view = view_of(app, "iris.csv", "bagging:learner=logistic,size=2")
    assert "Logistic regression" in view.text.toPlainText() and not view.importance.isVisible()


def test_the_model_page_says_whether_its_model_was_the_one_tested(app):
    set_up(app, "iris.csv", "logistic", CrossValidation(2))
    app.train()
    caption = app.page("Model").caption
    assert caption.isVisible() and caption.text().startswith("Built on all 150") and "not the one" in caption.text()
    app.classify.learner.set_spec(LEARNERS.parse("knn"))
    app.train()
    assert not app.page("Model").caption.isVisible()


@pytest.mark.parametrize(("spec", "title"), [("naive-bayes", "Model"), ("j48", "Tree")])
def test_the_largest_text_scrolls_a_page_and_squeezes_nothing(app, spec, title):
    set_up(app, "play-tennis.csv", spec)
    app.train()
    view = app.page(title).view
    appearance().step_text_size(99)
    app.settle()
    try:
        drawing = view.chart if title == "Model" else view.canvas
        assert drawing.height() > 8 * view.fontMetrics().height()
        assert title == "Model" or view.every_node.width() >= view.every_node.sizeHint().width()
    finally:
        appearance().step_text_size(0)
