from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mutual_info_score

from tests.tables import random_table, table
from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Words
from workbench.engine.errors import InputError, Stopped
from workbench.engine.filters.mdl import MdlCutter
from workbench.engine.filters.select import MEASURES
from workbench.engine.samples import load_sample
from workbench.engine.selection import cfs, wrappers
from workbench.engine.selection.assessing import rank
from workbench.engine.selection.choosing import merits

FROM_COUNTS = ("info-gain", "gain-ratio", "chi-squared")


def numbers(y, **columns):
    return table(**{name: np.asarray(cells).tolist() for name, cells in (columns | {"y": y}).items()})


@pytest.mark.parametrize("seed", range(5))
def test_counted_measures_agree_with_scikit_learn_and_scipy(seed):
    data = random_table(seed)
    gains, ratios, chis = (merits(data, measure, Context()) for measure in FROM_COUNTS)
    assert gains.max() > 0
    for place, index in enumerate(data.inputs):
        codes = data.columns[index]
        if data.attributes[index].is_ordered:
            codes = np.searchsorted(MdlCutter(data.labels, data.weights, 3, True).cuts(codes[None])[0], codes)
        counts = stats.contingency.crosstab(codes, data.labels).count
        gain = mutual_info_score(codes, data.labels) / np.log(2)
        assert gains[place] == pytest.approx(gain, abs=1e-12)
        assert ratios[place] == pytest.approx(gain / (stats.entropy(counts.sum(axis=1), base=2) or 1), abs=1e-12)
        assert chis[place] == pytest.approx(stats.chi2_contingency(counts, correction=False).statistic, abs=1e-9)


def test_missing_cells_are_spread_over_the_values():
    data = table(a=["p", "p", "p", "q", None, "q"], y=["x", "x", "x", "z", "z", None])
    # The missing z goes three quarters to p, which leaves (3, 0.75) and (0, 1.25).
    gain = stats.entropy([3, 2], base=2) - 0.75 * stats.entropy([3, 0.75], base=2)
    assert merits(data, "info-gain", Context())[0] == pytest.approx(gain)


@pytest.mark.parametrize("measure", [*FROM_COUNTS, "cfs"])
def test_a_weight_counts_as_copies_of_the_row(measure):
    data, times = random_table(3, missing=0.1), np.random.default_rng(0).integers(0, 4, 200)
    weighted, copied = replace(data, weights=times.astype(float)), data.take(np.repeat(np.arange(200), times))
    assert merits(weighted, measure, Context()) == pytest.approx(merits(copied, measure, Context()))


def test_relieff_on_a_worked_example():
    # Scaled, a is 0, 0.1, 0.9, 1. Each hit is 0.1 away and differs in b. The misses share b, and are 0.9 away.
    data = table(a=[0, 1, 9, 10], b=["p", "q", "p", "q"], y=["x", "x", "z", "z"])
    found = rank(data, "relieff:neighbours=1")
    assert found.names == ("a", "b")
    assert found.merits == pytest.approx([0.8, -1])


@pytest.mark.parametrize("is_numeric", [False, True])
def test_relieff_agrees_with_the_plain_formulas(is_numeric):
    rng, k = np.random.default_rng(1), 4
    x = rng.random((60, 3))
    y = x[:, 0] + 0.2 * rng.random(60)
    classes = np.digitize(y, [0.3, 0.8])
    differences = np.abs(x[:, None] - x[None]) / np.ptp(x, axis=0)
    near = np.argsort(differences.sum(axis=2), axis=1)[:, 1:]
    if is_numeric:
        by_attribute = np.take_along_axis(differences, near[:, :k, None], 1).reshape(-1, 3)
        apart = (np.abs(y[:, None] - y[near[:, :k]]) / np.ptp(y)).ravel()
        expected = np.average(by_attribute, 0, apart) - np.average(by_attribute, 0, 1 - apart)
    else:
        priors, expected = np.bincount(classes) / 60, 0
        for row, own in enumerate(classes):
            for other in range(3):
                mean = differences[row, near[row][classes[near[row]] == other][:k]].mean(axis=0)
                expected += mean * (-1 if other == own else priors[other] / (1 - priors[own])) / 60
    data = numbers(y if is_numeric else classes.astype(str), a=x[:, 0], b=x[:, 1], c=x[:, 2])
    found = rank(data, f"relieff:neighbours={k}")
    assert found.merits[np.argsort(found.names)] == pytest.approx(expected)


def test_a_sample_for_relieff_keeps_a_rare_class():
    rng = np.random.default_rng(0)
    rare = np.arange(5000) < 8
    data = numbers(np.where(rare, "rare", "usual"), noise=rng.random(5000), sign=rare + 0.01 * rng.random(5000))
    found = rank(data, "relieff:rows=200")
    assert found.names[0] == "sign" and found.merits[0] > 0.9
    assert "sample of about 200 of 5,000 rows" in found.caption


def test_permutation_importance_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(4000, 3))
    y = x @ [2, 1, 0] + rng.normal(size=4000)
    data = numbers(y, a=x[:, 0], b=x[:, 1], c=x[:, 2])
    model = wrappers.fit(Spec("linear"), data.take(np.arange(2000)), Context())
    peer, scoring = LinearRegression().fit(x[:2000], y[:2000]), "neg_root_mean_squared_error"
    theirs = permutation_importance(peer, x[2000:], y[2000:], scoring=scoring, random_state=0).importances_mean
    ours = wrappers.importances(model, data.take(np.arange(2000, 4000)), Context())
    assert ours == pytest.approx(theirs, rel=0.08, abs=0.01)


def test_permutation_gives_nothing_for_what_was_learned_by_heart():
    rng = np.random.default_rng(0)
    data = numbers(rng.choice(["x", "z"], 600), a=rng.random(600), b=rng.random(600))
    assert np.abs(rank(data, "permutation:learner=knn").merits).max() < 0.07


@pytest.mark.parametrize("is_numeric", [False, True])
@pytest.mark.parametrize("search", ["cfs", "forward:learner=cart"])
def test_a_search_passes_over_a_copy_and_noise(search, is_numeric):
    a, b, noise = np.random.default_rng(2).integers(3, size=(3, 600))
    data = numbers(1.0 * a + b if is_numeric else (a + b).astype(str), noise=noise, a=a, copy=a, b=b)
    chosen = rank(data, search.replace("cfs", "cfs:locally_predictive=false")).chosen
    assert sorted(name.replace("copy", "a") for name in chosen) == ["a", "b"]


def test_cfs_chooses_the_petals_of_iris():
    assert set(rank(load_sample("iris"), "cfs").chosen) == {"petal length", "petal width"}


def test_cfs_correlations_are_pearsons():
    rng = np.random.default_rng(0)
    a, b, y = rng.normal(size=(3, 3)) @ rng.normal(size=(3, 50))
    relevance, relate = cfs._correlations(numbers(y, a=a, b=b, c=np.where(b > 0, "p", "q")), Context())
    expected = np.abs(np.corrcoef([a, b, b > 0, y]))
    assert relevance == pytest.approx(expected[3, :3])
    assert np.array([relate(place) for place in range(3)]) == pytest.approx(expected[:3, :3])


@pytest.mark.parametrize("measure", MEASURES)
def test_words_are_judged_like_the_same_numbers(measure):
    rng = np.random.default_rng(4)
    classes = rng.integers(3, size=150)
    counts = rng.random((150, 4)) * (rng.random((150, 4)) < 0.1 + 0.3 * (classes[:, None] == np.arange(4)))
    counts[:, 0] *= 1 + 3 * (classes == 0)
    plain = {"first": rng.random(150)}
    dense = numbers(classes.astype(str), **plain, **{f"w{i}": counts[:, i] for i in range(4)})
    words = Words(tuple(Attribute(f"w{i}", Kind.NUMERIC) for i in range(4)), sparse.csr_array(counts))
    stored = replace(numbers(classes.astype(str), **plain), words=words)
    expected = merits(dense, measure, Context())
    assert expected[1:].max() > 0
    assert merits(stored, measure, Context()) == pytest.approx(expected, abs=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("classes", [["x", "z", "x", "z", None, "q"], [1.5, 2, 1.5, 9, None, 3]])
def test_awkward_columns_get_finite_merits(measure, classes):
    data = table(same=[1] * 6, gaps=[None] * 5 + [1], huge=[1e308, -1e308] * 3, id=[*"abcde", None], y=classes)
    by = f"{measure}:learner=cart"
    if data.target.is_nominal or MEASURES[measure].takes_numeric_class:
        found = rank(data, by, folds=6)
        assert np.isfinite(found.merits).all() and found.chosen and len(found.standings()) == 4
    else:
        with pytest.raises(InputError, match=r"needs a class of categories.*ReliefF"):
            rank(data, by)


@pytest.mark.parametrize("measure", MEASURES)
def test_stop(measure):
    context = Context()
    context.stop()
    with pytest.raises(Stopped):
        merits(random_table(0), measure, context)
