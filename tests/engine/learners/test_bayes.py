"""Naive Bayes and the Bayesian network."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.special import softmax
from scipy.stats import norm
from sklearn.metrics import mutual_info_score
from sklearn.naive_bayes import CategoricalNB, MultinomialNB

from tests.engine.learners.training import fitted, with_random_words
from tests.tables import random_table, table
from workbench.charts.figures import chart_bytes
from workbench.charts.likelihoods import curves_chart
from workbench.engine.data.attribute import Kind
from workbench.engine.learners.bayes.network import NO_PARENT
from workbench.engine.learners.bayes.structure import MOST_LINKED
from workbench.engine.learners.kernels.bayes import add_normal_evidence
from workbench.engine.samples import load_sample


def prior(data):
    return (data.class_counts() + 1) / (data.class_counts() + 1).sum()


def test_naive_bayes_on_the_first_day_of_play_tennis():
    data = load_sample("play-tennis")
    # Sunny, hot, humid and calm.
    no, yes = 6 / 16 * 4 / 8 * 3 / 8 * 5 / 7 * 3 / 7, 10 / 16 * 3 / 12 * 3 / 12 * 4 / 11 * 7 / 11
    assert fitted("naive-bayes", data).predict(data)[0] == pytest.approx([no / (no + yes), yes / (no + yes)])


def test_tables_and_words_multiply_as_in_scikit_learn():
    data = with_random_words(random_table(1, numeric=0, nominal=3, weighted=True))
    codes, counts = data.input_matrix().T.astype(int), data.words.counts
    tables = CategoricalNB(class_prior=prior(data)).fit(codes, data.labels, data.weights)
    words = MultinomialNB(fit_prior=False).fit(counts, data.labels, data.weights)
    expected = softmax(tables.predict_joint_log_proba(codes) + words.predict_joint_log_proba(counts), axis=1)
    model = fitted("naive-bayes", data)
    assert model.predict(data) == pytest.approx(expected)
    assert [sorted(best % 3) for best in model.words.telling_words(3)] == [[0] * 3, [1] * 3, [2] * 3]


@pytest.mark.parametrize("seed", range(6))
def test_numbers_follow_rounded_normal_curves_and_missing_ones_are_skipped(seed):
    data = random_table(seed, 900, nominal=0, missing=0.1, weighted=seed % 2)
    scores = np.tile(np.log(prior(data)), (len(data), 1))
    for values in data.input_matrix():
        known = ~np.isnan(values)
        gaps = np.diff(np.unique(values[known]))
        step = gaps.cumsum()[-1] / len(gaps)
        rounded = np.rint(values / step) * step
        for label in range(3):
            own = known & (data.labels == label)
            mean = np.average(rounded[own], weights=data.weights[own])
            curve = norm(mean, max(np.average((rounded[own] - mean) ** 2, weights=data.weights[own]) ** 0.5, step / 6))
            scores[known, label] += np.log(curve.cdf(rounded[known] + step / 2) - curve.cdf(rounded[known] - step / 2))
    assert fitted("naive-bayes", data).predict(data) == pytest.approx(softmax(scores, axis=1), abs=1e-8)


def test_large_numbers_with_a_small_spread_keep_their_deviation():
    data = table(x=[1.7e9 + second for second in (0, 2, 1, 3)], label=["a", "a", "b", "b"])
    assert fitted("naive-bayes", data).estimates[0].deviations.tolist() == [1, 1]


def test_the_last_day_of_the_calendar_can_be_written_and_drawn():
    data = table(ends=[1.7e9, 1.7e9, 253402214400, 1.7e9 - 9e10 / 2], label=["a", "a", "b", "a"])
    model = fitted("naive-bayes", data.with_column(0, replace(data.attributes[0], kind=Kind.DATE), data.columns[0]))
    assert "9999-12-31" in model.text()
    assert b"1970-01-01" in chart_bytes(curves_chart(model.classes, model.estimates[0]), "svg")


def links(model):
    return {frozenset((n.index, model.nodes[n.parent].index)) for n in model.nodes if n.parent != NO_PARENT}


def chain(rows=1500):
    """a → b → c within each class, and d on its own."""
    rng = np.random.default_rng(0)
    label = rng.integers(2, size=rows)
    a = rng.random(rows) < 0.3 + 0.4 * label
    b = a ^ label ^ (rng.random(rows) < 0.1)
    c, d = b ^ (rng.random(rows) < 0.2), rng.random(rows) < 0.4 + 0.2 * label
    columns = {"a": a, "b": b, "c": c, "d": d, "label": label}
    return table(**{name: [str(int(cell)) for cell in cells] for name, cells in columns.items()})


def test_the_network_links_what_depends_and_so_beats_naive_bayes():
    data = chain()
    network, naive = fitted("bayes-net", data), fitted("naive-bayes", data)
    assert links(network) == {frozenset((0, 1)), frozenset((1, 2))}
    assert "b (2 values) depends on label and a" in network.text()
    right = [(model.predict(data).argmax(axis=1) == data.labels).mean() for model in (network, naive)]
    assert right[0] > 0.88 > 0.8 > right[1]


@pytest.mark.parametrize("seed", range(4))
def test_with_all_links_it_is_the_tree_of_most_conditional_mutual_information(seed):
    data = random_table(seed, numeric=0, nominal=6)
    information = np.zeros((6, 6))
    for one, other in combinations(range(6), 2):
        for rows in data.labels == np.arange(3)[:, None]:
            information[one, other] += rows.sum() * mutual_info_score(
                data.columns[one][rows], data.columns[other][rows]
            )
    expected = {frozenset(pair) for pair in np.transpose(minimum_spanning_tree(-information).nonzero()).tolist()}
    assert links(fitted("bayes-net:links=all", data)) == expected


def test_the_network_multiplies_its_tables_and_does_without_a_missing_parent():
    data = chain(400)
    a, b, _, _, label = data.columns
    data = data.with_column(2, data.attributes[2], np.full(400, -1, np.int32))
    data = data.with_column(3, data.attributes[3], np.full(400, -1, np.int32))
    model = fitted("bayes-net", data)

    def share(rows, among, added=0.5, imagined=1):
        return ((rows & among).sum() + added) / (among.sum() + imagined)

    both, alone = [], []
    for own in (label == 0, label == 1):
        given_class = share(b == b[0], own)
        linked = share(b == b[0], own & (a == a[0]), 5 * given_class, 5)
        both.append(share(own, label >= 0) * share(a == a[0], own) * linked)
        alone.append(share(own, label >= 0) * given_class)
    assert model.predict(data)[0] == pytest.approx(np.divide(both, sum(both)))
    without_parent = data.with_column(0, data.attributes[0], np.full(400, -1, np.int32))
    assert model.predict(without_parent)[0] == pytest.approx(np.divide(alone, sum(alone)))


def test_the_network_cuts_numbers_into_ranges_and_leaves_out_useless_ones():
    model = fitted("bayes-net", table(x=[*range(30)], noise=[0, 1] * 15, label=["a"] * 10 + ["b"] * 10 + ["c"] * 10))
    assert [node.values for node in model.nodes] == [("≤ 9.5", "9.5 to 19.5", "> 19.5")] and model.unused == ("noise",)


def test_a_wide_table_links_only_so_many_attributes_but_uses_all():
    model = fitted("bayes-net:links=all", random_table(0, 60, numeric=0, nominal=MOST_LINKED + 20))
    assert (len(model.nodes), model.links) == (MOST_LINKED + 20, MOST_LINKED - 1)


@pytest.mark.parametrize("precision", [1e-4, 0.049, 0.051, 2])
def test_a_likelihood_is_the_curves_mean_height_over_a_step(precision):
    values = np.rint(np.linspace(-5, 4.5, 300) / precision) * precision
    scores = np.zeros((len(values), 1))
    add_normal_evidence(values, precision, np.zeros(1), np.ones(1), scores)
    below = norm.cdf(precision / 2 - abs(values)) - norm.cdf(-precision / 2 - abs(values))
    assert scores[:, 0] == pytest.approx(np.log(below / precision), abs=1e-7)
