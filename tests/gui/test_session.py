import threading

import numpy as np
import pytest

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.evaluation.methods import CrossValidation, ThreeWaySplit
from workbench.engine.filters import FILTERS
from workbench.engine.filters.steps import fit_steps
from workbench.engine.samples import load_sample
from workbench.gui import preparing
from workbench.gui.history import Work
from workbench.gui.preparing import prepare


def every_third(table):
    return np.arange(0, len(table), 3)


@pytest.fixture
def slow_steps(monkeypatch):
    """Steps wait while this event is clear."""
    may_go_on = threading.Event()
    may_go_on.set()
    monkeypatch.setattr(
        preparing, "fit_steps", lambda *given, **named: may_go_on.wait(60) and fit_steps(*given, **named)
    )
    yield may_go_on
    may_go_on.set()


def test_a_refused_step_changes_nothing_and_spares_those_around_it(app):
    app.open_sample("credit.csv")
    for text in ("remove:attributes=age", "rename:attribute=age,to=years", "remove:attributes=debt"):
        app.session.add_step(FILTERS.parse(text))
    app.settle()
    assert list(map(str, app.session.steps)) == ["remove:attributes=age", "remove:attributes=debt"]
    assert app.window.banner.isVisible() and "no attribute called “age”" in app.window.banner.message.text()


def test_an_experiment_has_the_source_and_the_steps_still_being_worked_out(app, slow_steps):
    app.open_sample("credit.csv")
    source = app.session.data
    slow_steps.clear()
    app.session.add_step(Spec("normalize"))
    app.session.add_step(Spec("replace-missing"))
    app.session.undo()
    experiment = app.session.experiment(Spec("j48"), CrossValidation())
    assert (experiment.data, experiment.steps, app.session.steps) == (source, (Spec("normalize"),), ())
    slow_steps.set()
    app.settle()
    assert app.session.data is not source and app.session.experiment(Spec("j48"), CrossValidation()) == experiment


def test_a_cancelled_step_is_forgotten(app, slow_steps):
    app.open_sample("iris.csv")
    slow_steps.clear()
    app.session.add_step(Spec("normalize"))
    app.session.changing.stop()
    assert app.session.latest_work().steps == ()
    slow_steps.set()
    app.session.add_step(Spec("standardize"))
    app.settle()
    assert app.session.steps == (Spec("standardize"),)


def test_opening_other_files_keeps_the_steps_within_undo(app, write):
    app.open_sample("credit.csv")
    app.session.add_step(FILTERS.parse("set-cell:row=1,attribute=age,value=99"))
    app.open(write("a.csv", "x,kind\n1,a\n2,b\n"))
    assert "credit.csv with its 1 step" in app.window.banner.message.text()
    app.open(write("b.csv", "x,kind\n1,a\n2,b\n"))
    app.open(write("c.csv", "x,kind\n1,a\n2,b\n"))
    app.session.undo()
    app.session.undo()
    app.settle()
    assert (app.session.data.cell_text(0, 1), app.window.windowTitle()) == ("99", "credit.csv[*] – Workbench")


def test_trying_classes_leaves_one_step_before_the_learned_ones(app):
    app.open_sample("credit.csv")
    app.session.add_step(Spec("replace-missing"))
    for name in ("citizen", "employed"):
        app.choose(app.window.workspace.class_chooser.box, name)
    assert list(map(str, app.session.steps)) == ["class:attribute=employed", "replace-missing"]


def test_a_sample_brings_its_steps_and_learner(app):
    app.open_sample("messages.csv")
    assert (app.session.steps, app.session.suggested_learner) == ((Spec("words"),), "naive-bayes")


def test_held_back_rows_reach_no_view_and_no_fitted_step(app, write):
    app.open(write("t.csv", "x,kind\n" + "".join(f"{1000 if i == 0 else i / 2},{'ab'[i % 2]}\n" for i in range(12))))
    app.session.add_step(Spec("normalize"))
    app.session.hold_back(every_third)
    app.settle()
    assert app.session.data.row_numbers.tolist() == [2, 3, 5, 6, 8, 9, 11, 12]
    assert app.session.data.columns[0].max() == 1
    assert app.preprocess.held_back.text() == "4 test rows held back"
    app.session.hold_back(None)
    app.settle()
    assert (len(app.session.data), app.preprocess.held_back.text()) == (12, "")


def test_the_rows_in_sight_are_those_that_an_experiment_may_use(app):
    app.open_sample("credit.csv")
    app.session.hold_back(lambda source: ThreeWaySplit().hidden_rows(source, 1))
    app.session.add_steps([Spec("drop-missing"), FILTERS.parse("class:attribute=employed")])
    app.settle()
    edited, _ = app.session.experiment(Spec("j48"), ThreeWaySplit()).edit(Context())
    assert app.session.held_back > 100
    np.testing.assert_array_equal(app.session.data.row_numbers, edited.row_numbers)


@pytest.mark.parametrize("seed", range(4))
def test_carrying_on_from_an_earlier_table_gives_what_starting_afresh_does(seed):
    rng, source, known = np.random.default_rng(seed), load_sample("credit"), None
    texts = ("drop-missing", "ignore:attributes=age", "keep-rows:condition=debt > 0", "normalize")
    steps = ()
    for _ in range(25):
        steps = steps[: rng.integers(5)] + tuple(map(FILTERS.parse, rng.choice(texts, rng.integers(2))))
        work, held = Work(source, steps=steps), every_third if rng.random() < 0.3 else None
        known, afresh = prepare(work, held, Context(), known), prepare(work, held, Context())
        assert known.data.attributes == afresh.data.attributes
        np.testing.assert_array_equal(known.data.input_matrix(), afresh.data.input_matrix())


def test_rows_held_back_leave_sight_even_if_that_is_cancelled(app):
    app.open_sample("iris.csv")
    app.session.add_step(FILTERS.parse("normalize"))
    app.settle()
    app.session.hold_back(lambda source: np.arange(30))
    app.session.changing.stop()
    app.settle()
    assert (len(app.session.data), app.session.steps) == (120, ())
    app.session.undo()
    app.settle()
    assert (len(app.session.data), len(app.session.steps)) == (120, 1)


def test_rows_held_back_leave_sight_even_if_a_step_cannot_do_without_them(app):
    app.open_sample("iris.csv")
    app.session.add_step(FILTERS.parse("pick-rows:rows=1-5"))
    app.settle()
    app.session.hold_back(lambda source: np.arange(30))
    app.settle()
    assert app.session.data.row_numbers.min() == 31
    assert "set aside" in app.window.banner.message.text()


def test_hiding_rows_that_fails_even_without_steps_is_not_tried_for_ever(app):
    def no_room(source):
        raise MemoryError

    app.open_sample("iris.csv")
    app.session.add_step(Spec("normalize"))
    app.settle()
    app.session.hold_back(no_room)
    app.settle()
    assert (app.session.held_back, len(app.session.steps)) == (0, 1)
    assert "not enough memory" in app.window.banner.message.text()


def test_an_edit_of_the_table_in_sight_does_not_land_on_the_one_that_is_opening(app, slow_steps, write):
    app.open(write("old.csv", "x,kind\n1,a\n2,b\n"))
    slow_steps.clear()
    app.session.add_step(Spec("normalize"))
    app.session.open(write("new.csv", "x,kind\n3,a\n4,b\n"))
    app.qtbot.waitUntil(lambda: not app.session.loading.busy)
    app.session.add_step(FILTERS.parse("set-cell:row=1,attribute=x,value=99"))
    slow_steps.set()
    app.settle()
    assert (app.session.source.name, app.session.steps) == ("new.csv", ())
