"""However columns fall into blocks, each gets what it would get alone."""

from dataclasses import astuple, replace

import numpy as np
import pytest

from tests.stepping import after, cells, fitted, mixed_table, names
from tests.tables import table
from workbench.engine.context import Context
from workbench.engine.data import blocks
from workbench.engine.data.summary import histogram, rows_meeting, summaries
from workbench.engine.filters import mdl, pca
from workbench.engine.filters.checks import check_data
from workbench.engine.filters.set_aside import relisted

STEPS = [
    *("replace-missing", "replace-missing:method=median", "normalize", "standardize", "log", "sqrt", "one-hot", "pca"),
    *("discretize", "discretize:bins=120", "discretize:method=equal-frequency", "discretize:method=mdl"),
    *("remove-outliers:factor=0.5", "balance:method=smote", "drop-missing", "drop-duplicates:attributes=c0;c1;label"),
    *("select:top=2", "select:by=cfs", "select:by=relieff,top=2"),
]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("step", STEPS)
def test_the_size_of_a_block_changes_nothing(step, weighted, monkeypatch):
    data = mixed_table(4, missing=0.15, weighted=weighted)
    together, findings = after(data, step), check_data(data, Context())
    monkeypatch.setattr(blocks, "_BLOCK_CELLS", 50)
    monkeypatch.setattr(mdl, "_ROWS_IN_CACHE", 50)
    alone = after(data, step)
    assert alone.attributes == together.attributes and check_data(data, Context()) == findings
    for name in names(alone):
        assert cells(alone, name) == pytest.approx(cells(together, name))


@pytest.mark.parametrize("seed", range(4))
def test_summaries_agree_with_numpy(seed):
    rng = np.random.default_rng(seed)
    numbers = rng.normal(size=(6, 31)).round(1) * 10.0 ** rng.integers(-9, 9, (6, 1))
    numbers[:, 2:][rng.random((6, 29)) < np.linspace(0, 1, 6)[:, None]] = np.nan
    data = table(**{f"x{place}": [0] * 31 for place in range(6)}, y=["a"] * 31)
    data = replace(data, columns=(*numbers, data.labels))
    for line, summary in zip(numbers, summaries(data, range(6), Context()), strict=True):
        known = line[~np.isnan(line)]
        counts = 31 - len(known), len(set(known))
        figures = known.min(), np.median(known), known.max(), known.mean(), known.std(ddof=1)
        assert astuple(summary)[1:8] == pytest.approx((*counts, *figures), rel=1e-9, abs=1e-12 * abs(known).max())


@pytest.mark.parametrize(
    "values",
    [[1e308, -1e308, 0, 5], [5e-324, 0, 1e-320, None], [1e308] * 4, [0.1, 0.2, 0.3, 0.7], [1e15, 1e15 + 1, None, 1e15]],
)
def test_each_bar_counts_the_rows_that_it_leads_to(values):
    data = table(x=values, y=list("abab"))
    bars = histogram(data, 0)
    assert bars.counts.sum(axis=1).tolist() == [rows_meeting(data, bar).sum() for bar in bars.conditions]
    assert bars.counts.sum() == 4 - values.count(None)


def test_the_first_few_axes_of_many_attributes_are_those_that_a_full_search_finds(monkeypatch):
    data = table(**{f"x{i}": line.tolist() for i, line in enumerate(np.random.default_rng(0).normal(size=(12, 40)))})
    (full,) = fitted(data, "pca:most=2")[1]
    monkeypatch.setattr(pca, "_MANY_DIMENSIONS", 10)
    (few,) = fitted(data, "pca:most=2")[1]
    np.testing.assert_allclose(few.loadings, full.loadings)
    np.testing.assert_allclose(few.variance_shares, full.variance_shares)


def test_labels_are_relisted_by_first_use_across_stretches_of_rows(monkeypatch):
    monkeypatch.setattr(blocks, "_BLOCK_CELLS", 20)
    data = table(town=["gone", "b", "a", None, "a", "a", "a", "c", "b"], y=list("pqpqpqpqp"))
    data = replace(data, attributes=tuple(replace(attribute, declared=False) for attribute in data.attributes))
    rest, _ = relisted(data.without(np.array([0, 1])))
    assert rest.attributes[0].values == ("a", "c", "b") and cells(rest, "town") == cells(data, "town")[2:]
