import pytest

from workbench.cli import main

TRAINING = "a=b,sold\n" + "".join(f"{size},{'yes' if size > 6 else 'no'}\n" for size in range(1, 13))


@pytest.fixture
def model(workbench, write, tmp_path):
    workbench("classify", write("train.csv", TRAINING), "--training-set", "--save-model", tmp_path / "m.wbmodel")
    return tmp_path / "m.wbmodel"


def test_predict_prints_the_answers_with_their_reasons_and_cautions(workbench, model, write):
    text = workbench("predict", model, write("new.csv", "A=B,sold\n9,yes\n500,no\n"))
    for part in ("own training rows", "“A=B” is read as “a=b”", "far outside", "a=b is above 6", "50.0% correct"):
        assert part in text
    assert "file of this name" not in text
    assert "file of this name" in workbench("predict", model, write("train.csv", TRAINING))


def test_a_missing_column_is_refused_with_the_option_that_maps_it(workbench, model, write, tmp_path):
    new = write("new.csv", "c=d,truth\n9,yes\n2,yes\n")
    assert "--map" in workbench("predict", model, new, refused=True)
    assert "no column called “e”" in workbench("predict", model, new, "--map", "a=b=e", refused=True)
    options = "--map", "a=b=c=d", "--class", "truth", "--out", tmp_path / "out.csv", "--no-reasons", "--json"
    said = workbench("predict", model, new, *options)
    assert (said["predicted"], said["confusion"]) == (["yes", "no"], [[0, 0], [1, 1]])
    assert (tmp_path / "out.csv").read_text().splitlines()[1:] == ["9,yes,yes,0,1", "2,yes,no,1,0"]


def test_a_renamed_column_is_suggested_only_if_it_is_alike(workbench, model, write):
    assert "--map 'a=b=B of A'" in workbench("predict", model, write("1.csv", "x,B of A\n1,9\n"), refused=True)
    assert "a=b=COLUMN" in workbench("predict", model, write("2.csv", "x,height\n1,9\n"), refused=True)


def test_a_balanced_model_says_that_its_probabilities_are_skewed(workbench, write, tmp_path):
    table, model = write("t.csv", TRAINING), tmp_path / "b.wbmodel"
    workbench("classify", table, "--training-set", "--filter", "balance", "--save-model", model)
    assert "overstate the rare ones" in workbench("predict", model, table)


def test_a_table_in_the_place_of_the_model_is_refused(workbench, model, write):
    assert "not a Workbench model" in workbench("predict", write("new.csv", TRAINING), model, refused=True)


def test_saving_nearest_neighbours_says_that_it_keeps_rows(write, tmp_path, capsys):
    main(["classify", str(write("t.csv", TRAINING)), "--learner", "knn", "--save-model", str(tmp_path / "m.wbmodel")])
    assert "holds training rows" in capsys.readouterr().err
