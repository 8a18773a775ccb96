import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from tests.engine.trees.plain_c45 import PlainC45
from tests.tables import random_table, table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset, Words
from workbench.engine.errors import Stopped
from workbench.engine.learners import LEARNERS
from workbench.engine.trees.explaining import _offers
from workbench.engine.trees.sorted_table import Reading
from workbench.engine.trees.table import training_table
from workbench.engine.trees.text import tree_text


def fit(data, context=None, **settings):
    return LEARNERS["j48"].fit(data, LEARNERS["j48"].defaults | settings, context or Context())


def text(data, **settings):
    return tree_text(fit(data, **settings).tree)


def assert_plain(data, **settings):
    tree, plain = fit(data, **settings).tree, PlainC45(data, **settings).root.flat()
    assert tree.nodes.child_count.tolist() == [len(node.children) for node in plain]
    assert np.allclose(tree.nodes.counts, [node.counts for node in plain])
    for index, node in enumerate(plain):
        if node.children:
            assert (tree.nodes.attribute[index], tree.nodes.threshold[index]) == (node.attribute, node.threshold or 0)


def test_play_tennis_gives_the_textbook_tree():
    assert text(engine.load_sample("play-tennis")).splitlines() == [
        "outlook = sunny",
        "|   humidity = high: no (3.0)",
        "|   humidity = normal: yes (2.0)",
        "outlook = overcast: yes (4.0)",
        "outlook = rain",
        "|   wind = weak: yes (3.0)",
        "|   wind = strong: no (2.0)",
    ]


@pytest.mark.parametrize("seed", range(24))
def test_kernels_agree_with_the_plain_statement(seed):
    data = random_table(seed, rows=150, classes=2 + seed % 3, missing=(0, 0.1, 0.4)[seed % 3], weighted=seed % 4 == 3)
    settings = {"min_leaf": 1 + seed % 3, "confidence": (0.25, 0.5)[seed % 2], "subtree_raising": seed % 5 > 0}
    assert_plain(data, **settings)


@pytest.mark.parametrize("seed", range(12))
def test_counted_attributes_agree_with_the_plain_statement(seed):
    """Few values, in tables long enough that children are handed their parent's tally."""
    rng, rows = np.random.default_rng(seed), 500
    levels = np.minimum(rng.geometric(0.75, (5, rows)), 2 + seed % 3) * 0.37
    labels = np.digitize(levels.sum(axis=0) + rng.normal(scale=0.3, size=rows), [2.2, 2.6][: 1 + seed % 2])
    cells = np.where(rng.random(levels.shape) < (0, 0, 0.35)[seed % 3], None, levels).tolist()
    columns = {f"x{i}": column for i, column in enumerate(cells)}
    columns["x0"] = [cell and f"v{cell}" for cell in cells[0]]
    weights = rng.integers(1, 9, rows) if seed % 4 == 3 else None
    assert_plain(table(weights, **columns, label=[f"k{label}" for label in labels]), confidence=0.5)


def test_heavy_rows_must_also_be_enough_rows_for_a_cut():
    heavy = {"weights": [5] * 5, "kind": list("aabbb")}
    assert text(table(**{"x": [0, 0, 1, 1, None]} | heavy)).startswith("x <= 0")
    assert text(table(**{"x": [0, 0, 1, None, None]} | heavy)).startswith(": b")


@pytest.mark.parametrize("seed", range(6))
def test_no_test_is_overlooked_among_many_small_fractions(seed):
    """The explanation of a node weighs every cut of every attribute, and takes none of growing's short cuts."""
    data = random_table(seed, rows=2500, numeric=4, nominal=4, classes=2 + seed % 3, missing=0.55)
    model, context = fit(data), Context()
    tree, table = model.grown, training_table(data, context, Reading())
    for node in np.flatnonzero((tree.totals >= 4) & (tree.errors > 1e-6))[:: 1 + len(tree) // 200]:
        winners = [offer.attribute for offer in _offers(tree, model.growth, data, table, node, 1)[0] if offer.chosen]
        assert winners == ([] if tree.is_leaf[node] else [tree.tested(node)])


@pytest.mark.parametrize("missing", [0, 0.1, 0.5])
def test_threads_do_not_change_the_tree(missing):
    data = random_table(1, rows=70_000, missing=missing)
    assert text(data, context=Context(threads=1)) == text(data, context=Context(threads=4))


@pytest.mark.parametrize("seed", range(6))
def test_a_fold_on_shared_lists_learns_nothing_from_other_rows(seed):
    data = random_table(seed, missing=0.1 * (seed % 2))
    taken = data.take(np.random.default_rng(seed).choice(len(data), 140, replace=seed > 2))
    alone = replace(Dataset.of("alone", taken.attributes, list(taken.columns)), class_index=data.class_index)
    assert taken.origin()[0] is data
    assert text(taken, pruned=False) == text(alone, pruned=False)


@pytest.mark.parametrize("missing", [0, 0.2])
def test_sparse_words_grow_the_same_tree_as_dense_columns(missing):
    data, rng = random_table(3, rows=400, missing=missing), np.random.default_rng(3)
    counts = rng.poisson(0.1 + 0.6 * (data.labels[:, None] == np.arange(8) % 3)).astype(float)
    names = tuple(replace(data.attributes[0], name=f"w{i}") for i in range(8))
    dense = replace(data, attributes=data.attributes + names, columns=(*data.columns, *counts.T))
    words = replace(data, words=Words(names, sparse.csr_array(counts)))
    assert "w" in text(words)
    assert text(words) == text(dense)
    assert np.allclose(fit(words).predict(words), fit(dense).predict(dense))


def test_tiny_units_are_split_and_printed_with_significant_digits():
    data = table(size=[i * 1.234567e-9 for i in range(20)], kind=["small"] * 10 + ["large"] * 10)
    assert text(data) == "size <= 1.11111e-08: small (10.0)\nsize > 1.11111e-08: large (10.0)"


def test_values_closer_than_the_gap_are_not_cut():
    data = table(x=[0, 0, 1, 1, 1.000001, 1.000001, 2, 2], kind=list("aaaabbbb"))
    assert "x <= 1:" not in text(data, pruned=False)
    assert text(table(x=[0, 0, 1, 1, 1.0001, 1.0001, 2, 2], kind=list("aaaabbbb"))).startswith("x <= 1: a (4.0)")


def test_large_values_that_differ_only_in_their_last_digits_are_sorted():
    offsets = np.random.default_rng(0).permutation(2000)
    data = table(stamp=(1e15 + offsets).tolist(), late=["yes" if offset >= 700 else "no" for offset in offsets])
    assert text(data).splitlines()[0] == "stamp <= 1000000000000699: no (700.0)"


def test_a_missing_value_takes_every_branch():
    data = table(x=[1, 1, 1, 5, 5, 5, 5, 5, 5], kind=list("aaabbbbbb"))
    assert np.allclose(fit(data).predict(table(x=[None, 0], kind=["a", "b"])), [[1 / 3, 2 / 3], [1, 0]])


def test_laplace_adds_one_to_each_class():
    data = table(x=[1, 1, 1, 5, 5, 5, 5, 5, 5], kind=list("aaabbbbbb"))
    assert np.allclose(fit(data, laplace=True).predict(data)[[0, -1]], [[4 / 5, 1 / 5], [1 / 8, 7 / 8]])


def test_binary_splits_single_out_one_value():
    assert text(engine.load_sample("play-tennis"), binary_splits=True).splitlines() == [
        "outlook = overcast: yes (4.0)",
        "outlook != overcast",
        "|   humidity = high: no (5.0/1.0)",
        "|   humidity != high: yes (5.0/1.0)",
    ]


@pytest.mark.parametrize("limit", [1, 3])
def test_depth_limit(credit, limit):
    assert fit(credit, max_depth=limit, pruned=False).grown.depths.max() == limit


def test_rows_without_a_class_lend_their_values_to_thresholds():
    assert text(table(x=[1, 1, 2, 9, 9], kind=["a", "a", None, "b", "b"])).startswith("x <= 2: a (2.0)")


def test_a_very_deep_tree_needs_no_recursion():
    rows = np.arange(45_000)
    data = table(x=rows.tolist(), kind=["ab"[block % 2] for block in rows // 30])
    model = fit(data)
    assert model.tree.depths.max() > 1200
    assert (model.predict(data).argmax(axis=1) == data.labels).all()
    assert len(tree_text(model.tree).splitlines()) == len(model.tree) - 1


def test_many_branches_do_not_each_hold_the_rows_that_lack_a_value():
    """10,000 copies of 40,000 rows would take 6 GB."""
    rows = np.arange(80_000)
    towns = [f"t{row % 10_000}" if row < 40_000 else None for row in rows]
    data = table(town=towns, kind=["ab"[row % 2] for row in rows])
    tracemalloc.start()
    try:
        leaves, peak = fit(data, max_depth=1).tree.leaf_count, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert leaves == 10_000
    assert peak < 100e6


def test_a_stopped_fit_gives_no_tree(credit):
    context = Context()
    context.stop()
    with pytest.raises(Stopped):
        fit(credit, context)
