"""OneR and RIPPER."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from tests.engine.learners.training import as_columns, fitted, with_random_words
from tests.tables import random_table, table
from workbench.engine.samples import load_sample


def deciding_rules(rules, data):
    holds = [
        np.all([np.ones(len(data), bool), *(c.holds(data.input_values(c.index)) for c in rule.conditions)], axis=0)
        for rule in rules
    ]
    assert np.any(holds, axis=0).all()
    return np.argmax(holds, axis=0)


def plain_oner(data, index, least):
    """The rows that an attribute's rule gets right, and its cuts."""
    values, classes = data.input_values(index), len(data.target.values)

    def counts(rows):
        return np.bincount(data.labels[rows], data.weights[rows], classes)

    distinct = np.unique(values[~np.isnan(values)])
    intervals, missing = [], counts(np.isnan(values)).max()
    if data.input_attributes[index].is_nominal:
        return missing + sum(counts(values == value).max() for value in distinct), []
    for before, value in pairwise([np.nan, *distinct]):
        own = counts(values == value)
        if intervals and (intervals[-1][1].max() < least or intervals[-1][1].argmax() == own.argmax()):
            intervals[-1][1] += own
        else:
            intervals.append([(before + value) / 2, own])
    cuts = [upper[0] for lower, upper in pairwise(intervals) if lower[1].argmax() != upper[1].argmax()]
    return missing + sum(own.max() for _, own in intervals), cuts


def test_oner_on_play_tennis_takes_the_outlook_and_gets_10_of_14():
    model = fitted("oner", load_sample("play-tennis"))
    assert model.attribute.name.lower() == "outlook" and model.candidates_correct.tolist() == [10, 9, 10, 9]
    assert "10 of 14 training rows right" in model.text()
    assert [rule.outcome.lower() for rule in model.rules()[:3]] == ["no", "yes", "yes"]


@pytest.mark.parametrize("seed", range(12))
def test_oner_agrees_with_its_definition(seed):
    least = 1 + seed % 6
    data = with_random_words(random_table(seed, missing=0.1 * (seed % 3), weighted=seed % 2)).take(np.arange(20, 200))
    model = fitted(f"oner:min_bucket={least}", data)
    right, cuts = zip(*(plain_oner(data, index, least) for index in range(len(data.input_attributes))), strict=True)
    assert model.candidates_correct == pytest.approx(right)
    assert model.cuts == pytest.approx(cuts[model.index]) and model.correct.sum() == pytest.approx(max(right))


def test_in_oner_a_value_equal_to_a_cut_goes_up_and_missing_is_a_value():
    data = table(x=[1] * 6 + [3] * 6 + [None] * 2, label=["low"] * 6 + ["high"] * 6 + ["gap"] * 2)
    new = table(x=[1.999, 2, None], label=["low", "high", "gap"])
    assert fitted("oner", data).predict(new).tolist() == np.eye(3).tolist()


@pytest.mark.parametrize("spec", ["oner", "ripper", "ripper:pruned=false"])
@pytest.mark.parametrize("seed", range(5))
def test_the_rules_shown_are_those_that_predict_with_their_true_coverage(spec, seed):
    data = with_random_words(random_table(seed, 300, missing=0.1, weighted=seed % 2))
    model = fitted(spec, data)
    rules = model.rules()
    deciding = deciding_rules(rules, data)
    said = np.array([rule.class_index for rule in rules])[deciding]
    assert len(rules) > 1 and (model.predict(data).argmax(axis=1) == said).all()
    assert [rule.covered for rule in rules] == pytest.approx(np.bincount(deciding, data.weights, len(rules)))
    right = data.weights * (said == data.labels)
    assert [rule.correct for rule in rules] == pytest.approx(np.bincount(deciding, right, len(rules)))


def planted(noise):
    rng = np.random.default_rng(0)
    x, y, colour = rng.integers(10, size=2000), rng.integers(10, size=2000), rng.choice(["red", "blue", "grey"], 2000)
    rare = (((x > 6) & (colour == "red")) | ((y > 3) & (y < 6) & (x < 5))) ^ (rng.random(2000) < noise)
    labels = np.where(rare, "rare", "usual").tolist()
    return table(x=x.tolist(), y=y.tolist(), colour=colour.tolist(), other=rng.random(2000).tolist(), label=labels)


@pytest.mark.parametrize("noise", [0, 0.05])
def test_ripper_finds_planted_rules(noise):
    *rules, default = fitted("ripper", planted(noise)).rules()
    assert {frozenset(condition.text() for condition in rule.conditions) for rule in rules} == {
        frozenset({"x is above 6.5", "colour is red"}),
        frozenset({"y is above 3.5 and at most 5.5", "x is at most 4.5"}),
    }
    assert {rule.outcome for rule in rules} == {"rare"} and (default.conditions, default.outcome) == ((), "usual")


def test_ripper_finds_next_to_nothing_in_noise_unless_it_may_not_prune():
    data = planted(noise=0).take(np.arange(500))
    data = data.with_column(data.class_index, data.target, np.random.default_rng(0).permutation(data.labels))
    assert len(fitted("ripper", data).rules()) <= 3 and len(fitted("ripper:pruned=false", data).rules()) > 20


def test_a_missing_value_meets_no_condition_of_ripper():
    data = table(x=[1] * 10 + [5] * 20, label=["rare"] * 10 + ["usual"] * 20)
    new = table(x=[1, None], label=["rare", "usual"])
    assert fitted("ripper", data).predict(new).argmax(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize("spec", ["oner", "ripper"])
def test_words_count_as_the_same_numbers_in_columns_do(spec):
    data = with_random_words(random_table(1, 400, numeric=0, nominal=1), strength=3)
    on_words, on_columns = fitted(spec, data), fitted(spec, as_columns(data))
    assert "word" in on_words.text() and on_words.size() == on_columns.size()
    assert np.array_equal(on_words.predict(data), on_columns.predict(as_columns(data)))


@pytest.mark.parametrize("spec", ["oner", "ripper", "naive-bayes"])
def test_a_fold_on_the_shared_sort_learns_what_a_table_of_its_own_would(spec):
    fold = random_table(2, 400, missing=0.1).take(np.arange(0, 400, 2))
    alone = replace(fold, columns=tuple(fold.columns[i] for i in range(len(fold.attributes))))
    assert fitted(spec, fold).text() == fitted(spec, alone).text()
