import csv
import json
import zipfile
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest

from tests.stepping import after, cells, mixed_table, names, with_dates, with_texts
from tests.tables import table
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.files import load
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.data.spreadsheet_text import inert, inert_array, restored_array
from workbench.engine.data.writing import flat, xlsx
from workbench.engine.data.writing.files import FORMATS, save, unsaved_facts
from workbench.engine.errors import InputError, Stopped

LABELS = [
    *(
        "+",
        "-",
        "=1+1",
        "-x",
        "@home",
        "+a b",
        "'=q",
        "'q'",
        "'",
        "=a'",
        "a,b",
        "a;b",
        "a|b",
        'say "hi"',
        '"',
        "it's",
        "{x}",
    ),
    *("two\nlines", "tab\there", "back\\slash", "50% off", "<b>&amp;", "größe", "猫", "😀", "_x0041_", "bell\x07x"),
]


def awkward_table(seed):
    rng = np.random.default_rng(seed)
    rows = int(rng.integers(40, 70))

    def gappy(values):
        return [None if rng.random() < 0.15 else value for value in values]

    def labels(count):
        return rng.choice(rng.choice(LABELS, count), rows).tolist()

    columns = {
        "any size": gappy((rng.normal(size=rows) * 10.0 ** rng.integers(-300, 300, rows)).tolist()),
        "decimals": gappy(rng.normal(size=rows).tolist()),
        "whole": gappy(rng.integers(-(10**12), 10**12, rows).tolist()),
        **{f"{name} {number}": gappy(labels(6)) for number, name in enumerate(rng.choice(LABELS, 2))},
        "class": rng.choice(["+", "-"], rows).tolist(),
    }
    data = table(rng.integers(1, 9, rows) / 3 if seed % 2 else None, **columns)
    data = with_texts(
        data,
        note=gappy(f"{start} {row} {end}" for row, (start, end) in enumerate(zip(labels(9), labels(9), strict=True))),
    )
    steps = rng.integers(-40_000, 40_000, rows) * [86_400_000, 86_401_000, 86_400_123][seed % 3]
    return with_dates(data, when=gappy(np.datetime64(0, "ms") + steps))


def saved_and_loaded(data, path):
    save(data, path)
    return load(path)


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.parametrize("seed", range(6))
def test_random_tables_come_back_as_they_were(ending, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(flat, "_MOST_BLOCK_ROWS", 16)
    data = awkward_table(seed)
    back = saved_and_loaded(data, tmp_path / f"table{ending}")
    assert [(a.name, a.kind) for a in back.attributes] == [(a.name, a.kind) for a in data.attributes]
    for name in names(data):
        assert cells(back, name) == cells(data, name)
    assert back.weights.tolist() == data.weights.tolist() and back.target.name == "class"


@pytest.mark.parametrize("ending", [".arff", ".parquet"])
def test_typed_formats_keep_unused_values_their_order_and_what_looks_missing(ending, tmp_path):
    attribute = Attribute("y", Kind.NOMINAL, ("unused", "NA", "?", " padded ", "1", "A", "a"))
    data = Dataset.of("made", [attribute], [np.array([6, 5, 4, 3, 2, 1, -1], np.int32)])
    back = saved_and_loaded(with_texts(data, note=["same"] * 7), tmp_path / f"table{ending}")
    assert back.attributes[1].kind is Kind.TEXT
    assert (back.attributes[0].values, cells(back, "y")) == (attribute.values, cells(data, "y"))


@pytest.mark.parametrize("ending", FORMATS)
def test_a_row_of_gaps_is_not_lost(ending, tmp_path):
    data = table(x=[1.5, None, 3.5, None], y=["a", None, "b", None])
    assert cells(saved_and_loaded(data, tmp_path / f"table{ending}"), "x") == [1.5, None, 3.5, None]


@pytest.mark.parametrize("ending", FORMATS)
def test_words_are_saved_before_the_class(ending, tmp_path):
    data = after(mixed_table(0, missing=0.1, weighted=True), "set-cell:row=2,attribute=note", "words:measure=tf-idf")
    back, words = saved_and_loaded(data, tmp_path / f"table{ending}"), [word.name for word in data.words.attributes]
    assert [attribute.name for attribute in back.input_attributes] == names(data)[:-1] + words
    for index in range(len(data.input_attributes)):
        if not data.input_attributes[index].is_nominal:
            np.testing.assert_array_equal(back.input_values(index), data.input_values(index))
    assert cells(back, "label") == cells(data, "label")


def test_arff_leaves_out_the_zeros_of_words(tmp_path):
    data = with_texts(table([1, 2.5], x=[0, None], y=["a", "b c"]), note=["one two two", ""])
    save(after(data, "words:measure=counts"), tmp_path / "t.arff")
    assert (tmp_path / "t.arff").read_text().endswith("@data\n{0 0,1 1,2 2,3 a}\n{0 ?,3 'b c'},{2.5}\n")


def test_no_text_becomes_a_formula(tmp_path):
    data = table(**{"=name": ["=1+1", "+", "-", "-1.5", "@x", "\t=1"]})
    for ending in (".csv", ".xlsx", ".json"):
        save(data, tmp_path / f"t{ending}")
    with (tmp_path / "t.csv").open(newline="", encoding="utf-8") as file:
        assert [row[0] for row in csv.reader(file)] == ["'=name", "'=1+1", "+", "-", "-1.5", "'@x", "'\t=1"]
    with zipfile.ZipFile(tmp_path / "t.xlsx") as archive:
        sheet = archive.read("xl/worksheets/sheet1.xml").decode()
    assert sheet.count('t="inlineStr"') == 7 and "<f>" not in sheet
    assert json.loads((tmp_path / "t.json").read_text())[0] == {"=name": "=1+1"}


def test_the_guard_against_formulas_can_be_undone():
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(list("'=+-@ 1a\n"), rng.integers(5))) for _ in range(2000)]
    guarded = [inert(text) for text in texts]
    assert restored_array(pa.array(guarded)).to_pylist() == texts
    assert inert_array(pa.array(texts)).to_pylist() == guarded


def test_csv_is_marked_as_utf8_only_where_that_matters(tmp_path):
    for label, start in (("plain", b"y\n"), ("größe", b"\xef\xbb\xbfy\n")):
        save(table(y=[label]), tmp_path / "t.csv")
        assert (tmp_path / "t.csv").read_bytes().startswith(start)


@pytest.mark.parametrize("ending", FORMATS)
def test_a_stopped_save_leaves_the_old_file(ending, tmp_path):
    path = tmp_path / f"t{ending}"
    path.write_text("old")
    context = Context(on_progress=lambda share, doing: context.stop())
    with pytest.raises(Stopped):
        save(mixed_table(0), path, context)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_what_cannot_be_saved_is_refused_plainly(tmp_path, monkeypatch):
    monkeypatch.setattr(flat, "_MOST_WORD_CELLS", 10)
    long = Dataset.of("long", [Attribute("x", Kind.NUMERIC)], [np.zeros(xlsx.MOST_ROWS + 1)])
    for data, name, words in [
        (long, "t.xlsx", "1,048,575 rows"),
        (with_texts(table(y=["a"]), note=["x" * 40_000]), "t.xlsx", "32,767 characters"),
        (after(mixed_table(0), "words"), "t.csv", "Save as ARFF"),
        (long, "t.doc", "End its name in .csv"),
        (long, "absent/t.csv", "Cannot save"),
    ]:
        with pytest.raises(InputError, match=words):
            save(data, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_what_a_file_cannot_record_is_said():
    assert unsaved_facts(mixed_table(0)) == []
    ignored, chosen = unsaved_facts(replace(after(mixed_table(0), "ignore:attributes=x1"), class_index=3))
    assert "“x1”" in ignored and "“c0”" in chosen


def test_csv_can_be_saved_like_the_file_that_was_read(tmp_path):
    data = with_texts(table(x=[1.5, -2e-9], y=["a;b", "c,d"]), note=["-1,5", "1.234,50"])
    save(data, tmp_path / "t.csv", like=ReadOptions(separator=";", decimal=","))
    assert (tmp_path / "t.csv").read_text() == 'x;note;y\n1,5;-1,5;"a;b"\n-2e-9;1.234,50;"c,d"\n'
