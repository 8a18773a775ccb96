import re
from dataclasses import replace
from itertools import combinations, product
from unittest.mock import Mock

import numpy as np
import pytest
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.tables import random_table, table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.dataset import Words
from workbench.engine.learners import LEARNERS
from workbench.engine.trees import growing
from workbench.engine.trees.growing import grow_tree
from workbench.engine.trees.kernels.training import GAIN, IMPURITY, Growth
from workbench.engine.trees.sorted_table import Reading
from workbench.engine.trees.text import tree_text


def fit(spec, data, context=None):
    spec = LEARNERS.parse(spec)
    return LEARNERS[spec.name].fit(data, LEARNERS.settings(spec), context or Context())


def numbers_table(seed, numeric_class):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(3, 400)).round(3)
    y = x[0] * x[1] + x[2] + rng.normal(size=400)
    labels = (1e6 + y).tolist() if numeric_class else [f"k{c}" for c in np.digitize(y, [-1, 1])]
    return table(rng.uniform(1, 2, 400), a=x[0].tolist(), b=x[1].tolist(), c=x[2].tolist(), y=labels)


def test_carts_first_test_on_tax_cheat_has_the_textbooks_gini():
    data = engine.load_sample("tax-cheat")
    model = fit("cart", data)
    offers = model.explain(data, 0, Context()).offers
    assert [round(offer.impurity_after, 3) for offer in offers] == [0.343, 0.300, 0.300]
    assert [(offer.test, offer.verdict) for offer in offers[1:]] == [
        ("{single, divorced}", "chosen"),
        ("≤ 97.5", "ties, but comes later"),
    ]
    assert tree_text(model.tree).startswith("marital status in {single, divorced}\n")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("spec", "peer"),
    [
        ("cart:pruning=none,min_leaf=1,max_depth=3", DecisionTreeClassifier(max_depth=3)),
        ("id3:max_depth=3", DecisionTreeClassifier(criterion="entropy", max_depth=3)),
    ],
)
def test_classification_matches_scikit_learn(seed, spec, peer):
    data = numbers_table(seed, numeric_class=False)
    peer.fit(data.input_matrix().T, data.labels, sample_weight=data.weights)
    assert np.allclose(fit(spec, data).predict(data), peer.predict_proba(data.input_matrix().T))


@pytest.mark.parametrize("seed", range(3))
def test_pruned_regression_matches_scikit_learn(seed):
    data = numbers_table(seed, numeric_class=True)
    model, x, y = fit("cart:pruning=fixed,complexity=0.01,min_leaf=1", data), data.input_matrix().T, data.labels - 1e6
    peer = DecisionTreeRegressor(ccp_alpha=0.01 * np.cov(y, aweights=data.weights, ddof=0).item())
    assert model.tree.leaf_count > 4
    assert np.allclose(model.predict(data)[:, 0] - 1e6, peer.fit(x, y, sample_weight=data.weights).predict(x))


@pytest.mark.parametrize(("classes", "values"), [(2, 12), (3, 7), (5, 4)])
def test_the_best_subset_is_found(classes, values):
    rng = np.random.default_rng(classes)
    data = table(
        x=[f"v{v}" for v in rng.integers(values, size=300)], y=[f"k{c}" for c in rng.integers(classes, size=300)]
    )

    def gini(inside):
        sides = (np.bincount(data.labels[rows]) for rows in (inside, ~inside))
        return sum(counts.sum() - counts @ counts / counts.sum() for counts in sides)

    subsets = (subset for size in range(1, values) for subset in combinations(range(values), size))
    chosen = fit("cart:pruning=none", data).tree.branch_codes(1)
    assert gini(np.isin(data.columns[0], chosen)) == pytest.approx(
        min(gini(np.isin(data.columns[0], s)) for s in subsets)
    )


def test_cross_validated_pruning_leaves_little_of_a_tree_on_noise():
    rng = np.random.default_rng(0)
    data = table(x=rng.normal(size=500).tolist(), y=[f"k{c}" for c in rng.choice(2, 500, p=[0.7, 0.3])])
    for rows in (data, data.take(np.repeat(np.arange(500), 3))):
        model = fit("cart", rows)
        assert model.tree.leaf_count < model.grown.leaf_count / 10


def test_threads_and_sparse_words_do_not_change_a_cart_tree():
    data, rng = random_table(2, rows=5000, missing=0.05), np.random.default_rng(2)
    counts = rng.poisson(0.1 + 0.3 * (data.labels[:, None] == np.arange(3))).astype(float)
    names = tuple(replace(data.attributes[0], name=f"w{i}") for i in range(3))
    dense = replace(data, attributes=data.attributes + names, columns=(*data.columns, *counts.T))
    words = replace(data, words=Words(names, sparse.csr_array(counts)))
    spec = "cart:pruning=none,min_leaf=20"
    # A word's cut between no use and one is kept as 0.
    expected = re.sub(r"(w\d [<=>]+ 0)\.5", r"\1", fit(spec, dense, Context(threads=1)).text())
    assert fit(spec, words, Context(threads=4)).text() == expected


def test_a_forests_tree_draws_its_attributes_by_the_seed_alone():
    data = random_table(0, rows=5000)

    def grown(seed, threads):
        return grow_tree(data, Context(threads=threads), Growth(GAIN, 20.0, 99, False, 1, seed))

    assert len({grown(seed, 1).nodes.attribute[0] for seed in range(12)}) > 2
    assert tree_text(grown(3, 1)) == tree_text(grown(3, 4))


@pytest.mark.parametrize("seed", range(12))
def test_a_forests_tree_is_the_same_however_its_attributes_are_read(seed, monkeypatch):
    whole = random_table(seed, rows=(400, 3000)[seed % 3 == 0], numeric=6, nominal=3, missing=(0, 0.1, 0.3)[seed % 3])
    data = whole.take(np.random.default_rng(seed).integers(len(whole), size=len(whole)))
    criterion, texts = (GAIN, IMPURITY)[seed % 4 == 3], set()
    for counted, ranked in product({False, criterion == GAIN}, (False, True)):
        monkeypatch.setattr(growing, "_reading", Mock(return_value=Reading(counted=counted, ranked=ranked)))
        texts.add(tree_text(grow_tree(data, Context(), Growth(criterion, 1.0, 99, criterion == GAIN, 2, seed))))
    [text] = texts
    assert text.count("\n") > 50


def test_binary_splits_by_impurity_single_out_the_best_value():
    data = table(x=list("aabbccdd"), y=[1, 1, 2, 2, 9, 9, 3, 3])
    tree = grow_tree(data, Context(), Growth(IMPURITY, 1.0, 1, True))
    assert tree_text(tree) == "x = c: 9 (2.0)\nx != c: 2 (6.0)"
