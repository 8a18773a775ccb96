from dataclasses import replace

import numpy as np
import pytest
from sklearn import model_selection

from tests.tables import random_table, table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.evaluation.experiment import run
from workbench.reports.text import text_report
from workbench.reports.verdicts import verdict

ORDERS = ("shuffled", "stratified", "kept")
METHODS = [
    *(engine.CrossValidation(4, order=order) for order in ORDERS),
    *(engine.Split(66, order=order) for order in ORDERS),
    engine.CrossValidation(3, repeats=2),
    engine.LeaveOneOut(),
    engine.Bootstrap(5),
    engine.ThreeWaySplit(),
]


def with_groups(data, seed):
    groups = np.random.default_rng(seed).integers(25, size=len(data)).astype(float)
    attributes = (*data.attributes, Attribute("patient", Kind.NUMERIC))
    return replace(data, attributes=attributes, columns=(*data.columns, groups)), groups


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.title)
@pytest.mark.parametrize("group", ["", "patient"])
@pytest.mark.parametrize("seed", range(2))
def test_no_row_and_no_group_is_on_both_sides(method, group, seed):
    data, groups = with_groups(random_table(seed, rows=90), seed)
    units = groups if group else data.row_numbers
    result = engine.classify(data, test=replace(method, group=group), seed=seed, filters=["balance"])
    hidden = set(units[result.experiment.hidden_rows])
    for number in range(len(result.folds)):
        trained = set(units[result.training_data(number, Context()).row_numbers - 1])
        tested = set(units[result.tested_data(number).row_numbers - 1])
        assert trained and tested
        assert not trained & tested and not (trained | tested) & hidden
    assert ("patient" in [attribute.name for attribute in result.model.tree.attributes]) == (not group)


@pytest.mark.parametrize(
    ("method", "peer"),
    [
        (engine.CrossValidation(7, order="kept"), model_selection.KFold(7)),
        (engine.LeaveOneOut(), model_selection.LeaveOneOut()),
    ],
)
def test_folds_in_row_order_match_scikit_learn(method, peer):
    data = random_table(0, rows=45)
    ours = [(fold.training_rows.tolist(), fold.test_rows.tolist()) for fold in method.folds(data, 1)]
    assert ours == [(training.tolist(), test.tolist()) for training, test in peer.split(data.labels)]


def test_a_stratified_split_keeps_the_mix_and_an_ordered_one_tests_the_end():
    data = table(x=list(range(100)), kind=["rare"] * 10 + ["usual"] * 90)
    assert np.bincount(data.labels[engine.Split(70, "stratified").folds(data, 3)[0].test_rows]).tolist() == [3, 27]
    assert engine.Split(70, "kept").folds(data, 3)[0].test_rows.tolist() == list(range(70, 100))


def test_repeats_are_cross_validations_with_successive_seeds_and_add_no_evidence(credit):
    repeated = engine.classify(credit, test=engine.CrossValidation(5, repeats=3))
    singles = [engine.classify(credit, test=engine.CrossValidation(5), seed=seed) for seed in (1, 2, 3)]
    assert np.array_equal(repeated.scores.confusion, sum(single.scores.confusion for single in singles))
    accuracies = [single.fold_scores(fold).accuracy for single in singles for fold in range(5)]
    assert repeated.fold_spread == pytest.approx(np.std(accuracies, ddof=1))
    assert np.ptp(repeated.scores.accuracy_interval) == pytest.approx(
        np.ptp(singles[0].scores.accuracy_interval), rel=0.1
    )


def test_the_bootstrap_leaves_out_about_a_third_and_mixes_in_the_training_score(credit):
    result = engine.classify(credit, test=engine.Bootstrap(30))
    assert len(result.predictions) / 30 / 690 == pytest.approx(np.exp(-1), abs=0.01)
    assert result.estimate_632 == pytest.approx(0.632 * result.scores.accuracy + 0.368 * 626 / 690)


def test_hidden_rows_change_nothing_until_the_final_score():
    data, other = random_table(1), random_table(2, nominal=0)
    first = engine.classify(data, test=engine.ThreeWaySplit(), filters=["standardize"])
    is_hidden = np.isin(np.arange(200), first.experiment.hidden_rows)
    changed = data.with_column(0, data.attributes[0], np.where(is_hidden, 9 * other.columns[0], data.columns[0]))
    changed = changed.with_column(5, data.target, np.where(is_hidden, other.labels, data.labels))
    second = engine.classify(changed, test=engine.ThreeWaySplit(), filters=["standardize"])
    reports = [[line for line in text_report(r).splitlines() if "Time" not in line] for r in (first, second)]
    assert reports[0] == reports[1]
    finals = [run(result.experiment.final(), Context()) for result in (first, second)]
    assert (first.scores.total, finals[0].scores.total, len(first.data)) == (30, 30, 170)
    assert finals[0].model.text() == first.model.text()
    assert finals[0].scores.mae != finals[1].scores.mae


def test_an_edit_of_a_hidden_cell_counts_in_the_final_score():
    data = random_table(1)
    row = engine.ThreeWaySplit().hidden_rows(data, 1)[0] + 1
    steps = [f"set-cell:row={row},attribute=x0,value=77"]
    result = engine.classify(data, test=engine.ThreeWaySplit(final=True), filters=steps)
    assert result.test_data.columns[0][result.test_data.row_numbers == row].tolist() == [77]


def test_a_test_file_is_matched_and_its_new_classes_count_as_errors(write):
    data = engine.load(write("train.csv", "size,colour,kind\n" + "1.5,red,a\n7.5,blue,b\n" * 6))
    path = write("test.csv", "Kind;COLOUR;extra;size\na;red;x;1,5\nb;green;x;7,5\nc;red;x;1,5\n")
    result = engine.classify(data, test=engine.load_test(path, data))
    assert result.classes == ("a", "b", "c")
    assert result.scores.confusion.tolist() == [[1, 0, 0], [0, 1, 0], [1, 0, 0]]
    assert "green" in text_report(result)
    with pytest.raises(engine.InputError, match="lacks “size”"):
        engine.load_test(write("short.csv", "colour,kind\nred,a\nblue,b\n"), data)


def test_the_verdict_names_overfitting_and_the_baseline():
    rng = np.random.default_rng(0)
    noise = table(x=rng.normal(size=300).tolist(), kind=rng.choice(["a", "b"], 300, p=[0.7, 0.3]).tolist())
    said = verdict(engine.classify(noise, "id3"))
    assert "does not beat always guessing “a”" in said
    assert "It overfits: 100.0% correct on its own rows" in said
    assert verdict(engine.classify(engine.load_sample("iris"))) == ""


def test_hidden_rows_lend_no_values_and_no_order_of_values(write, tmp_path):
    def text(change_hidden):
        cells = [[f"w{i * 7 % 5}", f"k{int(i * 7 % 5 > 1) ^ (i % 11 == 0)}"] for i in range(100)]
        for place in hidden if change_hidden else ():
            cells[place] = [f"new{place % 2}", "k9" if place % 3 else "k1"]
        return "ward,kind\n" + "".join(",".join(line) + "\n" for line in cells)

    method = engine.ThreeWaySplit()
    hidden = method.hidden_rows(table(kind=["a"] * 100), 1)
    paths = [write(f"{name}.csv", text(name == "changed")) for name in ("plain", "changed")]
    first, second = (engine.classify(engine.load(path), test=method) for path in paths)
    assert (first.data.attributes, first.model.text()) == (second.data.attributes, second.model.text())
    final = run(second.experiment.final(), Context())
    assert final.classes[-1] == "k9"
    assert final.scores.confusion[-1].sum() == np.count_nonzero(hidden % 3)
    engine.save_model(second, tmp_path / "m.wbmodel")
    scored = engine.predict(engine.load_model(tmp_path / "m.wbmodel"), paths[0]).predicted
    assert scored == engine.predict(first, paths[0]).predicted
