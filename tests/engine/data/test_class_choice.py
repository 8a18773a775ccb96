import numpy as np

from workbench import engine
from workbench.engine.data.class_choice import with_class


def test_whole_numbers_are_labels_only_while_they_are_the_class(write):
    data = engine.load(write("t.csv", "kind,grade\n" + "a,7\nb,2\na,\nb,5\n" * 5))
    assert data.target.values == ("7", "2", "5")
    assert data.labels[:4].tolist() == [0, 1, -1, 2]
    other = with_class(data, "kind")
    assert other.attributes[1].kind == "numeric"
    assert np.array_equal(other.columns[1][:4], [7, 2, np.nan, 5], equal_nan=True)


def test_the_default_class_passes_over_text_and_says_so(write):
    data = engine.load(
        write("t.csv", "x,kind,remark\n" + "".join(f"{i}.5,{'ab'[i % 2]},said {i}\n" for i in range(12)))
    )
    assert data.target.name == "kind"
    assert any("passing over “remark”" in note for note in data.notes)
