import json
import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from tests.engine.data.reading.reading_aids import columns
from workbench import engine
from workbench.engine.data.reading.files import from_frame
from workbench.engine.data.reading.matching import read_matching
from workbench.engine.data.reading.options import AmbiguousFile
from workbench.engine.samples import SAMPLES

FORMS = {
    "t.csv": "size,colour,ok\n1.5,red,yes\n?,dark blue,no\n3,,yes\n",
    "t.txt": 'size;colour;ok\r\n1.5; red;yes\r\nNA;"dark blue";no\r\n3;;yes\r\n',
    "t.json": '[{"size": 1.5, "colour": "red", "ok": "yes"}, {"size": null, "colour": "dark blue", "ok": "no"},'
    ' {"size": 3, "ok": "yes"}]',
    "t.arff": "% note\n@relation t\n@attribute size real\n@attribute colour {red,'dark blue'}\n"
    "@attribute ok {yes,no}\n@data\n1.5,red,yes\n?,'dark blue',no\n3,?,yes\n",
}


@pytest.mark.parametrize("name", FORMS)
def test_every_format_gives_the_same_table(write, name):
    data = engine.load(write(name, FORMS[name]))
    assert [(a.name, a.kind, a.values) for a in data.attributes] == [
        ("size", "numeric", ()),
        ("colour", "nominal", ("red", "dark blue")),
        ("ok", "nominal", ("yes", "no")),
    ]
    assert np.array_equal(data.columns[0], [1.5, np.nan, 3], equal_nan=True)
    assert data.columns[1].tolist() == [0, 1, -1]
    assert data.target.name == "ok"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", "", "empty"),
        ("t.csv", "a,b\n", "no data rows"),
        ("t.csv", "a,b\n1,2\n1,2,3\n4,5\n", "line 3"),
        ("t.csv", b"\x89PNG\0\0\1\2", "not a text file"),
        ("t.json", '[{"a": 1},\n{"a":', "line 2"),
        ("t.arff", "@relation t\n@attribute a {x}\n@data\nx\ny\n", "line 5"),
        ("t.arff", "@relation t\n@attribute a real\n@data\n1\n{3 1}\n", "line 5"),
        ("t.arff", "@relation t\n@attribute a date\n@data\nsoon\n", "“soon”"),
        ("t.csv", 'a,b\n1,2\n3,"open\n5,6\n', "quote that opens on line 3"),
        ("t.csv", "a,b,\n1,2,\n3,4,5,\n6,7,\n", "line 3"),
        ("t.csv", "1,2,3\n1,2\n3,4\n5,6\n", "line 1"),
        ("t.jsonl", '{"a": 1}\n{"a": 2,\n{"a": 3}\n', "starts on line 2"),
        ("t.json", '{"version": 1, "tags": ["a"]}', "no table"),
        ("t.json", '[{"a":' * 40 + "1" + "}]" * 40, "64 deep"),
        ("t.json", "[" * 100_000, "64 deep"),
        ("t.csv", "a," * 100_001 + "\n" + "b," * 100_001, "limit is 100,000"),
        ("t.xlsx", b"PK\3\4 cut short", "damaged"),
        ("t.parquet", b"PAR1\x15 cut short", "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_broken_files_are_refused_with_the_cause(write, name, content, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.load(write(name, content))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.file)
def test_samples_open_with_a_class(sample):
    assert engine.load_sample(sample.file).labelled.all()


FRAME = pd.DataFrame({"n": [1.5, None, 3], "w": ["a", "b", "a"]})
CELLS = {"n": ["1.5", None, "3"], "w": ["a", "b", "a"]}


@pytest.mark.parametrize(
    "text",
    [
        *(FRAME.to_json(orient=layout) for layout in ("records", "columns", "index", "split")),
        FRAME.to_json(orient="records", lines=True),
        FRAME.to_json(orient="table", index=False),
        json.dumps(CELLS),
        json.dumps({"page": {"of": 1}, "result": {"rows": json.loads(FRAME.to_json(orient="records"))}}),
        json.dumps([["n", "w"], [1.5, "a"], [None, "b"], [3, "a"]]),
    ],
)
def test_json_layouts_whatever_the_file_is_called(write, text):
    assert columns(engine.load(write("t.txt", text))) == CELLS


def test_nested_json_is_flattened_and_its_numbers_are_beyond_doubt(write):
    text = '[{"air": null, "tags": [1], "x": 1.250, "y": "1,5"}, {"air": {"t": 2}, "tags": ["a", "b"], "x": 2.125}]'
    expected = {"tags": ["[1]", "[a, b]"], "x": ["1.25", "2.125"], "y": ["1.5", None], "air.t": [None, "2"]}
    assert list(columns(engine.load(write("t.json", text))).items()) == list(expected.items())


def test_json_with_two_tables_offers_the_choice(write):
    path = write("t.json", '{"a": [{"x": 1}], "b": [{"y": 2}]}')
    with pytest.raises(AmbiguousFile) as caught:
        engine.load(path)
    assert (caught.value.option, caught.value.choices) == ("table", ("a", "b"))
    assert columns(engine.load(path, table="b")) == {"y": ["2"]}


def test_arff_with_sparse_rows_weights_dates_and_escapes(write):
    text = """@relation t
        @attribute id integer % no identifier
        @attribute 'on' date "dd MMM yyyy hh:mm a"
        @attribute say string
        @attribute c {'?',
           'it\\'s'}
        @data
        1,'09 Mar 2024 05:30 PM','a\\nb, %',?,{2.5}
        {3 "it's"}
        Infinity ? '?' '?'
    """
    data = engine.load(write("t.arff", text))
    assert columns(data) == {
        "id": ["1", "0", None],
        "on": ["2024-03-09 17:30:00", "1970-01-01", None],
        "say": ["a\nb, %", None, "?"],
        "c": [None, "it's", "?"],
    }
    assert data.weights.tolist() == [2.5, 1, 1]


def test_wekas_json_keeps_its_labels_weights_and_class(write):
    attributes = [
        {"name": "c", "type": "nominal", "class": True, "labels": ["1", "a b"]},
        {"name": "x", "type": "numeric"},
    ]
    rows = [{"weight": 2, "values": ["'a b'", "?"]}, {"sparse": True, "values": ["1:4"]}]
    data = engine.load(write("t.json", json.dumps({"header": {"attributes": attributes}, "data": rows})))
    assert columns(data) == {"c": ["a b", "1"], "x": [None, "4"]}
    assert (data.target.name, data.weights.tolist()) == ("c", [2, 1])


def test_sparse_rows_that_would_fill_the_memory_are_refused(write):
    header = "".join(f"@attribute a{i} real\n" for i in range(20_000))
    with pytest.raises(engine.InputError, match="GB of memory"):
        engine.load(write("t.arff", f"@relation t\n{header}@data\n" + "{}\n" * 5_000_000))


def test_a_workbook_is_read_from_its_first_sheet_with_content(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"default_date_format": "dd/mm/yy"}) as book:
        book.add_worksheet("blank")
        sheet = book.add_worksheet("sales")
        for place, row in enumerate(
            [["Sales"], [], ["on", "n", "ok"], [date(2024, 2, 1), 1.125, True], ["", "7", "x"]]
        ):
            sheet.write_row(place + 2, 1, row)
        book.add_worksheet("more").write_column(0, 0, ["z", 1, 2])
    data = engine.load(tmp_path / "t.xlsx")
    assert columns(data) == {"on": ["2024-02-01", None], "n": ["1.125", "7"], "ok": ["TRUE", "x"]}
    assert "“more”" in data.notes[0]
    assert columns(engine.load(tmp_path / "t.xlsx", table="more")) == {"z": ["1", "2"]}


def test_a_database_is_read_and_never_changed(tmp_path):
    path = tmp_path / "a #1%.db"
    with closing(sqlite3.connect(path)) as database:
        FRAME.to_sql("order lines", database, index=False)
    before = path.read_bytes()
    assert columns(engine.load(path)) == CELLS
    assert columns(engine.load(path, query='select max(n) as top from "order lines"')) == {"top": ["3"]}
    for query in ('delete from "order lines"', f"attach '{tmp_path / 'new.db'}' as new"):
        with pytest.raises(engine.InputError, match="only read"):
            engine.load(path, query=query)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_frames_and_parquet_keep_their_types(tmp_path):
    frame = pd.DataFrame(
        {
            "x": [1.5, np.inf],
            "code": ["007", "NA"],
            "on": [datetime(2024, 3, 9, 12), None],
            "count": pd.array([None, 3], "Int64"),
            "flag": [True, False],
            "grade": pd.Categorical(["b", None], ["a", "b"]),
        },
        index=[5, 2],
    )
    frame.to_parquet(tmp_path / "t.parquet")
    for data in (from_frame(frame), engine.load(tmp_path / "t.parquet")):
        assert [a.kind for a in data.attributes] == ["numeric", "nominal", "date", "numeric", "nominal", "nominal"]
        assert [cells[1] for cells in columns(data).values()] == [None, "NA", None, "3", "false", None]
        assert data.cell_text(0, 2) == "2024-03-09 12:00:00"
        assert data.target.values == ("a", "b")
    assert frame["x"].iloc[1] == np.inf


def test_declared_columns_can_be_given_another_type(write):
    data = engine.load(write("t.arff", FORMS["t.arff"]), types={"size": "nominal"}, roles={"ok": "ignored"})
    assert (data.attributes[0].values, data.target.name) == (("1.5", "3"), "colour")


def test_a_cell_in_the_far_corner_of_a_sheet_is_refused_unless_it_is_only_coloured(tmp_path):
    for name, value in (("coloured.xlsx", None), ("filled.xlsx", 1)):
        with xlsxwriter.Workbook(tmp_path / name) as book:
            sheet = book.add_worksheet()
            sheet.write_column(0, 0, ["x", 1, 2])
            sheet.write("XFD1048576", value, book.add_format({"bg_color": "red"}))
    assert len(engine.load(tmp_path / "coloured.xlsx")) == 2
    with pytest.raises(engine.InputError, match="GB of memory"):
        engine.load(tmp_path / "filled.xlsx")


@pytest.mark.parametrize("corner", [(0, 0), (3, 2)])
def test_a_percentage_in_a_workbook_is_what_it_shows(tmp_path, corner):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        book.add_worksheet("empty")
        sheet, formats = book.add_worksheet(), [book.add_format({"num_format": f}) for f in (9, "0.000%", '0.0"%"')]
        sheet.write_row(*corner, ["usual", "own", "literal"])
        for line, number in enumerate([0.35, 0.07], 1):
            for place, style in enumerate(formats):
                sheet.write(corner[0] + line, corner[1] + place, number, style)
    assert [column.tolist() for column in engine.load(tmp_path / "t.xlsx").columns] == [[35, 7], [35, 7], [0.35, 0.07]]


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_libreoffice_gives_the_same_table_in_each_format(ending):
    path = Path(__file__).parent / "workbooks" / f"sales.{ending}"
    cells = columns(engine.load(path))
    # LibreOffice saved these as plain numbers in the ods file.
    assert cells.pop("ok") == (["1", "0", "1"] if ending == "ods" else ["TRUE", "FALSE", "TRUE"])
    assert cells == {
        "day": ["2024-02-01", None, "2024-03-09"],
        "at": ["2024-02-01 09:30:00", "2024-02-02", None],
        "share": ["35", "7", None],
        "same": ["35", "7", "12.5"],
        "literal": ["0.5", "1.5", "2"],
        "cost": ["1250.5", "3", "0"],
        "twice": ["2501", "6", None],
        "code": ["007", "012", "007"],
        "town": ["Köln", "Bath", None],
    }
    assert columns(engine.load(path, table="more")) == {"z": ["0.5", "0.25"], "p": ["50", "25"]}


def test_scoring_finds_the_sheet_that_training_read():
    path = Path(__file__).parent / "workbooks" / "sales.xlsx"
    data = engine.load(path, table="more")
    assert columns(read_matching(path, data.attributes, "p", trained=data.source).data) == columns(data)


@pytest.mark.parametrize("has_table", [True, False])
def test_a_cover_sheet_is_read_only_if_there_is_no_other(tmp_path, has_table):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        book.add_worksheet("Read me").write_column(0, 0, ["About", "Exported on Monday"])
        book.add_worksheet("rows").write_column(0, 0, ["z", 1, 2] * has_table)
    assert engine.load(tmp_path / "t.xlsx").source.found.table == ("rows" if has_table else "Read me")
    assert engine.load(tmp_path / "t.xlsx", table="Read me").attributes[0].name == "About"


def test_a_second_file_loses_its_units_and_total_and_keeps_dates_that_lost_their_format(write):
    data = engine.load_text("on,n,kg,c\n" + "".join(f"2024-03-{9 + n:02},{n},{n}.5,a\n" for n in range(10)))
    rows = "".join(f"{45360 + n},{n},{n}.5,a\n" for n in range(10))
    found = read_matching(write("t.csv", f"on,n,kg,c\n,pieces,kilos,\n{rows}Total,45,50,\n"), data.attributes, "c")
    assert columns(found.data) == columns(data)
    assert len(found.notes) == 3
