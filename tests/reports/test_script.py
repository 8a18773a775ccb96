"""The exported script is run, and must find what the run found."""

import runpy
import subprocess
import sys

import numpy as np
import pytest

from tests.tables import random_table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.evaluation.experiment import run
from workbench.engine.evaluation.folds import Order
from workbench.engine.filters import FILTERS
from workbench.reports.code.script import save_script


@pytest.fixture
def source(tmp_path):
    engine.save(random_table(3, rows=90, missing=0.1), tmp_path / "it's here.csv")
    return tmp_path / "it's here.csv"


def assert_repeats(result, folder, copies=0):
    assert len(save_script(result, folder / "run.py", Context())) == copies
    again = runpy.run_path(str(folder / "run.py"))["result"]
    for part in ("row_numbers", "probabilities", "predicted"):
        assert np.array_equal(getattr(again.predictions, part), getattr(result.predictions, part))
    assert again.model.text() == result.model.text()
    return (folder / "run.py").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("test", "decision"),
    [
        (engine.CrossValidation(3, repeats=2, order=Order.SHUFFLED), engine.Threshold("k0", np.float64(0.3))),
        (engine.CrossValidation(2, group="c0"), engine.BestThreshold("k1", "accuracy")),
        (engine.Split(60, Order.KEPT), engine.Costs(((0, 1, 5), (2, 0, 1), (1, 1, 0)))),
        (engine.Split(66.6, Order.STRATIFIED), None),
        (engine.ThreeWaySplit(60, 20), None),
        (engine.ThreeWaySplit(final=True), None),
        (engine.Bootstrap(3), None),
        (engine.LeaveOneOut(), None),
        (engine.TrainingSet(), None),
    ],
)
def test_every_way_to_test(source, test, decision):
    steps = ["remove:attributes=x1", "replace-missing"]
    result = engine.classify(engine.load(source), "j48:min_leaf=3", test=test, filters=steps, seed=7, decision=decision)
    assert len(assert_repeats(result, source.parent).splitlines()) < 25


def test_it_runs_alone_and_prints_the_scores(source):
    result = engine.classify(
        engine.load(source, class_name="x0", types={"x0": "numeric"}, missing=("", "v0"), roles={"x1": "ignored"}),
        "cart",
    )
    assert_repeats(result, source.parent)
    printed = subprocess.run([sys.executable, source.parent / "run.py"], capture_output=True, text=True, check=True)
    assert f"RMSE {result.scores.rmse}" in printed.stdout


@pytest.mark.parametrize("is_gone", [False, True])
def test_hidden_rows_stay_out_of_a_later_cross_validation(source, is_gone):
    split = engine.classify(engine.load(source), test=engine.ThreeWaySplit())
    if is_gone:
        source.unlink()
    assert_repeats(run(split.experiment.cross_validated(3), Context()), source.parent, copies=is_gone)


@pytest.mark.parametrize("is_gone", [False, True])
def test_a_test_file(source, tmp_path, is_gone):
    data = engine.load(source)
    engine.save(random_table(4, rows=40), tmp_path / "new.json")
    result = engine.classify(data, test=engine.load_test(tmp_path / "new.json", data))
    if is_gone:
        (tmp_path / "new.json").unlink()
    assert_repeats(result, tmp_path, copies=is_gone)


def test_a_changed_file_is_replaced_by_a_copy_that_overwrites_nothing(source, tmp_path):
    result = engine.classify(engine.load(source))
    engine.save(random_table(9, rows=90), source)
    (tmp_path / "run-data.csv").write_text("mine")
    assert "has changed or gone" in assert_repeats(result, tmp_path, copies=1)
    assert (tmp_path / "run-data.csv").read_text() == "mine"


def test_pasted_cells_with_a_class_chosen_by_a_step(tmp_path):
    data = engine.load_text("a\tb\tc\n" + "\n".join(f"{i % 7}.5\t{i % 2}\t{i % 3}" for i in range(60)))
    result = engine.classify(data, filters=["class:attribute=b"])
    assert "did not come from a file" in assert_repeats(result, tmp_path, copies=1)


def test_names_and_values_stay_text(awkward, tmp_path):
    steps = [str(FILTERS["rename"].spec(attribute=a.name, to=f"{a.name}!")) for a in awkward.input_attributes]
    result = engine.classify(awkward, filters=steps, decision=engine.Threshold("'; --", 0.4), test=engine.Split())
    assert_repeats(result, tmp_path, copies=1)
