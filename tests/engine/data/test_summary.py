import numpy as np
import pytest

from tests.tables import table
from workbench.engine.data.summary import histogram, rows_meeting, summarise


def test_numeric_statistics_skip_missing_values():
    summary = summarise(table(x=[1, 3, 3, None, 9], kind=list("aabba")), 0)
    assert (summary.missing, summary.distinct, summary.minimum, summary.median, summary.mean) == (1, 3, 1, 3, 4)
    assert summary.deviation == pytest.approx(12**0.5)


@pytest.mark.parametrize("seed", range(20))
def test_every_known_value_lies_in_its_bar(seed):
    rng = np.random.default_rng(seed)
    x = (rng.normal(rng.normal() * 5, size=50).round(rng.integers(0, 3)) * 10.0 ** rng.integers(-9, 9)).tolist()
    data = table(x=[*x, None], kind=[*"ab" * 24, None, None, "a"])
    bars = histogram(data, 0)
    slack = 1e-6 * (bars.edges[1] - bars.edges[0])
    assert bars.counts.sum(axis=0).tolist() == [24, 24, 2]
    for bar, condition in enumerate(bars.conditions):
        inside = data.columns[0][rows_meeting(data, condition)]
        assert len(inside) == bars.counts[bar].sum()
        assert ((bars.edges[bar] - slack <= inside) & (inside < bars.edges[bar + 1] + slack)).all()


def test_rare_values_share_a_bar():
    bars = histogram(table(x=[f"v{i}" for i in range(100)] + ["v50"], kind=["a"] * 101), 0)
    assert (bars.labels[0], bars.labels[-1], bars.counts.sum()) == ("v50", "71 others", 101)
    assert (bars.conditions[0].text(), len(bars.conditions[-1].codes)) == ("x is v50", 71)


def test_huge_numbers_have_a_deviation():
    assert summarise(table(x=[1e300, 2e300, 3e300], kind=list("aab")), 0).deviation == pytest.approx(1e300)
