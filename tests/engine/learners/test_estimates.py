"""What slow learners say before they start."""

import numpy as np
import pytest

from tests.engine.learners.training import with_random_words
from tests.tables import random_table, table
from workbench.engine.learners import LEARNERS
from workbench.engine.learners.table_size import TableSize

SMALL = random_table(0, 1000, numeric=30, missing=0.2)
LARGE = SMALL.take(np.arange(1_000_000) % 1000)
NUMBERS = table(x=[1.0, 2.0], y=[3.0, 5.0]).take(np.arange(1_000_000) % 2)


def learner_of(spec):
    parsed = LEARNERS.parse(spec)
    return LEARNERS[parsed.name], LEARNERS.settings(parsed)


def seconds(spec, data):
    learner, settings = learner_of(spec)
    return learner.estimate_seconds(data, settings, len(data) // 10)


def test_the_size_of_a_table():
    size = TableSize.of(table(x=[1, None, 3, 4], c=["a", "b", "c", None], label=list("pqpq")))
    assert size == (4, 2, 0.25, 2, 4, 2) and size.scores == 1


@pytest.mark.parametrize("name", [learner.name for learner in LEARNERS if learner.estimate_seconds])
def test_any_table_has_an_estimate_and_a_larger_one_takes_longer(name):
    odd = SMALL.take(np.arange(0)), table(label=["p", "q"]), with_random_words(SMALL), NUMBERS
    assert all(0 <= seconds(name, data) < np.inf for data in odd)
    assert 0 < 10 * seconds(name, SMALL) < seconds(name, LARGE) and seconds(name, SMALL) < 5


@pytest.mark.parametrize("spec", ["knn", "svm:kernel=rbf", "bagging:learner=knn", "adaboost:learner=svm:kernel=rbf"])
def test_quadratic_learners_say_so_also_as_members(spec):
    half = LARGE.take(np.arange(len(LARGE) // 2))
    assert seconds(spec, LARGE) == pytest.approx(4 * seconds(spec, half), rel=0.05) and seconds(spec, LARGE) > 60


def test_members_that_will_be_refused_take_no_time():
    assert seconds("bagging:learner=linear", LARGE) == 0


@pytest.mark.parametrize(
    ("spec", "data", "faster"),
    [("svm:kernel=rbf", LARGE, "svm"), ("svm", LARGE, "naive-bayes"), ("bagging", NUMBERS, "linear")],
)
def test_the_faster_choice_is_faster_and_suits_the_class(spec, data, faster):
    learner, settings = learner_of(spec)
    assert learner.faster_choice(data, settings) == faster
