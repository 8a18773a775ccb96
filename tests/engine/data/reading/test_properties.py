"""Seeded random files: damaged ones end in a table or a plain refusal, and the quick ways agree with the slow ones."""

import csv
import io
import json
import random
from contextlib import suppress

import numpy as np
import pytest

from tests.engine.data.reading.reading_aids import columns
from workbench.engine.context import Context
from workbench.engine.data.reading import arff, delimited, lines, sparse_rows
from workbench.engine.data.reading.files import load, load_text
from workbench.engine.data.reading.matching import read_matching
from workbench.engine.errors import InputError, Stopped

WEKA = {"header": {"attributes": [{"name": "c", "type": "nominal", "labels": ["a"]}]}, "data": [{"values": ["a"]}]}
SEEDS = [
    'Title\nid,when,cost,say\n1,2024-03-09 10:00,"1,200.5",\'a\'\n2,9 Mar 2024,$3,"b ""c"""\n3,?,-,NA\n',
    "a;b;c\n1,5;01/02/2024;x\n2,5;13/02/2024;X\n",
    ' 1.5  2  a\n 3  ?  "b c"\n 4  5  a\n',
    "@relation r\n@attribute x real\n@attribute d date 'yyyyMMdd'\n@attribute s string\n@attribute c {a,'b c'}\n"
    "@data\n1,20240309,'x\\'y',a\n{0 2,3 'b c'},{2}\n",
    "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n1,a\n?,b\n",
    "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n{0 1.5,1 b}\n{}\n{0 ?, 1 ?}\n\n{1 a}\n{0 -2e3}\n",
    '{"rows": [{"a": 1, "b": {"c": [1, 2]}}, {"a": 2.5e3, "b": null}]}',
    '{"a": 1}\n{"a": "x"}\n',
    '{"columns": ["a", "b"], "data": [[1, "x"], [2, "y"]]}',
    '{"a": {"0": 1, "1": 2}, "b": {"0": "x", "1": null}}',
    json.dumps(WEKA),
]
PIECES = [
    *"\"'\n\r\t ,;|{}[]:%\\?-.0é٣²\ufeff\u00a0",
    "",
    "null",
    "1e999",
    "99999",
    "\\ud800",
    "[]",
    "{}",
    '""',
    "true",
]


def damaged(rng):
    text = rng.choice(SEEDS)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(text) + 1)
        text = text[:start] + rng.choice(PIECES) + text[start + rng.choice([0, 0, 1, 1, 3, 10, 1000]) :]
    return text


def outcome(text):
    try:
        data = load_text(text)
    except InputError as error:
        return str(error)
    assert all(len(column) == len(data) > 0 for column in data.columns)
    assert not any(np.isinf(data.columns[i]).any() for i, a in enumerate(data.attributes) if a.is_ordered)
    return data.attributes, columns(data), data.notes


def test_damaged_files_give_the_same_table_or_refusal_with_and_without_arrow(monkeypatch):
    rng = random.Random(1)
    texts = [damaged(rng) for _ in range(1200)]
    quick = [outcome(text) for text in texts]
    for module in (arff, delimited, sparse_rows):
        monkeypatch.setattr(module, "arrow_block", lambda *_, **__: None)
    for text, expected in zip(texts, quick, strict=True):
        assert outcome(text) == expected, text
    assert 200 < sum(isinstance(answer, str) for answer in quick) < 1000


def test_damaged_files_are_matched_whole_or_refused(write):
    rng, trained = random.Random(2), load_text(SEEDS[1])
    for _ in range(200):
        with suppress(InputError):
            found = read_matching(write("t", damaged(rng)), trained.attributes, "c", needed=[])
            assert found.data.attributes == trained.attributes
            assert {len(column) for column in found.data.columns} == {len(found.file)}


@pytest.mark.parametrize("seed", range(20))
def test_cells_survive_wherever_the_blocks_end(monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(delimited, "block_size", lambda _: rng.randint(1, 60))
    rows = [["a" + "".join(rng.choices('b,;é" \n', k=rng.randint(0, 5))) + "z" for _ in "xyz"] for _ in range(40)]
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t|")).writerows([["x", "y", "z"], *rows])
    assert list(map(list, zip(*columns(load_text(text.getvalue(), header=True)).values(), strict=True))) == rows


@pytest.mark.parametrize("start", ["x,c\n", "@relation r\n@attribute x real\n@attribute c {é}\n@data\n"])
def test_a_large_file_reports_progress_and_can_be_stopped(monkeypatch, write, start):
    monkeypatch.setattr(lines, "BLOCK_BYTES", 1000)
    path, shares = write("t", f"\ufeff{start}" + "1.5,é\r\n" * 20_000), []
    data = load(path, context=Context(lambda share, _: shares.append(share), threads=1))
    assert (len(data), data.attributes[0].name, data.target.values) == (20_000, "x", ("é",))
    assert shares == sorted(shares)
    assert len(shares) > 5
    context = Context(lambda share, _: share > 0.2 and context.stop())
    with pytest.raises(Stopped):
        load(path, context=context)
