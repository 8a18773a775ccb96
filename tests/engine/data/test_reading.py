import numpy as np
import pytest

from workbench import engine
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
    ],
)
def test_broken_files_are_refused_with_the_cause(write, name, content, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.load(write(name, content))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.file)
def test_samples_open_with_a_class(sample):
    assert engine.load_sample(sample.file).labelled.all()
