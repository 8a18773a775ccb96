from importlib.resources import files

import pytest
import xlsxwriter

from workbench.engine.filters import FILTERS

IRIS = files("workbench.sample_data") / "iris.csv"


def test_steps_run_in_order_and_the_format_follows_the_name(workbench, tmp_path):
    out = tmp_path / "binned.ARFF"
    steps = ["--filter", "pick-rows:rows=1-100", "--filter", "discretize:method=mdl"]
    answer = workbench("filter", IRIS, *steps, "--out", out, "--json")
    assert (answer["rows"], answer["attributes"], answer["steps"]) == (100, 5, steps[1::2])
    assert "can flatter" in answer["notes"][-1]
    assert [a["distinct"] for a in workbench("describe", out, "--json")["attributes"]][2:] == [2, 2, 2]


def test_without_steps_it_converts_a_file_even_onto_itself(workbench, tmp_path):
    out = tmp_path / "iris.csv"
    assert "Saved 150 rows of 5 attributes" in workbench("filter", IRIS, "--out", out)
    before = out.read_bytes()
    workbench("filter", out, "--out", out)
    assert out.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "name", "words"),
    [
        (["--filter", "normalis"], "t.csv", "Did you mean normalize?"),
        (["--filter", "keep-rows:condition=1 >"], "t.csv", "At the end of the formula"),
        (["--seed", "-1"], "t.csv", "seed"),
        ([], "t.txt", "End its name in"),
    ],
)
def test_a_refusal_writes_nothing(workbench, tmp_path, arguments, name, words):
    assert words in workbench("filter", IRIS, *arguments, "--out", tmp_path / name, refused=True)
    assert not list(tmp_path.iterdir())


def test_the_list_has_every_filter_and_says_what_a_blank_means(workbench):
    text = workbench("list")
    assert all(f"\n{entry.name}: " in text for entry in FILTERS) and "if blank, all numeric inputs" in text


def test_saving_over_a_workbook_does_not_lose_its_other_sheets(workbench, tmp_path):
    path = tmp_path / "year.xlsx"
    with xlsxwriter.Workbook(path) as book:
        for month in ("May", "June"):
            book.add_worksheet(month).write_column(0, 0, ["sales", 1, 2])
    before = path.read_bytes()
    assert "June" in workbench("filter", path, "--out", path, refused=True)
    assert path.read_bytes() == before
