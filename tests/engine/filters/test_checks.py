import numpy as np
import pytest

from tests.stepping import after, mixed_table, with_texts
from tests.tables import table
from workbench.engine.context import Context
from workbench.engine.filters import checks
from workbench.engine.filters.checks import Checked, Problem, check_data
from workbench.engine.samples import load_sample


def found(data):
    return {finding.kind: finding for finding in check_data(data, Context())}


def noise(rows, seed=0):
    return np.random.default_rng(seed).normal(size=rows).tolist()


def test_sound_tables_have_no_findings():
    assert found(mixed_table(0, missing=0.1)) == found(load_sample("play-tennis")) == found(load_sample("credit")) == {}
    assert list(found(load_sample("iris"))) == [Problem.DUPLICATES]


def test_each_finding_names_its_attributes_and_its_remedy_mends_it():
    labels = ["won", "lost"] * 30 + [None]
    data = table(
        x=noise(61),
        **{"same; all": [1] * 60 + [None], "empty": [1, 2] + [None] * 59},
        prize=[10 + row if label == "won" else None for row, label in enumerate(labels[:-1])] + [3],
        verdict=[label and label[0] for label in labels],
        y=labels,
    )
    data = with_texts(data, note=["hello"] * 61).take(np.array([*range(61), 0, 0]))
    findings = found(data)
    assert {kind: finding.attributes for kind, finding in findings.items()} == {
        Problem.GIVEAWAY: ("prize", "verdict"),
        Problem.DUPLICATES: (),
        Problem.CONSTANT: ("same; all", "note"),
        Problem.MOSTLY_MISSING: ("empty",),
        Problem.NO_CLASS: ("y",),
    }
    assert findings[Problem.DUPLICATES].text.startswith("2 rows repeat")
    for kind, finding in findings.items():
        assert kind not in found(after(data, *finding.steps))


@pytest.mark.parametrize(
    ("labels", "counts"),
    [
        (["a"] * 60 + ["other"] * 40 + ["b", "c", "c"], [60, 40, 3]),
        (["a"] * 60 + ["b"] * 40 + ["it's"], [60, 40, 0]),
        (["a"] * 100 + ["b"] * 6, [100, 100]),
    ],
)
def test_rare_classes_are_merged_removed_or_balanced(labels, counts):
    data = table(x=noise(len(labels)), y=labels)
    assert after(data, *found(data)[Problem.RARE_CLASSES].steps).class_counts().tolist() == counts


def test_many_values_or_a_lopsided_class_make_no_giveaway():
    labels = ["a"] * 2950 + ["b"] * 50
    data = table(name=[f"n{row}" for row in range(3000)], same=["s"] * 3000, x=noise(3000), y=labels)
    assert Problem.GIVEAWAY not in found(data)


def test_a_row_number_gives_a_sorted_class_away_and_a_copy_gives_a_number_away():
    assert found(table(row=list(range(60)), y=sorted("abc" * 20)))[Problem.GIVEAWAY].attributes == ("row",)
    prices = np.array(noise(200))
    data = table(related=(prices + noise(200, 1)).tolist(), tax=(0.2 * prices).tolist(), price=prices.tolist())
    assert found(data)[Problem.GIVEAWAY].attributes == ("tax",)


def test_tables_without_a_class_or_with_one_row_can_be_checked():
    assert found(after(mixed_table(0), "remove:attributes=label")) == {}
    assert list(found(table(x=[1], y=[None]))) == [Problem.CONSTANT]


@pytest.mark.parametrize("stray", [99999, -999.5, 1e300])
def test_a_far_value_is_found_and_made_missing(stray):
    data = table(**{"fee (€)": [*noise(50), stray, stray, None]}, count=[0, 1, 2, 3] * 13 + [90], y=noise(53, 1))
    (finding,) = check_data(data, Context())
    assert finding.attributes == ("fee (€)",) and "in 2 rows" in finding.text
    assert np.flatnonzero(after(data, *finding.steps).missing(0)).tolist() == [50, 51, 52]


def test_a_giveaway_that_is_mostly_missing_gets_one_remedy():
    labels = ["left"] * 20 + ["stayed"] * 60
    data = table(x=noise(80), left_on=[*range(20)] + [None] * 60, y=labels)
    assert list(found(data)) == [Problem.GIVEAWAY]


@pytest.mark.parametrize(
    ("step", "judged"),
    [
        ("set-cell:row=3,attribute=same,value=2", ["same"]),
        ("remove:attributes=x", []),
        ("ignore:attributes=copy", []),
        ("rename:attribute=copy,to=twin", ["twin"]),
        ("class:attribute=x", ["same", "copy", "y"]),
        ("pick-rows:rows=1-50", ["x", "same", "copy"]),
    ],
)
def test_only_changed_columns_are_judged_again_and_the_findings_are_the_same(step, judged, monkeypatch):
    data = table(x=noise(60), same=[1] * 60, copy=list("pq" * 30), y=list("ab" * 30))
    earlier, changed, asked = Checked(data, check_data(data, Context())), after(data, step), []
    afresh, giveaways = check_data(changed, Context()), checks.giveaways
    monkeypatch.setattr(checks, "giveaways", lambda *job: asked.extend(job[1]) or giveaways(*job))
    assert check_data(changed, Context(), earlier) == afresh
    assert [changed.attributes[index].name for index in asked] == judged
