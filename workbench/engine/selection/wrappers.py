"""Judging attributes by what a learner makes of them, on rows that it did not learn from."""

from dataclasses import replace

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset, Words
from workbench.engine.evaluation.folds import Fold, Order, Units
from workbench.engine.evaluation.predictions import most_probable
from workbench.engine.filters.select import keeping
from workbench.engine.learners import LEARNERS
from workbench.engine.learners.learner import Model
from workbench.engine.learners.tree_model import TreeModel

_FORWARD_FOLDS = 5
# Each attribute is shuffled up to this many times, until so many rows have been predicted.
_MOST_SHUFFLES, _ENOUGH_ROWS = 10, 1000


def inner_folds(data: Dataset, count: int, seed: int) -> list[Fold]:
    """There are none if all the rows are copies of one."""
    units = Units.with_copies_together(data, "")
    return units.cross_validation(min(count, len(units)), Order.STRATIFIED, seed) if len(units) > 1 else []


def fit(learner: Spec, data: Dataset, context: Context) -> Model:
    return LEARNERS[learner.name].fit(data, LEARNERS.settings(learner), context)


def importances(model: Model, test: Dataset, context: Context) -> np.ndarray:
    """How much the model's error rises when each input in turn is shuffled among the test rows, which have classes."""
    rng, count = np.random.default_rng(context.seed), len(test.input_attributes)
    shuffles = min(_MOST_SHUFFLES, -(-_ENOUGH_ROWS // len(test)))
    order = np.concatenate([turn * len(test) + rng.permutation(len(test)) for turn in range(shuffles)])
    test, alone = test.take(np.tile(np.arange(len(test)), shuffles)), context.with_threads(1)

    def error(table: Dataset) -> float:
        return _error(test, _losses(model, table, alone))

    used = np.arange(count)
    if isinstance(model, TreeModel):
        used = np.unique(model.tree.nodes.attribute[model.tree.nodes.child_count > 0])
    rises, usual = np.zeros(count), error(test)
    rises[used] = context.map(lambda place: error(_shuffled(test, place, order)) - usual, used.tolist())
    return rises


def forward(data: Dataset, learner: Spec, candidates: list[int], context: Context) -> list[int]:
    """Add the input that most lowers the cross-validated error, until none does. Every row must have a class."""
    folds = [(fold.training_rows, fold.test_rows) for fold in inner_folds(data, _FORWARD_FOLDS, context.seed)]
    if not folds:
        return []
    table, alone = keeping(data, candidates).apply(data), context.with_threads(1)
    in_table = {place: own for own, place in enumerate(sorted(candidates))}

    def error(places: list[int]) -> float:
        narrow, losses = keeping(table, [in_table[place] for place in places]).apply(table), np.zeros(len(table))
        for training, test in folds:
            context.check()
            model = fit(learner if places else Spec("zeror"), narrow.take(training), alone)
            losses[test] = _losses(model, narrow.take(test), alone)
        return _error(table, losses)

    chosen: list[int] = []
    least = error(chosen)
    while left := [place for place in candidates if place not in chosen]:
        errors = context.map(lambda place: error([*chosen, place]), left)
        if not min(errors) < least * (1 - 1e-9):
            break
        least = min(errors)
        chosen.append(left[errors.index(least)])
    return chosen


def _losses(model: Model, test: Dataset, context: Context) -> np.ndarray:
    answers = model.predict(test, context)
    return most_probable(answers) != test.labels if test.target.is_nominal else (answers[:, 0] - test.labels) ** 2


def _error(test: Dataset, losses: np.ndarray) -> float:
    """The share of wrong rows, or the RMSE."""
    mean = float(np.average(losses, weights=test.weights))
    return mean if test.target.is_nominal else mean**0.5


def _shuffled(data: Dataset, place: int, order: np.ndarray) -> Dataset:
    if data.words and place >= len(data.inputs):
        counts, word = data.words.counts.tocsc(), place - len(data.inputs)
        cells = slice(*counts.indptr[word : word + 2])
        counts.indices[cells] = np.argsort(order)[counts.indices[cells]]
        return replace(data, words=Words(data.words.attributes, counts.tocsr()))
    index = data.inputs[place]
    return data.with_column(index, data.attributes[index], data.columns[index][order])
