import pytest

from tests.engine.data.reading.reading_aids import columns
from workbench.engine.data.reading.files import load_text

TEN = [str(n) for n in range(10, 30, 2)]


def read(cells, heading="x", separator="\t", **options):
    return load_text(f"{heading}{separator}tag\n" + "".join(f"{cell}{separator}k\n" for cell in cells), **options)


@pytest.mark.parametrize("copies", [1, 60], ids=["few", "many"])
@pytest.mark.parametrize(
    ("cells", "kind", "expected"),
    [
        (["1", "2.5e1", "-", "#DIV/0!", "None", "-999"], "numeric", ["1", "25", None, None, None, "-999"]),
        (["1,250.5", "7", "1,23,456"], "numeric", ["1250.5", "7", "123456"]),
        (["1.250,5", "2\u00a0000", "−0,5"], "numeric", ["1250.5", "2000", "-0.5"]),
        (["$1,200.50", "-£3", "12.5%", "4 €"], "numeric", ["1200.5", "-3", "12.5", "4"]),
        (["($1,200.50)", "3.5-", "(1,000)"], "numeric", ["-1200.5", "-3.5", "-1000"]),
        (["(1)", "2-"], "nominal", ["(1)", "2-"]),
        (["１２．５", "3"], "numeric", ["12.5", "3"]),
        (["caf\u00e9", "cafe\u0301"], "nominal", ["café", "café"]),
        (["00202", "00000"], "numeric", ["202", "0"]),
        (["01067", "10115"], "nominal", ["01067", "10115"]),
        (["1234567890123456", "1"], "nominal", ["1234567890123456", "1"]),
        (["0", "1", "3+", "inf"], "nominal", ["0", "1", "3+", "inf"]),
        ([*TEN, "ask"], "numeric", [*TEN, None]),
        ([*TEN, "1e999"], "numeric", [*TEN, None]),
        (["None", "-", "n/a", "unknown"], "nominal", ["None", "-", None, "unknown"]),
        (["NA", "ZA", "BW"], "nominal", ["NA", "ZA", "BW"]),
        (["NA", "NY", "TX", "CA"], "nominal", [None, "NY", "TX", "CA"]),
        (["YES", "Yes ", "Yes", "no", "No", "no"], "nominal", ["Yes", "Yes", "Yes", "no", "no", "no"]),
        (["AA", "Aa", "aa"], "nominal", ["AA", "Aa", "aa"]),
        (["y", "Y", "y", "N"], "nominal", ["y", "y", "y", "N"]),
        (["2024/3/9", "2024-03", "1 Sept 69"], "date", ["2024-03-09", "2024-03-01", "1969-09-01"]),
        (["Sat, March 9th, 2024 12:05 am", "May 2020"], "date", ["2024-03-09 00:05:00", "2020-05-01"]),
        (["2024-03-09T01:00:00-03:30", "0001-01-01"], "date", ["2024-03-09 04:30:00", "0001-01-01"]),
        (["1/2/68", "13.02.2024"], "date", ["2068-02-01", "2024-02-13"]),
        (["1/2/2024", "2/13/2024"], "date", ["2024-01-02", "2024-02-13"]),
        (["1/2/2024", "1/3/2024"], "nominal", ["1/2/2024", "1/3/2024"]),
        (["2023-02-29", "2023-02-28"], "nominal", ["2023-02-29", "2023-02-28"]),
        (["09:00", "May"], "nominal", ["09:00", "May"]),
    ],
)
def test_a_column_is_read_in_one_way(cells, kind, expected, copies):
    data = read(cells * copies)
    assert (data.attributes[0].kind, columns(data)["x"]) == (kind, expected * copies)


def test_what_comes_late_in_a_column_still_counts():
    many = [str(n) for n in range(1, 500)]
    assert read([*many, "007"]).attributes[0].kind == "text"
    assert read([*many, "1,5"]).columns[0][-1] == 1.5
    assert read([*many, "1.250"], separator=";").columns[0][-1] == 1250
    assert read([*many, "1.25"], separator=";").columns[0][-1] == 1.25


def test_other_columns_settle_a_doubt_and_otherwise_it_is_noted():
    assert columns(load_text("a;b;c;d\n1,250;0.5;1/2/2024;1/13/2024\n")) == {
        "a": ["1250"],
        "b": ["0.5"],
        "c": ["2024-01-02"],
        "d": ["2024-01-13"],
    }
    for separator, value in ((";", 1.25), ("\t", 1250)):
        data = read(["1,250"], separator=separator)
        assert data.columns[0][0] == value
        assert "“x” can be read in two ways" in data.notes[0]


def test_words_that_hardly_repeat_are_text():
    words = [f"w{n}" for n in range(22)]
    kinds = [read(cells).attributes[0].kind for cells in (words[:9], words[:10], words + words[:5], words * 2)]
    assert kinds == ["nominal", "text", "text", "nominal"]


@pytest.mark.parametrize(
    ("heading", "cells", "role"),
    [
        ("PassengerId", TEN, "identifier"),
        ("user_id", TEN, "identifier"),
        ("", TEN, "identifier"),
        ("Case No.", range(5, 15), "identifier"),
        ("paid", TEN, "input"),
        ("PAID", TEN, "input"),
        ("house number", TEN, "input"),
        ("id", TEN * 2, "input"),
        ("id", TEN[:9], "input"),
        ("year", range(2000, 2020), "input"),
    ],
)
def test_identifiers(heading, cells, role):
    assert read(cells, heading).attributes[0].role == role
    assert read(cells, heading, roles={heading or "column 1": "input"}).attributes[0].role == "input"


def test_codes_under_a_heading_that_says_so_are_identifiers_and_not_texts_to_learn_from():
    data = load_text("Customer no,piano,Note ID,c\n" + "".join(f"00{n},p{n},a {n},y\n" for n in range(1, 13)))
    assert [(a.kind, a.role) for a in data.attributes[:3]] == [("text", "identifier"), *[("text", "input")] * 2]
