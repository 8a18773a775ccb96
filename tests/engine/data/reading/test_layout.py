import pytest

from tests.engine.data.reading.reading_aids import columns
from workbench import engine
from workbench.engine.data.reading.files import load_text

TABLE = {"n": ["1.5", "2"], "wörd": ["a", "b"]}


@pytest.mark.parametrize(
    "content",
    [
        "n,wörd\r1.5,a\r2,b".encode("cp1252"),
        "n\twörd\r\n1.5\ta\r\n2\tb\r\n".encode("utf-16"),
        '\ufeff"n","wörd"\n"1.5","a"\n"2","b"\n',
        "sep=:\nn:wörd\n1.5:a\n2:b\n",
        "n;wörd\n1,5;a\n2;b\n",
        "  n   wörd \n 1.5  'a'\n  2   \"b\" \n",
        "n | wörd\n1.5 | a\n2 | b\n",
        "Title\n\nn,wörd\n1.5,a\n , \n2,b\n\n",
        ",Title,,\n,n,wörd,\n,1.5,a,\n,,,\n,2,b,\n",
        'n, wörd\n1.5, "a",\n2, b,\n',
    ],
)
def test_layouts_of_one_table(write, content):
    assert columns(engine.load(write("t.csv", content))) == TABLE


def test_only_a_quote_that_encloses_a_cell_quotes_it():
    text = 'w,n\n"a, ""b""\nc",1\n"Soon" said,2\n"Never,3\n12" rule,4\n\'80s,5\n\'=1+1,6\n'
    assert columns(load_text(text))["w"] == ['a, "b"\nc', '"Soon" said', '"Never', '12" rule', "'80s", "=1+1"]


def test_short_rows_and_odd_names_are_kept_and_noted():
    data = load_text("a,a,,b\n1,2,3,x\n4,5\n6,7,8,y\n")
    assert list(columns(data)) == ["a", "a (2)", "column 3", "b"]
    assert columns(data)["b"] == ["x", None, "y"]
    assert "line 3" in data.notes[0]


@pytest.mark.parametrize(
    ("text", "has_header"),
    [
        ("Ann,1,?\nBob,2,3\nCy,4,5\n", False),
        ("2024-01-31,a\n2024-02-01,b\n", False),
        ("1,5;2,5\n3,5;4,5\n", False),
        ("red,big\nred,small\nblue,big\n", False),
        ("0,1,yes\n1,1,no\n1,0,yes\n", False),
        ("1999,a\n2004,b\n2001,c\n", False),
        ("colour,size\nred,small\nblue,big\n", True),
        ("boat,2020,2025\nAnn,1,2\nBob,3,4\n", True),
        ("boat,2020\nAnn,1\nBob,3\n", True),
        ("0,1,2\n5.5,a,7\n6.5,b,8\n", True),
        (",colour\n0,red\n1,blue\n", True),
        (",colour\n7,red\n3,blue\n5,red\n", True),
        ("crop,2024-01,2024-02\nrye,1,2\noats,3,4\n", True),
    ],
)
def test_the_first_row_is_a_header_unless_it_looks_like_the_rest(text, has_header):
    data = load_text(text)
    assert data.source.had_header == has_header
    assert len(data) == text.count("\n") - has_header


@pytest.mark.parametrize(
    ("text", "cells"),
    [("town\nBath\nNew York\nYork\n", ["Bath", "New York", "York"]), ("x\n1,5\n2,25\n3\n", ["1.5", "2.25", "3"])],
)
def test_a_single_column_stays_whole(text, cells):
    assert list(columns(load_text(text)).values()) == [cells]


def test_options_overrule_the_content(write):
    path = write("t.csv", "a;b\n\n1;ж,x\n-9;ж,X\n".encode("cp1251"))
    data = engine.load(path, separator=";", encoding="cp1251", skip_rows=1, missing=["-9"], merge_case=False)
    assert columns(data) == {"column 1": ["1", None], "column 2": ["ж,x", "ж,X"]}


ROWS = "".join(f"{n},{n}.5,{'ab'[n % 2]}\n" for n in range(10))


@pytest.mark.parametrize(
    "text",
    [
        f"n,kg,w\n,kilos,\n{ROWS}",
        f"n,kg,w\n-,-,\n{ROWS}",
        f"Counts,,Words\nn,kg,w\n{ROWS}",
        f"n,kg,w\n{ROWS}45,50,Total\n",
        f"```csv\nn,kg,w\n{ROWS}```\n",
    ],
)
def test_units_totals_and_fences_are_not_data(text):
    assert columns(load_text(text)) == columns(load_text(f"n,kg,w\n{ROWS}"))


@pytest.mark.parametrize("rows", [f"ask,ask,a\n{ROWS}", f"ask,-,c\n{ROWS}", f"?,?,\n{ROWS}", f"{ROWS}4,5,total\n"])
def test_rows_that_only_resemble_those_are_data(rows):
    assert len(load_text(f"n,kg,w\n{rows}")) == 11


def test_a_short_table_loses_its_total_too():
    assert len(load_text("w,n\na,1\nb,2\nc,4\nTotal,7\n")) == 3
