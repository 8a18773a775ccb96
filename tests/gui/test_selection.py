import threading

from tests.gui.driver import cells
from workbench.engine.context import Context
from workbench.engine.evaluation.hiding import HiddenRows
from workbench.engine.evaluation.methods import ThreeWaySplit
from workbench.engine.filters import FILTERS
from workbench.engine.filters.select import MEASURES
from workbench.engine.samples import SAMPLES
from workbench.engine.storage.projects import save_project
from workbench.gui.selection import tab as tab_module


def judged(app, method=None):
    tab = app.tab("Select attributes")
    if method:
        app.choose(tab.method.chooser, method)
    app.click(tab.start_button)
    app.settle()
    return tab


def kept(tab):
    return [line[1] for line in cells(tab.view.table) if line[2] == "yes"]


def inputs(app):
    return [attribute.name for attribute in app.session.data.input_attributes]


def test_from_ranking_to_a_trained_run(app):
    app.open_sample("iris.csv")
    tab = judged(app)
    assert cells(tab.view.table)[0][:4] == ["1", "petal length", "yes", "1.418"]
    assert not tab.view.chart.image.isNull()
    tab.top_box.setValue(1)
    assert kept(tab) == ["petal length"]
    app.click(tab.use_button)
    app.settle()
    assert list(map(str, app.session.steps)) == ["select:top=1"]
    assert inputs(app) == ["petal length"]
    assert not tab.use_button.isEnabled() and "In use" in tab.note.text()
    app.train()
    result = app.session.current_run.result
    assert result.experiment.steps == app.session.steps and result.scores.accuracy > 0.9


def test_another_choice_replaces_the_step_and_judges_every_attribute(app):
    app.open_sample("iris.csv")
    for measure in MEASURES.values():
        tab = judged(app, measure.title)
        assert len(cells(tab.view.table)) == 4 and tab.view.caption.text().startswith(measure.title)
        app.click(tab.use_button)
        app.settle()
        assert len(app.session.steps) == 1 and set(inputs(app)) == set(kept(tab))


def test_the_selection_survives_in_a_project(app, tmp_path):
    app.open_sample("credit.csv")
    tab = judged(app, "Gain ratio")
    tab.top_box.setValue(3)
    app.click(tab.use_button)
    app.settle()
    before = cells(tab.view.table), inputs(app), app.session.steps
    save_project(app.session.project(), tmp_path / "work.wbproject", Context())
    app.session.open_sample(SAMPLES[0])
    app.settle()
    judged(app, "CFS")
    app.window.setWindowModified(False)
    app.window.open_path(tmp_path / "work.wbproject")
    app.settle()
    assert (cells(tab.view.table), inputs(app), app.session.steps) == before
    assert (tab.method.chooser.currentText(), tab.top_box.value()) == ("Gain ratio", 3)
    assert app.tab("Select attributes").view.isVisible() and not tab.use_button.isEnabled()


def test_rows_held_back_take_no_part(app):
    app.open_sample("iris.csv")
    tab = judged(app)
    app.session.hold_back(HiddenRows(ThreeWaySplit(60, 20), 1))
    app.settle()
    assert not tab.view.isVisible()
    assert "on 120 rows" in judged(app).view.caption.text()


def test_a_ranking_goes_with_its_table_and_comes_back_on_undo(app):
    app.open_sample("iris.csv")
    tab = judged(app)
    app.session.add_step(FILTERS.parse("remove:attributes=petal length"))
    app.settle()
    assert not tab.view.isVisible()
    app.session.undo()
    app.settle()
    assert tab.view.isVisible()


def test_a_numeric_class_starts_with_a_measure_that_suits_it(app):
    app.open_sample("diabetes.csv")
    assert judged(app).view.caption.text().startswith("ReliefF")
    assert "needs a class of categories" in judged(app, "Chi-squared").banner.message.text()
    assert judged(app, "Permutation importance").view.caption.text().startswith("Permutation importance with cart")


def test_text_is_offered_as_words(app):
    app.open_sample("messages.csv")
    app.session.change_steps(lambda steps: (), "Remove the steps")
    app.settle()
    app.click(judged(app).banner.button)
    app.settle()
    assert len(cells(judged(app).view.table)) > 50


def test_stop(app, monkeypatch):
    go_on, real = threading.Event(), tab_module.assess
    monkeypatch.setattr(tab_module, "assess", lambda *given, **named: go_on.wait(10) and real(*given, **named))
    app.open_sample("iris.csv")
    tab = app.tab("Select attributes")
    app.click(tab.start_button)
    app.qtbot.waitUntil(tab.progress.isVisible)
    app.click(tab.progress.stop_button)
    go_on.set()
    app.settle()
    assert tab.found is None


def test_a_large_table_is_shown_before_its_folds(app, monkeypatch):
    monkeypatch.setattr(tab_module, "_MANY_CELLS", 100)
    app.open_sample("iris.csv")
    tab, folds = app.tab("Select attributes"), []
    app.session.kept_changed.connect(lambda: folds.append(tab.found.folds))
    judged(app)
    assert folds == [0, 10]


def test_choosing_a_group(app):
    app.open_sample("credit.csv")
    app.choose(app.tab("Select attributes").method.group_box, "education")
    tab = judged(app)
    assert tab.view.caption.text().endswith("grouped by education")
    assert "education" not in tab.found.names


def test_a_group_that_a_step_removes_is_refused_and_another_table_drops_it(app):
    app.open_sample("credit.csv")
    tab = app.tab("Select attributes")
    app.choose(tab.method.group_box, "education")
    app.session.add_step(FILTERS.parse("remove:attributes=education"))
    app.settle()
    assert judged(app).found is None and tab.banner.isVisible() and tab.method.group_box.group == "education"
    app.open(next(sample.path for sample in SAMPLES if sample.file == "iris.csv"))
    assert tab.method.group_box.group == "" and tab.method.group_box.count() == 5
