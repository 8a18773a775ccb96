"""The rows that a learner can use."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import NamedTuple

import numpy as np

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError, Remedy
from workbench.engine.learners import zeror
from workbench.engine.learners.learner import Model
from workbench.engine.learners.library.encoding import Encoding, Matrix
from workbench.engine.learners.library.outcome import Outcome

Fit = Callable[[Dataset, Settings, Context], Model]
_MOST_WEIGHTS = 50_000_000


class Examples(NamedTuple):
    """What scikit-learn's `fit` takes."""

    matrix: Matrix
    targets: np.ndarray
    weights: np.ndarray

    def take(self, rows: np.ndarray) -> "Examples":
        return Examples(*(part[rows] for part in self))

    @classmethod
    def of(cls, training: Dataset, encoding: Encoding, outcome: Outcome, context: Context) -> "Examples":
        return cls(encoding.whole_matrix(training, context), outcome.targets(training), training.weights)

    @property
    def uneven_weights(self) -> np.ndarray | None:
        """None if all are 1, since any weights at all cost scikit-learn copies and slower methods."""
        return None if (self.weights == 1).all() else self.weights


def check_size(weights: int) -> None:
    if weights > _MOST_WEIGHTS:
        raise InputError(
            f"This model would need {weights:,} weights, and the limit is {_MOST_WEIGHTS:,}. Leave out attributes "
            "with very many values, predict fewer classes, or choose another learner.",
            Remedy("Use a random forest", learner="random-forest"),
        )


def usable_rows(data: Dataset) -> np.ndarray:
    return np.flatnonzero(data.labelled & (data.weights > 0))


def usable_part(data: Dataset) -> Dataset:
    """The rows that have a class and a weight."""
    rows = usable_rows(data)
    return data if len(rows) == len(data) else data.take(rows)


def on_usable_rows(fit: Fit) -> Fit:
    """Give `fit` only rows with a class and a weight. Where they leave nothing to learn, as in a fold, use ZeroR."""

    @wraps(fit)
    def fit_or_guess(data: Dataset, settings: Settings, context: Context) -> Model:
        training = usable_part(data)
        if 0 < training.weights.sum() < len(training):
            # Weights that are shares of a whole would count as too little to learn anything from.
            training = replace(training, weights=training.weights / training.weights.mean())
        outcome = Outcome.of(training)
        varies = outcome.scale > 0 if outcome.is_numeric else len(outcome.classes) > 1
        has_inputs = training.words is not None and len(training.words.attributes) > 0
        has_inputs = has_inputs or not all(training.missing(index).all() for index in training.inputs)
        return (fit if varies and has_inputs else zeror.fit)(training, settings, context)

    return fit_or_guess
