import pytest

from workbench.engine.samples import SAMPLES
from workbench.gui import system_libraries

CREDIT = SAMPLES[0].path


def test_describe(workbench):
    described = workbench("describe", CREDIT, "--json")
    age = described["attributes"][1]
    assert (described["rows"], described["class"]) == (690, "approved")
    assert (age["name"], age["type"], age["missing"], age["distinct"]) == ("age", "numeric", 12, 349)
    assert "13.75 to 80.25" in workbench("describe", CREDIT)


def test_classify_prints_wekas_sections(workbench):
    report = workbench("classify", CREDIT, "--split", 70)
    headings = ["Run information", "Classifier model", "Summary", "Detailed Accuracy By Class", "Confusion Matrix"]
    assert all(f"=== {heading}" in report for heading in headings)
    assert " 76  22 |   a = +" in report
    assert "|   employed = t: + (228.0/21.0)" in report


def test_classify_json_has_null_for_what_is_undefined(workbench):
    answer = workbench("classify", CREDIT, "--learner", "zeror", "--class", "employed", "--json")
    assert answer["classes"] == ["t", "f"]
    assert answer["by_class"]["precision"][0] is None


def test_list_shows_each_option(workbench):
    assert "confidence=0.25" in workbench("list")
    assert workbench("list", "--json")["learners"][0]["parameters"][1]["name"] == "min_leaf"


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["describe", "nowhere.csv"], "nowhere.csv"),
        (["clasify", CREDIT], "neither a file nor a command"),
        (["classify", CREDIT, "--cv", 1], "at least 2 folds"),
        (["classify", CREDIT, "--cv", 5, "--split", 70], "not allowed"),
        (["classify", CREDIT, "--class", "aproved"], "Did you mean “approved”"),
    ],
)
def test_bad_usage_gets_one_plain_line(workbench, argv, cause):
    message = workbench(*argv, refused=True)
    assert cause in message
    assert message.count("\n") == 1


def test_a_launch_that_lacks_a_library_names_its_package(workbench, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system_libraries, "_loads", lambda library: "cursor" not in library)
    assert workbench(refused=True).endswith("apt-get install libxcb-cursor0\n")
