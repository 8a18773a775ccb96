import subprocess
import sys

import pytest

from workbench.engine.catalogue import Catalogue, Entry, Parameter
from workbench.engine.errors import InputError
from workbench.engine.learners import LEARNERS


def test_a_spec_keeps_only_what_differs_from_the_defaults():
    spec = LEARNERS.parse("J48: min_leaf=5, confidence=0.25,pruned=No")
    assert str(spec) == "j48:min_leaf=5,pruned=false"
    assert LEARNERS.settings(spec)["confidence"] == 0.25


@pytest.mark.parametrize("text", ['a, "b"', " padded ", "x=y:z", "plain"])
def test_any_text_survives_being_written_in_a_spec(text):
    entry = Entry(name="say", title="", summary="", parameters=(Parameter("what", "", "", ""),))
    spec = entry.spec(what=text)
    assert Catalogue("step", (entry,)).parse(str(spec)) == spec


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("j49", "Did you mean j48"),
        ("j48:depth=3", "no option “depth”"),
        ("j48:min_leaf=1.5", "a whole number from 1"),
        ("j48:confidence=nan", "a number from 0.0001 to 0.5"),
        ("j48:pruned", "key=value"),
    ],
)
def test_bad_specs_are_refused_with_the_remedy(text, message):
    with pytest.raises(InputError, match=message):
        LEARNERS.parse(text)


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [("workbench.engine.learners", {"numba", "sklearn"}), ("workbench.gui.application", {"numpy", "pandas"})],
)
def test_heavy_libraries_wait_until_they_are_needed(module, unwanted):
    program = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert module in loaded
    assert not unwanted & set(loaded)


def test_wekas_full_names_are_known_and_a_different_learner_is_not_taken_for_a_typo():
    assert LEARNERS.parse("weka.classifiers.lazy.IBk:k=3") == LEARNERS.parse("knn:k=3")
    with pytest.raises(InputError, match="Choose from"):
        LEARNERS.parse("PART")
