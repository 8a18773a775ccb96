from dataclasses import replace

import numpy as np
import pytest

from tests.tables import random_table, table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.evaluation import tuning
from workbench.engine.evaluation.error_curves import Spoiled, error_curve
from workbench.engine.evaluation.experiment import Experiment, run
from workbench.engine.evaluation.trying import read_values
from workbench.engine.learners import LEARNERS
from workbench.engine.storage.projects import Project, load_project, save_project
from workbench.reports.text import text_report

KS = engine.Tuning({"k": range(1, 30, 2), "weighting": (), "distance": ()}, budget=40, folds=3)


def noise(seed, rows=60):
    random = np.random.default_rng(seed)
    inputs = {f"x{i}": random.random(rows).tolist() for i in range(4)}
    return table(**inputs, y=random.choice(["a", "b"], rows).tolist())


def job(data, learner="j48", test=None, **more):
    return Experiment(data, LEARNERS.parse(learner), test or engine.CrossValidation(3), **more)


def test_tuning_on_noise_reports_chance_while_the_inner_best_flatters():
    results = [engine.classify(noise(seed), "knn", test=engine.CrossValidation(3), tuning=KS) for seed in range(25)]
    assert np.mean([result.scores.accuracy for result in results]) == pytest.approx(0.5, abs=0.035)
    assert np.mean([1 - result.pipeline.trials[0].error for result in results]) > 0.57


@pytest.mark.parametrize(
    "test", [engine.CrossValidation(3, order="shuffled"), engine.ThreeWaySplit(order="shuffled", final=True)]
)
def test_changing_the_test_rows_changes_no_chosen_setting(test):
    data = random_table(1, rows=150)
    before = engine.classify(data, "knn", test=test, filters=["standardize"], tuning=KS)
    tested = np.isin(data.row_numbers, before.tested_data(0).row_numbers)
    for index, changed in ((0, data.columns[0] * -50), (data.class_index, (data.labels + 1) % 3)):
        data = data.with_column(index, data.attributes[index], np.where(tested, changed, data.columns[index]))
    after = engine.classify(data, "knn", test=test, filters=["standardize"], tuning=KS)
    assert after.kept_pipelines[0].trials == before.kept_pipelines[0].trials
    assert after.fold_scores(0).accuracy != before.fold_scores(0).accuracy


def test_inner_errors_are_those_of_a_cross_validation_with_its_steps_refitted():
    data, steps = random_table(2, missing=0.1), ["discretize"]
    tuned = engine.classify(data, test=engine.Split(), filters=steps, tuning=engine.Tuning(budget=4))
    for spec, error in tuned.pipeline.trials:
        plain = engine.classify(data, str(spec), test=engine.CrossValidation(5), filters=steps)
        assert error == pytest.approx(plain.scores.error_rate)
    assert tuned.model.text() == engine.classify(data, str(tuned.pipeline.chosen), filters=steps).model.text()


def test_the_copies_of_a_bootstrap_do_not_make_one_neighbour_look_good():
    result = engine.classify(noise(1, 300), "knn", test=engine.Bootstrap(3), tuning=engine.Tuning({"k": [1]}))
    assert min(pipeline.trials[0].error for pipeline in result.kept_pipelines) > 0.35


def test_candidates_keep_to_the_budget_and_the_seed_and_hold_no_twins():
    j48 = LEARNERS.parse("j48")
    some = engine.Tuning(budget=12).candidates(j48, seed=1)
    assert (len(set(some)), some[0]) == (12, j48)
    assert some == engine.Tuning(budget=12).candidates(j48, 1) != engine.Tuning(budget=12).candidates(j48, 2)
    assert len(engine.Tuning({"pruned": (), "confidence": (0.1, 0.2)}).candidates(j48, 1)) == 3


@pytest.mark.parametrize("name", [learner.name for learner in LEARNERS if tuning.usually_tuned(learner.spec(), False)])
def test_every_learner_with_a_range_can_be_tuned(name):
    data = random_table(3, rows=40, numeric=3 * (name != "id3"))
    data = data if LEARNERS[name].classifies else replace(data, class_index=0)
    result = engine.classify(data, name, test=engine.Split(), tuning=engine.Tuning(budget=2, folds=2))
    assert result.pipeline.trials[0].error <= result.pipeline.trials[1].error


def test_a_project_keeps_the_search_and_its_trials(tmp_path):
    result = engine.classify(random_table(6), "knn", test=engine.CrossValidation(2), tuning=KS)
    save_project(Project(result.data, results=(result,), run_names=("tuned",)), tmp_path / "a.wbproject")
    (kept,) = load_project(tmp_path / "a.wbproject").results
    assert kept.experiment.tuning == KS
    assert text_report(kept) == text_report(result)


def test_a_threshold_is_chosen_for_the_tuned_setting():
    data, wanted = random_table(7, classes=2), {"test": engine.Split()}
    wanted["decision"] = engine.BestThreshold(data.target.values[0], "f1")
    tuned = engine.classify(data, "knn", tuning=KS, **wanted).pipeline
    assert tuned.decision == engine.classify(data, str(tuned.chosen), **wanted).pipeline.decision


def test_bagging_for_a_number_keeps_its_members():
    data, search = replace(random_table(8, rows=40), class_index=0), engine.Tuning(budget=3, folds=2)
    trials = engine.classify(data, "bagging:learner=cart", test=engine.Split(), tuning=search).pipeline.trials
    assert [LEARNERS.settings(trial.learner)["learner"] for trial in trials] == ["cart"] * 3


def test_values_are_read_from_lists_and_spans():
    k, cost = LEARNERS["knn"].parameter("k"), LEARNERS["svm"].parameter("cost")
    assert read_values(k, "9, 1..3, 2,") == (9, 1, 2, 3)
    assert read_values(cost, "0.01..100")[::5] == (0.01, 1, 100)
    with pytest.raises(engine.InputError, match="k must be a whole number"):
        read_values(k, "1..many")
    with pytest.raises(engine.InputError, match="no settings to tune"):
        engine.classify(noise(1), "zeror", tuning=engine.Tuning())


@pytest.mark.parametrize(("along", "value"), [("min_leaf", 2), ("rows", 100), ("noise", 0), ("class-noise", 0)])
@pytest.mark.parametrize("learner", ["j48", "cart"])
def test_an_unchanged_point_has_the_error_of_the_run(learner, along, value):
    data = random_table(4) if learner == "j48" else replace(random_table(4), class_index=0)
    experiment = job(data, learner)
    scores = run(experiment, Context()).scores
    curve = error_curve(experiment, along, [value, 50], Context())
    unchanged, other = curve.points[:: -1 if along == "rows" else 1]
    assert unchanged.validation_error == pytest.approx(scores.rmse if curve.is_number else scores.error_rate)
    assert other.training_error != unchanged.training_error


@pytest.mark.parametrize("along", ["noise", "missing"])
def test_only_the_named_rows_are_spoiled(along):
    experiment = job(engine.load_sample("iris.csv"))
    clean, spoiled = error_curve(experiment, along, [0, 60], Context(), Spoiled.VALIDATION).points
    assert spoiled.training_error == clean.training_error
    assert spoiled.validation_error > clean.validation_error + 0.15
    clean, spoiled = error_curve(experiment, along, [0, 60], Context(), Spoiled.TRAINING).points
    assert spoiled.training_error > clean.training_error + 0.05


def test_wrong_classes_are_learned_but_never_scored_against():
    data = table(x=[*range(30), *range(100, 130)], y=["a"] * 30 + ["b"] * 30)
    (point,) = error_curve(job(data, "knn"), "class-noise", [100], Context()).points
    assert (point.training_error, point.validation_error) == (0, 1)


@pytest.mark.parametrize("along", ["min_leaf", "rows", "missing"])
def test_hidden_rows_change_no_curve(along):
    data = random_table(5)
    experiment = job(data, test=engine.ThreeWaySplit(final=True))
    cells = data.columns[0].copy()
    cells[experiment.hidden_rows] = 1e6
    changed = replace(experiment, data=data.with_column(0, data.attributes[0], cells))
    assert error_curve(experiment, along, (), Context()).points == error_curve(changed, along, (), Context()).points


def test_a_search_for_classes_leaves_out_the_settings_for_numbers():
    result = engine.classify(engine.load_sample("iris"), "svm", test=engine.Split(), tuning=engine.Tuning(folds=2))
    assert {name for trial in result.pipeline.trials for name, _ in trial.learner.changes} == {"cost"}


def test_a_curve_of_neighbours_searches_each_set_of_rows_once(credit, monkeypatch):
    from workbench.engine.learners.neighbours.memory import Memory

    widths, nearest = [], Memory.nearest
    monkeypatch.setattr(
        Memory, "nearest", lambda self, rows, k, *rest: widths.append(k) or nearest(self, rows, k, *rest)
    )
    error_curve(Experiment(credit, LEARNERS.parse("knn"), engine.CrossValidation(3)), "k", (1, 9, 70), Context())
    assert widths == [70] * 4
