"""What only large files meet: blocks, batches and the worker process. The sizes are made small here."""

import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.engine.data.reading.reading_aids import columns
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.reading import aside, decoding, inference, json_blocks, json_tables, limits
from workbench.engine.data.reading.options import AmbiguousFile

WORKBOOKS = Path(__file__).parent / "workbooks"


def outcome(path, **options):
    try:
        data = engine.load(path, **options)
    except engine.InputError as error:
        return str(error)
    return data.attributes, columns(data), data.notes


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("utf-8", "猫é😀"), ("utf-8-sig", "猫"), ("utf-16", "猫ਊ😀"), ("utf-32", "😀"), ("cp1252", "Ã©é")],
)
def test_text_survives_wherever_the_blocks_end(monkeypatch, write, encoding, word):
    words = ["plain"] * 30 + [word * size for size in range(1, 30)]
    path = write("t.csv", "".join(f"{w},1\r\n" for w in ["w", *words]).encode(encoding))
    for size in (4, 8, 20, 64):
        monkeypatch.setattr(decoding, "_BLOCK", size)
        assert columns(engine.load(path, header=True))["w"] == words


def random_records(rng):
    usual = {"n": lambda: rng.choice([1, 2.0, 0.125, -1e-7, 12345678901]), "w": lambda: rng.choice(["a", 'é"', "2024"])}
    usual |= {"ok": lambda: rng.random() < 0.5, "air": lambda: {"t": rng.random(), "on": "2024-03-09"}}
    odd = [None, "NA", "3+", 10**17 + 1, float("inf"), [1], {}, {"new": 1}, '}, {"n"', [{"n": 1}, {"n": 2}], "\ud800"]
    records = [{key: None if rng.random() < 0.1 else make() for key, make in usual.items()} for _ in range(60)]
    for _ in range(rng.randint(0, 2)):
        rng.choice(records)[rng.choice([*usual, "late"])] = rng.choice(odd)
        rng.choice(records).pop("w", None)
    return records


def test_json_in_blocks_is_read_as_it_is_whole(monkeypatch, write):
    rng, arrow_batch, batches = random.Random(1), json_blocks._arrow_batch, []
    monkeypatch.setattr(json_blocks, "_FIRST_BLOCK_BYTES", 1000)
    monkeypatch.setattr(json_blocks, "block_size", lambda _: rng.randint(1, 2000))
    monkeypatch.setattr(json_blocks, "_arrow_batch", lambda *block: batches.append(arrow_batch(*block)) or batches[-1])
    for _ in range(120):
        records = random_records(rng)
        text = rng.choice([json.dumps(records), json.dumps(records, indent=1), "\n".join(map(json.dumps, records))])
        place = rng.randrange(len(text))
        path = write("t.json", text[:place] + text[place + (rng.random() < 0.2) :])
        options = rng.choice([{}, {}, {}, {"types": {"n": "nominal"}}])
        quick = outcome(path, **options)
        with monkeypatch.context() as patch:
            patch.setattr(json_tables, "columns_in_blocks", lambda *_: None)
            assert quick == outcome(path, **options), text
    assert 20 < batches.count(None) < len(batches) / 2


def test_arrow_reads_blocks_of_the_real_size(monkeypatch, write):
    python_batch, sizes = json_blocks._python_batch, []
    monkeypatch.setattr(json_blocks, "_python_batch", lambda block: sizes.append(len(block)) or python_batch(block))
    data = engine.load(write("t.json", json.dumps([{"n": n / 4, "say": "x" * 200} for n in range(20_000)])))
    assert (data.columns[0].tolist(), len(sizes)) == ([n / 4 for n in range(20_000)], 1)


def test_columns_are_typed_alike_alone_and_together(monkeypatch, write):
    rng = random.Random(1)
    kinds = [["1", "20"], ["1.250", "2.500"], ["1.5", "?"], [" 3 ", "-"], ["v1", "v2"], [""], ["1,5"]]
    odd = ["007", "x", "1-2", "1e20", "0.5", "", "3."]
    for _ in range(30):
        made = [[*rng.choices(kind, k=30), rng.choice(odd + kind * 3)] for kind in rng.choices(kinds, k=12)]
        path = write("t.csv", "".join("\t".join(row) + "\n" for row in ["abcdefghijkl", *zip(*made, strict=True)]))
        together = outcome(path)
        with monkeypatch.context() as patch:
            patch.setattr(inference, "_CELLS_A_BATCH", 1)
            assert outcome(path) == together


def test_the_window_reads_in_the_worker_with_the_same_result(monkeypatch, write, tmp_path):
    monkeypatch.setattr(aside, "_FEW_BYTES", 0)
    with closing(sqlite3.connect(tmp_path / "t.db")) as database:
        database.executescript("create table t(n, w); insert into t values (1.5, 'a'), (null, 2), (1e-7, x'00')")
    for path in (write("t.json", '[{"a": 1}, {"a": 2}]'), tmp_path / "t.db", WORKBOOKS / "sales.xls"):
        assert outcome(path, context=Context(interactive=True)) == outcome(path)
    with pytest.raises(AmbiguousFile) as caught:
        engine.load(write("t.json", '{"a": [{"x": 1}], "b": [{"y": 2}]}'), context=Context(interactive=True))
    assert caught.value.choices == ("a", "b")


def test_a_file_past_the_size_limit_is_refused(monkeypatch, write):
    monkeypatch.setattr(limits, "MOST_BYTES", 10)
    assert "limit is 4 GB" in outcome(write("t.csv", "a,b\n1,2\n3,4\n"))


def test_no_format_needs_pandas(tmp_path):
    script = """if True:
        import sys
        from workbench import engine
        data = engine.load_text("on,say,n,c\\n" + "".join(f"2024-01-{i + 1},hi {i},{i or ''},a\\n" for i in range(12)))
        for ending in ("csv", "json", "arff", "xlsx", "parquet"):
            engine.save(data, f"t.{ending}")
            assert len(engine.load(f"t.{ending}")) == 12
        assert "pandas" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
