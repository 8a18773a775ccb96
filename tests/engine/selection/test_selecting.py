import json

import numpy as np
import pytest

from tests.tables import random_table, table
from workbench.cli import main
from workbench.engine.context import Context
from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import classify
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.filters import FILTERS
from workbench.engine.filters.select import MEASURES
from workbench.engine.filters.steps import fit_steps, needed_inputs
from workbench.engine.samples import SAMPLES, load_sample
from workbench.engine.selection.assessing import assess, rank, select_step

IRIS = str(next(sample.path for sample in SAMPLES if sample.file == "iris.csv"))


def noise(seed, rows=100, attributes=500):
    cells = np.random.default_rng(seed).normal(size=(attributes, rows))
    return table(**{f"a{i}": line.tolist() for i, line in enumerate(cells)}, y=["x", "z"] * (rows // 2))


def test_selecting_from_noise_scores_at_chance_where_selecting_first_would_not():
    honest, leaky, step = [], [], "select:top=10"
    for data in map(noise, range(8)):
        honest.append(classify(data, "naive-bayes", filters=[step]).scores.accuracy)
        leaky.append(classify(fit_steps(data, [FILTERS.parse(step)], Context())[0], "naive-bayes").scores.accuracy)
    assert np.mean(honest) == pytest.approx(0.5, abs=0.05)
    assert np.mean(leaky) > 0.58


@pytest.mark.parametrize("measure", MEASURES)
def test_the_step_keeps_what_the_ranking_showed(measure):
    data = random_table(1, missing=0.05)
    data = data.take(np.flatnonzero(data.labelled))
    found = rank(data, f"{measure}:top=2")
    selected, transforms = fit_steps(data, [found.step], Context())
    assert {attribute.name for attribute in selected.input_attributes} == set(found.chosen)
    assert selected.target == data.target
    assert needed_inputs(transforms, found.chosen) == set(found.chosen)


def test_the_spread_is_that_of_ranking_each_training_part():
    data = load_sample("credit")
    parts = [rank(data.take(fold.training_rows), "gain-ratio:top=7") for fold in CrossValidation(4).folds(data, 1)]
    for standing in rank(data, "gain-ratio:top=7", folds=4).standings():
        found = [part.merits[part.names.index(standing.name)] for part in parts]
        assert (standing.mean, standing.deviation) == pytest.approx((np.mean(found), np.std(found)))
        assert standing.folds_kept == sum(standing.name in part.chosen for part in parts)


def test_earlier_learned_steps_are_fitted_again_in_each_fold():
    data, first, by = noise(0), "select:by=relieff,top=5", "permutation:learner=naive-bayes"
    leaky = rank(fit_steps(data, [FILTERS.parse(first)], Context())[0], by)
    honest = rank(data, by, filters=[first])
    assert np.isnan(honest.fold_merits).any()
    assert honest.merits.sum() < leaky.merits.sum() - 0.05


def test_a_group_stays_out_of_the_held_out_rows():
    rng = np.random.default_rng(0)
    patients = np.repeat(np.arange(40), 8)
    height, classes = rng.random(40)[patients], rng.choice(["x", "z"], 40)[patients]
    data = table(patient=patients.tolist(), height=height.tolist(), y=classes.tolist())
    step = select_step("permutation:learner=knn")
    grouped = assess(data, step, [], 5, Context(), group="patient")
    assert grouped.names == ("height",)
    assert grouped.merits[0] < 0.15 < assess(data, step, [], 5, Context()).merits.min()


def test_words_are_selected_in_each_fold():
    result = classify(load_sample("messages"), "naive-bayes", filters=["words", "select:top=20"])
    assert len(result.pipeline.prepare(result.data).words.attributes) <= 20
    assert result.scores.kappa > 0.3


@pytest.mark.parametrize(
    ("by", "message"),
    [
        ("luck", "info-gain or gain-ratio"),
        ("forward:learner=j84", "no learner"),
        ("forward:learner=linear", "cannot predict the nominal class"),
        ("relieff:top=0", "top must be"),
    ],
)
def test_refusals(by, message):
    with pytest.raises(InputError, match=message):
        rank(load_sample("iris"), by)


def test_the_command(capsys):
    assert main(["rank", IRIS, "--by", "info-gain:top=2", "--cv", "5", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["merits"]["petal length"] == pytest.approx(1.418, abs=1e-3)
    assert answer["chosen"] == ["petal length", "petal width"]
    assert answer["in_folds"]["petal width"]["kept"] == 5
    assert main(["rank", IRIS, "--by", "cfs"]) == 0
    assert capsys.readouterr().out.count("yes") == 2
    assert main(["rank", IRIS, "--cv", "1"]) == 2
