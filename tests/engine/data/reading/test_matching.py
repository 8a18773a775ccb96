import pytest

from tests.engine.data.reading.reading_aids import columns
from workbench import engine
from workbench.engine.data.reading.matching import read_matching

TRAINING = "top speed,route,on,late\n1.5,07,13/01/2024,yes\n2,7A,14/01/2024,no\n"


@pytest.fixture
def match(write):
    def matched(text, training=TRAINING, class_name=None, **settings):
        data = engine.load(write("train.csv", training), class_name=class_name)
        return read_matching(write("new.csv", text), data.attributes, data.target.name, trained=data.source, **settings)

    return matched


def test_columns_match_loosely_and_take_their_training_types(match):
    found = match("On;extra; ROUTE;Top_Speed\n01/02/2024;x;7;2,5\n?;y;7a;fast\n03/02/2024;z;9;1,250\n")
    assert columns(found.data) == {
        "top speed": ["2.5", None, "1.25"],
        "route": ["07", "7A", None],
        "on": ["2024-02-01", None, "2024-02-03"],
        "late": [None, None, None],
    }
    assert (found.unseen, found.unreadable) == ({"route": {"9": 1}}, {"top speed": {"fast": 1}})
    assert found.names == ["On", "extra", "ROUTE", "Top_Speed"]
    assert found.file.columns[3].to_pylist() == ["2,5", "fast", "1,250"]


def test_only_a_needed_column_must_be_there(match):
    with pytest.raises(engine.InputError, match="lacks “top speed”"):
        match("speed,late\n3,maybe\n", needed=["top speed"])
    found = match("speed,late\n3,maybe\n", needed=["top speed"], mapping={"top speed": "speed"}, keep_unseen=True)
    assert [cells[0] for cells in columns(found.data).values()] == ["3", None, None, "maybe"]
    assert found.data.target.values == ("yes", "no", "maybe")


def test_without_a_header_columns_match_by_position(match):
    training = "a,1,2,3\nb,4,5,6\na,7,8,9\n"
    assert columns(match("b,1,,\nb,1,2,3\n", training).data)["column 2"] == ["1", "1"]
    assert columns(match("1,2,3\n", training, class_name="column 1").data)["column 4"] == ["3"]


def test_a_file_with_declared_types_matches_by_label(match):
    found = match("@relation t\n@attribute route {7A,07}\n@attribute top_speed real\n@data\n07,1.125,{2}\n", needed=[])
    assert [cells[0] for cells in columns(found.data).values()] == ["1.125", "07", None, None]
    assert found.data.weights.tolist() == [2]
