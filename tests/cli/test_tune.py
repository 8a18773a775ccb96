import runpy

import pytest

from workbench import engine


@pytest.fixture
def iris():
    return engine.load_sample("iris.csv").source.path


def test_the_choice_is_reported_and_a_script_repeats_the_run(workbench, iris, tmp_path):
    asked = ("tune", iris, "--learner", "knn", "--range", "k=1..9,100", "--range", "weighting", "--budget", 6)
    found = workbench(*asked, "--cv", 3, "--save-script", tmp_path / "run.py", "--json")
    trials = found["tuning"]["trials"]
    assert (len(trials), found["learner"]) == (6, min(trials, key=lambda trial: trial["inner_error"])["learner"])
    assert sum(trial["chosen_by_folds"] for trial in trials) == 3
    assert f"{found['learner']} (tuned)" in workbench(*asked)
    again = runpy.run_path(str(tmp_path / "run.py"))["result"]
    assert again.scores.accuracy == found["accuracy"]
    assert [str(trial.learner) for trial in again.pipeline.trials] == [trial["learner"] for trial in trials]


def test_a_curve_says_which_rows_are_spoiled(workbench, iris):
    assert "validation rows only" in workbench("tune", iris, "--curve", "missing=0,50", "--spoil", "validation")
    points = workbench("tune", iris, "--curve", "max_depth=0..2", "--json")["points"]
    assert [point["value"] for point in points] == [1, 2, 0]
    assert points[2]["validation_error"] == pytest.approx(1 - workbench("classify", iris, "--json")["accuracy"])


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--range k", "j48 has no option “k”"),
        ("--range confidence=7", "confidence must be"),
        ("--budget 0", "budget must be"),
        ("--learner naive-bayes", "no settings to tune"),
        ("--curve rows=0", "rows must be"),
        ("--curve rows --save-model a.wbmodel", "--save-model does not apply"),
        ("--spoil training", "--spoil applies only"),
    ],
)
def test_refusals(workbench, iris, flags, says):
    assert says in workbench("tune", iris, *flags.split(), refused=True)
