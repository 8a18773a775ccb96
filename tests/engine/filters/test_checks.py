import numpy as np
import pytest

from tests.stepping import after, mixed_table, with_texts
from tests.tables import table
from workbench.engine.context import Context
from workbench.engine.filters.checks import Problem, check_data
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
