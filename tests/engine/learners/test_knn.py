"""k-nearest neighbours."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics.pairwise import cosine_distances
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler

from tests.engine.learners.training import fitted, with_random_words
from tests.tables import random_table, table
from workbench.engine.context import Context
from workbench.engine.errors import Stopped
from workbench.engine.learners import LEARNERS
from workbench.engine.learners.neighbours.memory import Memory


def differences(training, test):
    """By attribute, test row and training row."""
    for index in training.inputs:
        known, new = training.numbers(index)[None], test.numbers(index)[:, None]
        if training.attributes[index].is_nominal:
            yield 1.0 * (known != new)
        else:
            known, new = ((each - np.nanmin(known)) / (np.nanmax(known) - np.nanmin(known)) for each in (known, new))
            either = np.fmax(known, new)
            one_missing = np.nan_to_num(np.maximum(either, 1 - either), nan=1)
            yield np.where(np.isnan(known - new), one_missing, np.abs(known - new))
    if training.words:
        weighing = TfidfTransformer().fit(training.words.counts)
        yield cosine_distances(*(weighing.transform(data.words.counts) for data in (test, training)))


def plain_knn(training, test, k, distance, weighting):
    power = 2 if distance == "euclidean" else 1
    sums = np.mean([difference**power for difference in differences(training, test)], axis=0)
    voting, distances = sums <= np.sort(sums, axis=1)[:, [k - 1]] * (1 + 1e-11) + 1e-15, sums ** (1 / power)
    says = {"equal": 1, "inverse": 1 / (distances + 0.001), "similarity": np.maximum(1 - distances, 0)}[weighting]
    votes = (voting * says * training.weights) @ np.eye(3)[training.labels] + 1 / len(training)
    return votes / votes.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("seed", range(24))
def test_the_search_agrees_with_comparing_every_pair(seed):
    numeric, nominal = ((3, 2), (0, 3), (2, 0), (1, 1))[seed % 4]
    data = random_table(seed, 1100, numeric, nominal, missing=(0, 0.15, 0.6)[seed % 3], weighted=seed % 5 == 0)
    data = with_random_words(data, words=40) if seed >= 20 else data
    training, test = data.take(np.arange(1000)), data.take(np.arange(1000, 1100))
    k, distance = (1, 2, 5, 30, 200)[seed % 5], ("euclidean", "manhattan")[seed // 4 % 2]
    weighting = ("equal", "inverse", "similarity")[seed // 2 % 3]
    model = fitted(f"knn:k={k},distance={distance},weighting={weighting}", training)
    assert model.predict(test) == pytest.approx(plain_knn(training, test, k, distance, weighting))


def test_it_predicts_numbers_as_scikit_learn_does():
    cells = np.random.default_rng(0).normal(size=(600, 4)) * [1, 100, 0.01, 5]
    data = table(**{name: column.tolist() for name, column in zip("abcy", cells.T, strict=True)})
    scaled = MinMaxScaler().fit(cells[:500, :3]).transform(cells[:, :3])
    expected = KNeighborsRegressor(7).fit(scaled[:500], cells[:500, 3]).predict(scaled[500:])
    model = fitted("IBk:k=7", data.take(np.arange(500)))
    assert model.predict(data.take(np.arange(500, 600)))[:, 0] == pytest.approx(expected)


def test_all_rows_tied_with_the_last_neighbour_vote_and_are_listed():
    data = table(x=[0.1, 0.5, 0.5, 0.9, 0.3], label=["a", "b", "b", "a", None])
    model, row = fitted("knn", data), data.take(np.array([4]))
    assert model.predict(row)[0] == pytest.approx(np.array([1.25, 2.25]) / 3.5)
    found = model.neighbours(row, Context())
    assert sorted(found.positions) == [0, 1, 2]
    assert found.distances == pytest.approx([0.25] * 3) and found.shares == pytest.approx([1 / 3] * 3)


def test_more_neighbours_than_rows_means_all_rows():
    data = table(x=[1, 2, 3], y=[10, 20, 60])
    assert fitted("knn:k=50", data).predict(data).tolist() == [[30]] * 3


def test_trying_every_k_from_the_largest_takes_one_search_and_gives_the_same_answers(monkeypatch):
    data = random_table(0, 700, numeric=1, nominal=3, missing=0.1)
    training, test, context = data.take(np.arange(600)), data.take(np.arange(600, 700)), Context()
    specs = [f"knn:k={k}" for k in LEARNERS["knn"].parameter("k").tried[::-1]]
    apart, searches, nearest = [fitted(spec, training).predict(test) for spec in specs], [], Memory.nearest
    monkeypatch.setattr(Memory, "nearest", lambda *given: (searches.append(given), nearest(*given))[1])
    together = [fitted(spec, training, context).predict(test, context) for spec in specs]
    assert len(searches) == 1 and np.allclose(apart, together)


@pytest.mark.parametrize("name", ["knn", "naive-bayes", "bayes-net", "ripper", "logistic", "svm", "gradient-boosting"])
def test_stop_is_heeded_in_training_and_in_predicting(name):
    data, context = random_table(0, 300), Context()
    model = fitted(name, data)
    context.stop()
    for job in (lambda: fitted(name, replace(data), context), lambda: model.predict(data, context)):
        with pytest.raises(Stopped):
            job()
