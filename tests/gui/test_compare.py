from tests.gui.driver import cells
from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.evaluation.methods import ThreeWaySplit
from workbench.engine.samples import SAMPLES
from workbench.engine.storage.projects import save_project


def compared(app, *names):
    page = app.tab("Compare").page("Leaderboard")
    page.line_up.tick([Spec(name) for name in names])
    app.click(page.start_button)
    app.settle()
    return page


def test_from_the_sample_to_a_leaderboard_that_reopens_and_gives_its_winner(app, tmp_path):
    app.open_sample("credit.csv")
    page = compared(app, "j48", "naive-bayes")
    shown = cells(page.lines)
    assert [line[0] for line in shown] == ["J48", "Naive Bayes", "ZeroR (baseline)"]
    assert [line[-1] for line in shown] == ["best", "worse than the best", "worse than the best"]
    assert len(page.curves.figure.axes[0].lines) == 3
    save_project(app.session.project(), tmp_path / "p.wbproject", Context())

    compared(app, "oner")
    app.window.setWindowModified(False)
    app.window.open_path(tmp_path / "p.wbproject")
    app.settle()
    page = app.tab("Compare").page("Leaderboard")
    assert cells(page.lines) == shown
    app.click(page.open_button)
    app.settle()
    assert app.classify.isVisible()
    assert app.page("Overview").tree.view.root_title == "no prior default"


def test_try_them_all_suits_a_numeric_class(app):
    app.open_sample("diabetes.csv")
    page = app.tab("Compare").page("Leaderboard")
    app.type_into(page.line_up.editors["repeats"].widget, "1")
    app.type_into(page.line_up.editors["folds"].widget, "2")
    app.click(page.all_button)
    app.settle()
    assert page.measure_box.currentText() == "RMSE"
    assert len(page.board.scored) == len(page.board.standings) > 6


def test_several_files_make_a_table_of_wins(app):
    app.open_sample("iris.csv")
    app.tab("Compare").page("Leaderboard").line_up.set_other_files([SAMPLES[0].path])
    page = compared(app, "j48")
    app.choose(page.file_box, "All files")
    assert cells(page.lines)[0][-4:] == ["2", "0", "0", "1.00"]


def test_hidden_rows_stay_out_and_a_refusal_keeps_the_last_board(app):
    app.open_sample("iris.csv")
    app.tab("Classify").method.set_method(ThreeWaySplit(), 1)
    app.settle()
    page = compared(app, "j48")
    assert len(page.board.standings[0].entrant.result.data) == 150 - app.session.held_back < 150
    app.type_into(page.line_up.editors["folds"].widget, "500")
    compared(app, "oner")
    assert "at least 500 rows" in page.banner.message.text()
    assert cells(page.lines)[0][0] == "J48"


def test_a_rare_class_is_ranked_by_roc_area_and_accuracy_gets_a_warning(app, write):
    lines = (f"{n % 50},{'rare' if n % 50 > 39 and n % 3 == 0 else 'usual'}" for n in range(600))
    app.open(write("rare.csv", "\n".join(["size,kind", *lines])))
    page = compared(app, "naive-bayes")
    assert page.measure_box.currentText() == "ROC area"
    assert "measurably better than the baseline" in page.conclusion.text() and cells(page.lines)[0][0] == "Naive Bayes"
    app.choose(page.measure_box, "Accuracy")
    assert "accuracy says little" in page.conclusion.text()


def test_slow_learners_are_named_before_the_start(app, monkeypatch):
    monkeypatch.setattr("workbench.engine.evaluation.waiting.LONG_SECONDS", 0)
    app.open_sample("iris.csv")
    page = app.tab("Compare").page("Leaderboard")
    assert "kNN may take about" in page.forecast.banner.message.text()
    page.line_up.tick([Spec("oner")])
    app.settle()
    assert not page.forecast.banner.isVisible()
