import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import KBinsDiscretizer, MinMaxScaler, OneHotEncoder, StandardScaler

from tests.stepping import after, cells, fitted, mixed_table, names, with_dates, with_texts
from tests.tables import random_table, table
from workbench.engine.errors import InputError
from workbench.engine.filters import tokens
from workbench.engine.filters.mdl import MdlCutter
from workbench.engine.filters.steps import replay


def halves(data):
    return data.take(np.arange(len(data) // 2)), data.take(np.arange(len(data) // 2, len(data)))


def matrix(data):
    return data.input_matrix().T


def on_test_rows(step, data):
    training, test = halves(data)
    return replay(fitted(training, step)[1], test)


def by_scikit_learn(peer, data):
    training, test = halves(data)
    return peer.fit(matrix(training)).transform(matrix(test))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("step", "peer", "options"),
    [
        ("replace-missing", SimpleImputer(), {"nominal": 0, "missing": 0.2}),
        ("replace-missing:method=median", SimpleImputer(strategy="median"), {"nominal": 0, "missing": 0.2}),
        ("replace-missing", SimpleImputer(strategy="most_frequent"), {"numeric": 0, "missing": 0.2}),
        ("normalize", MinMaxScaler(), {"nominal": 0, "missing": 0.2}),
        ("one-hot", OneHotEncoder(drop="if_binary", sparse_output=False), {"numeric": 0, "nominal": 4}),
        ("pca:standardize=false,variance=90", PCA(0.9), {"numeric": 8, "nominal": 0}),
        ("pca:standardize=false,most=4", PCA(4), {"numeric": 30, "nominal": 0, "rows": 24}),
    ],
)
def test_output_matches_scikit_learn(step, peer, options, seed):
    data = random_table(seed, **options)
    np.testing.assert_allclose(matrix(on_test_rows(step, data)), by_scikit_learn(peer, data), atol=1e-9)


def test_standardising_uses_the_deviation_of_a_sample():
    data = random_table(0, rows=200, nominal=0)
    expected = by_scikit_learn(StandardScaler(), data) * math.sqrt(99 / 100)
    np.testing.assert_allclose(matrix(on_test_rows("standardize", data)), expected)
    assert cells(after(table(x=[1, 2, 3, None], y=list("abab")), "standardize"), "x") == [-1, 0, 1, None]


def test_pca_standardises_first_and_leaves_labels_alone():
    data = random_table(0, numeric=4)
    by_hand = after(data, "standardize", "pca:standardize=false,most=2")
    assert names(by_hand) == ["PC1", "PC2", "c0", "c1", "label"]
    np.testing.assert_allclose(matrix(after(data, "pca:most=2")), matrix(by_hand))


@pytest.mark.parametrize(("method", "strategy"), [("equal-width", "uniform"), ("equal-frequency", "quantile")])
def test_bins_match_scikit_learn(method, strategy):
    data = table(x=np.random.default_rng(0).normal(size=200).tolist(), y=["a"] * 200)
    peer = KBinsDiscretizer(5, encode="ordinal", strategy=strategy, quantile_method="averaged_inverted_cdf")
    np.testing.assert_array_equal(
        matrix(on_test_rows(f"discretize:method={method},bins=5", data)), by_scikit_learn(peer, data)
    )


def test_bins_are_labelled_by_their_ranges_and_a_value_on_a_cut_goes_down():
    data = with_dates(table(x=[0, 1, 2, 3, None], y=list("ababa")), on=[f"2024-01-0{day}" for day in (1, 2, 5, 8, 9)])
    binned = after(data, "discretize:bins=3")
    assert cells(binned, "x") == ["up to 1", "up to 1", "1 to 2", "above 2", None]
    assert binned.attributes[1].values == ("up to 2024-01-03", "2024-01-03 to 2024-01-06", "after 2024-01-06")
    close = after(table(x=[1, 1 + 1e-12], y=list("ab")), "discretize:bins=100")
    assert len(set(close.attributes[0].values)) == 100 and close.columns[0].tolist() == [0, 99]


def test_equal_frequency_shares_out_what_a_heavy_value_leaves():
    data = table(x=[0] * 90 + [1, 2, 3, 4, 5, 6], y=["a"] * 96)
    assert np.bincount(after(data, "discretize:method=equal-frequency,bins=4").columns[0]).tolist() == [90, 2, 2, 2]


def plain_mdl_cuts(values, labels, weights, count_candidates):
    def entropy(rows):
        counts = np.bincount(labels[rows], weights[rows])
        shares = counts[counts > 0] / counts.sum()
        return -(shares * np.log2(shares)).sum(), len(shares), counts.sum()

    distinct = np.unique(values)
    candidates = (distinct[:-1] + distinct[1:]) / 2
    if len(candidates) == 0:
        return []
    sides = [(entropy(values <= cut), entropy(values > cut)) for cut in candidates]
    best = np.argmin([round(e1 * n1 + e2 * n2, 8) for (e1, _, n1), (e2, _, n2) in sides])
    ((e1, k1, n1), (e2, k2, n2)), (e, k, n) = sides[best], entropy(slice(None))
    cost = math.log2(len(candidates) if count_candidates else len(values) - 1) + math.log2(3**k - 2)
    if e * n - e1 * n1 - e2 * n2 <= max(cost - (k * e - k1 * e1 - k2 * e2), 1e-9):
        return []
    parts = (values <= candidates[best], values > candidates[best])
    below, above = (plain_mdl_cuts(values[p], labels[p], weights[p], count_candidates) for p in parts)
    return [*below, candidates[best], *above]


@pytest.mark.parametrize("seed", range(8))
def test_mdl_cuts_follow_the_definition(seed):
    data = random_table(seed, 300, numeric=1, nominal=0, classes=2 + seed, missing=0.1, weighted=seed % 2)
    values, known = data.columns[0], ~data.missing(0)
    for count_candidates in (False, True):
        expected = plain_mdl_cuts(values[known], data.labels[known], data.weights[known], count_candidates)
        assert expected
        (cuts,) = MdlCutter(data.labels, data.weights, 2 + seed, count_candidates).cuts(values[None])
        np.testing.assert_allclose(cuts, expected)


def test_mdl_makes_one_bin_of_an_attribute_that_tells_nothing():
    data = after(table(good=list(range(40)), bad=[0, 1] * 20, y=["a"] * 20 + ["b"] * 20), "discretize:method=mdl")
    assert [a.values for a in data.attributes[:2]] == [("up to 19.5", "above 19.5"), ("all",)]


def test_logarithms_and_roots_lose_no_value():
    training, test = table(a=[1, 100], b=[-5, 4], y=list("ab")), table(a=[-1, 10], b=[-50, None], y=list("ab"))
    logged, transforms = fitted(training, "log")
    np.testing.assert_allclose(matrix(logged), np.log([[1, 1], [100, 10]]))
    np.testing.assert_allclose(matrix(replay(transforms, test)), np.log([[1, 1], [10, np.nan]]))
    assert matrix(after(training, "sqrt")).tolist() == [[1, 0], [10, 3]]


def test_one_hot_pools_rare_values_keeps_gaps_and_avoids_names_in_use():
    data = after(table(**{"c": [*"aaabbcd", None], "c=a": [0] * 8, "y": ["y"] * 8}), "one-hot:most_values=2")
    assert names(data) == ["c=a (2)", "c=b", "c=other", "c=a", "y"]
    assert cells(data, "c=other") == [0, 0, 0, 0, 0, 1, 1, None]


@pytest.mark.parametrize(
    "step", ["replace-missing", "standardize", "pca", "discretize:method=equal-frequency", "one-hot:most_values=2"]
)
def test_a_weight_counts_as_so_many_copies_of_the_row(step):
    data = random_table(3, missing=0.1)
    copies = np.random.default_rng(0).integers(4, size=len(data))
    weighted, copied = replace(data, weights=copies.astype(float)), data.take(np.repeat(np.arange(len(data)), copies))
    np.testing.assert_allclose(*(matrix(replay(fitted(own, step)[1], data)) for own in (weighted, copied)), atol=1e-9)


@pytest.mark.parametrize(
    ("measure", "peer"),
    [("presence", CountVectorizer(binary=True)), ("counts", CountVectorizer()), ("tf-idf", TfidfVectorizer())],
)
def test_words_match_scikit_learn(measure, peer, monkeypatch):
    monkeypatch.setattr(tokens, "_BYTES_AT_ONCE", 300)
    data = mixed_table(0)
    words, (training, test) = on_test_rows(f"words:measure={measure}", data).words, halves(data)
    expected = peer.fit(cells(training, "note")).transform(cells(test, "note"))
    assert [word.name for word in words.attributes] == peer.get_feature_names_out().tolist()
    np.testing.assert_allclose(words.counts.toarray(), expected.toarray())
    assert words.counts.has_canonical_format and all(word.is_word for word in words.attributes)


def test_words_of_any_script_and_texts_without_any():
    data = with_texts(table(y=list("abab")), note=["“Café”,CAFÉ\u00a0y—naïve", "猫犬 हिन्दी", None, "?!"])
    words = after(data, "words:measure=counts").words
    assert [word.name for word in words.attributes] == ["café", "naïve", "y (word)", "हिन्दी", "犬", "猫"]
    assert words.counts.toarray().tolist() == [[2, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1], [0] * 6, [0] * 6]
    assert after(with_texts(table(y=["a"]), note=[None]), "words:measure=tf-idf").words is None


def test_words_take_every_text_attribute_and_keep_the_commonest():
    data = after(with_texts(table(y=list("ab")), title=["b a", "b c"], body=["b", "z"]), "words:most_words=2")
    assert names(data) == ["y"]
    assert [word.name for word in data.input_attributes] == ["title: a", "title: b", "body: b", "body: z"]
    assert len(after(data, "remove:attributes=title: a").input_attributes) == 3


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("normalize:attributes=y", "cannot change the class"),
        ("normalize:attributes=c", "needs a numeric attribute"),
        ("discretize:method=mdl", "need a nominal class"),
        ("balance", "Only a nominal class"),
        ("pca", "values differ"),
        ("words", "no text input"),
    ],
)
def test_refusals_name_the_cause(step, words):
    with pytest.raises(InputError, match=words):
        after(table(x=[1, 1], c=list("ab"), y=[1, 2]), step)
