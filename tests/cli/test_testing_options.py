import pytest

from workbench.engine.samples import SAMPLES

CREDIT = SAMPLES[0].path


@pytest.mark.parametrize(
    ("options", "tested"),
    [
        (["--split", "70/15/15"], "104 validation rows"),
        (["--split", "70/15/15", "--final"], "103 test rows"),
        (["--split", "70/30", "--order", "stratified"], "207 test rows"),
        (["--cv", 3, "--repeats", 2, "--group", "education"], "1,380 tests of 690 rows"),
        (["--leave-one-out", "--learner", "zeror"], "690 test rows"),
        (["--test", CREDIT], "690 test rows"),
    ],
)
def test_each_way_to_test_says_which_rows_it_scored(workbench, options, tested):
    assert workbench("classify", CREDIT, *options, "--json")["tested"] == tested
    assert f"These scores come from {tested}." in workbench("classify", CREDIT, *options)


def test_a_numeric_class_gets_regression_scores(workbench):
    answer = workbench("classify", CREDIT, "--class", "age", "--learner", "cart", "--bootstrap", 3, "--json")
    assert answer["training_rmse"] < answer["estimate_632"] < answer["rmse"]
    assert "confusion" not in answer


def test_thresholds_and_costs(workbench):
    assert workbench("classify", CREDIT, "--threshold", "f1", "--json")["threshold"]["positive"] == "+"
    answer = workbench("classify", CREDIT, "--costs", "0,5;1,0", "--json")
    assert answer["total_cost"] == 5 * answer["confusion"][0][1] + answer["confusion"][1][0]


def test_the_tree_is_saved_without_a_display(workbench, tmp_path):
    workbench("classify", CREDIT, "--split", 70, "--save-tree", tmp_path / "tree.svg")
    assert "no prior default" in (tmp_path / "tree.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--split", "70/20/20"], "add up to 100"),
        (["--split", 70, "--repeats", 3], "--repeats does not apply"),
        (["--costs", "0,1"], "2 lines of 2 numbers"),
        (["--threshold", 0.3, "--positive", "yes"], "no class called “yes”"),
        (["--learner", "zeror", "--save-tree", "t.svg"], "not one tree"),
    ],
)
def test_options_that_do_not_fit_are_refused(workbench, options, cause):
    assert cause in workbench("classify", CREDIT, *options, refused=True)
