import pytest

from tests.gui.driver import cells
from workbench import engine
from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.evaluation import waiting
from workbench.engine.learners import LEARNERS
from workbench.engine.storage.projects import save_project
from workbench.gui.scoring import saving


def opened(app, title):
    app.open_sample("iris.csv")
    return app.go_to(app.tab("Compare"), title)


def start(app, page):
    app.click(page.start_button)
    app.settle()


def test_a_setting_taken_from_a_curve_makes_a_run_that_says_so(app):
    page = opened(app, "Curves")
    page.learner.set_spec(LEARNERS.parse("knn"))
    app.type_into(page.values, "100, 1..3")
    start(app, page)
    assert [line[0] for line in cells(page.table)] == ["1", "2", "3", "100"]
    assert cells(page.table)[0][1] == "0.0%"
    page.chart.clicked_at.emit(page.chart.place_of(page.chart.figure.axes[0], 3, 0.05))
    app.click(page.train_button)
    app.settle()
    result = app.session.current_run.result
    assert (str(result.experiment.learner), result.experiment.picked) == ("knn:k=100", "k")
    assert cells(page.table)[3][2] == f"{result.scores.error_rate:.1%}"


@pytest.mark.parametrize(
    ("along", "last", "says"),
    [
        ("Training rows", "135", "part of the training rows"),
        ("Class noise", "50%", "training rows only"),
        ("Input noise", "50%", "training and validation rows"),
        ("Missing values", "50%", "emptied"),
    ],
)
def test_fewer_rows_and_more_damage_raise_the_error(app, along, last, says):
    page = opened(app, "Curves")
    app.choose(page.along, along)
    start(app, page)
    errors = [point.validation_error for point in page.curve.points][:: -1 if along == "Training rows" else 1]
    assert errors[-1] > errors[0] + 0.05
    assert cells(page.table)[-1][0] == last
    assert says in page.note.text()
    assert list(page.chart.figure.axes[0].lines[0].get_ydata()) == [p.validation_error for p in page.curve.points]
    assert not page.train_button.isVisible()


def test_a_number_has_curves_and_bad_values_are_refused(app):
    page = opened(app, "Curves")
    app.session.choose_class(app.session.data.attributes[0].name)
    app.settle()
    start(app, page)
    assert page.banner.isVisible() and page.curve is None
    page.learner.set_spec(LEARNERS.parse("cart"))
    start(app, page)
    assert page.curve.is_number and not page.banner.isVisible()
    app.type_into(page.values, "lots")
    start(app, page)
    assert page.banner.isVisible()


@pytest.mark.parametrize("title", ["Curves", "Tune"])
def test_rows_held_back_take_no_part(app, title):
    page = opened(app, title)
    app.classify.method.set_method(engine.ThreeWaySplit(60, 20), 7)
    app.settle()
    start(app, page)
    job = page.curve.experiment if title == "Curves" else page.run.result.experiment
    assert job.awaits_final_score and not page.method.isEnabled()
    assert list(job.hidden_rows) == list(app.session.prepared.held_rows) != []


def test_tuning_gives_a_run_and_a_saved_model_that_scores(app, tmp_path, monkeypatch):
    page = opened(app, "Tune")
    page.learner.set_spec(LEARNERS.parse("knn"))
    app.type_into(page.search.ranges["k"][1], "5, 100")
    start(app, page)
    result = app.session.current_run.result
    assert str(result.pipeline.chosen) == "knn:k=5"
    assert [(line[1], line[-1]) for line in cells(page.table)] == [("5", "10"), ("100", "")]
    assert page.score.text() == f"{result.scores.accuracy:.1%} accuracy"

    monkeypatch.setattr(saving, "ask_save", lambda *_: tmp_path / "tuned.wbmodel")
    app.click(page.save_button)
    app.settle()
    model = engine.load_model(tmp_path / "tuned.wbmodel")
    assert (model.learner, model.pipeline.trials) == (result.pipeline.chosen, result.pipeline.trials)
    assert (
        model.pipeline.predict(result.data) == engine.classify(result.data, "knn:k=5").pipeline.predict(result.data)
    ).all()
    app.session.delete_run(page.run)
    assert page.pages.currentIndex() == 0


def test_a_curve_is_kept_in_the_project_and_outlasts_a_step(app, tmp_path):
    page = opened(app, "Curves")
    start(app, page)
    shown = cells(page.table)
    save_project(app.session.project(), tmp_path / "p.wbproject", Context())
    app.session.add_step(Spec("standardize"))
    app.settle()
    assert cells(page.table) == shown and not page.train_button.isEnabled()

    app.choose(page.along, "Class noise")
    start(app, page)
    app.window.setWindowModified(False)
    app.window.open_path(tmp_path / "p.wbproject")
    app.settle()
    page = app.go_to(app.tab("Compare"), "Curves")
    assert cells(page.table) == shown and page.table.isVisible() and page.train_button.isEnabled()


@pytest.mark.parametrize("title", ["Curves", "Tune"])
def test_a_long_job_says_so_first_and_offers_a_faster_learner(app, monkeypatch, title):
    page = opened(app, title)
    page.learner.set_spec(LEARNERS.parse("knn"))
    app.settle()
    assert not page.forecast.banner.isVisible()
    monkeypatch.setattr(waiting, "LONG_SECONDS", 0)
    page.learner.set_spec(LEARNERS.parse("knn:k=3"))
    app.settle()
    assert "kNN may take about" in page.forecast.banner.message.text()
    app.click(page.forecast.banner.button)
    app.settle()
    assert page.learner.spec().name == "naive-bayes"


def test_a_setting_for_numbers_is_searched_only_for_a_number(app):
    page = opened(app, "Tune")
    page.learner.set_spec(LEARNERS.parse("svm"))
    assert "cost" in page.search.ranges and "epsilon" not in page.search.ranges
    app.session.choose_class(app.session.data.attributes[0].name)
    app.settle()
    assert page.search.ranges["epsilon"][0].isChecked()
