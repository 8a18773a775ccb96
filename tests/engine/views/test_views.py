from dataclasses import replace

import numpy as np
import pytest
from matplotlib.cbook import boxplot_stats
from matplotlib.path import Path

from tests.tables import random_table, table
from workbench.charts.figures import chart_bytes
from workbench.charts.scatters import matrix_chart, scatter_chart
from workbench.charts.summaries import box_chart, correlation_chart
from workbench.engine.context import Context
from workbench.engine.views.clouds import Cloud, zoomed
from workbench.engine.views.summaries import bar_heights, boxes, class_groups, correlations
from workbench.engine.views.variables import axis_of, jittered, ranking, sample_rows
from workbench.style import DARK


@pytest.mark.parametrize("seed", range(5))
def test_an_outline_holds_the_rows_that_matplotlib_finds_in_it(seed):
    data = random_table(seed, rows=500, missing=0.1)
    cloud = Cloud(data, *jittered([axis_of(data, 0), axis_of(data, 3)]))
    outline = np.random.default_rng(seed).normal(1, 2, (12, 2))
    inside = Path(outline).contains_points(np.c_[cloud.x.places, cloud.y.places])
    assert inside.any() and cloud.rows_inside(outline, Context()).tolist() == np.flatnonzero(inside).tolist()


def test_a_sample_keeps_rare_classes_and_the_shares_of_the_others():
    data = table(x=range(30_003), label=["a"] * 20_000 + ["rare"] * 3 + ["b"] * 10_000)
    rows = sample_rows(data, np.arange(len(data)), 900)
    assert np.bincount(data.labels[rows]).tolist() == [599, 3, 299] and (np.diff(rows) > 0).all()


def test_jitter_leaves_each_row_nearest_to_its_own_value():
    data = table(x=[10, 20, 30, None] * 50, c=["p", "q", None, "r"] * 50, label=["a", "b"] * 100)
    for variable, gap in ((0, 10), (1, 1)):
        places = jittered([axis_of(data, variable)])[0].places
        np.testing.assert_array_equal((places / gap).round() * gap, data.numbers(variable))
        assert len(np.unique(places)) > 100


def test_the_most_informative_input_comes_first_and_the_class_last():
    noise, signal = np.random.default_rng(1).random((2, 200))
    for label in (signal, ["a" if value > 0.5 else "b" for value in signal]):
        assert ranking(table(noise=noise, signal=signal, label=label), Context()) == [1, 0, 2]


@pytest.mark.parametrize("seed", range(3))
def test_summaries_agree_with_the_libraries(seed):
    data = random_table(seed, numeric=4, nominal=0, missing=0.3)
    np.testing.assert_allclose(correlations(data, range(4), Context()), data.to_frame().iloc[:, :4].corr(), atol=1e-12)
    groups, values = class_groups(data), data.columns[0]
    for group, box, bars in zip(groups, boxes(data, 0, groups), bar_heights(data, axis_of(data, 0))[1:], strict=True):
        known = values[(data.labels == group.code) & ~np.isnan(values)]
        (expected,) = boxplot_stats(known)
        wanted = [expected[key] for key in ("q1", "med", "q3", "whislo", "whishi")]
        assert [*box.quartiles, *box.whiskers] == pytest.approx(wanted)
        assert set(box.outliers) == set(expected["fliers"]) and bars.sum() == len(known)


def test_a_weight_counts_as_repeated_rows_and_a_constant_has_no_correlation():
    weighted = table([2, 1, 1], x=[1, 2, 4], same=[0.1] * 3, y=[3, 1, 2])
    found = correlations(weighted, range(3), Context())
    assert found[0, 2] == pytest.approx(np.corrcoef([1, 1, 2, 4], [3, 3, 1, 2])[0, 1]) and np.isnan(found[1]).all()


def test_a_numeric_class_is_cut_into_quarters():
    groups = class_groups(table(x=range(8), y=range(1, 9)))
    assert [group.name for group in groups] == ["1 to 2", "3 to 4", "5 to 6", "7 to 8"]


def test_zooming_stops_before_the_numbers_run_out():
    view = ((1, 2), (1, 2))
    for _ in range(200):
        view = zoomed(view, 0.5, (1.25, 1.5))
    assert view[0][0] < 1.25 < view[0][1]


AWKWARD = {
    "one row": table(x=[1], y=[2], label=["a"]),
    "no values": table(x=[None, None], y=[1, 1], label=[None, None]),
    "constant class": table(x=[1, 2], y=[1e-200, 1e200], label=[5, 5]),
    "no class": replace(table(x=[1, 2], y=[3, None]), class_index=None),
    "many classes": table(x=range(50), y=range(50), label=[f"k{code}" for code in range(50)]),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_tables_are_drawn_with_their_names_as_text(name):
    data, context = AWKWARD[name], Context()
    data = data.with_column(0, replace(data.attributes[0], name="$x<b>$"), data.columns[0])
    cloud = Cloud(data, axis_of(data, 0), axis_of(data, 1))
    for chart in (
        matrix_chart(data, [0, 1], context),
        box_chart(data, [0, 1], context),
        correlation_chart(["$x<b>$", "y"], correlations(data, [0, 1], context)),
        scatter_chart(cloud.sight(cloud.whole), np.zeros(0, int)),
    ):
        assert "$x&lt;b&gt;$" in chart_bytes(chart, "svg", DARK).decode()
