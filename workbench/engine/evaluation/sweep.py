"""Training and test error as one parameter changes."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.catalogue import Spec, Value
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.folds import Fold, WholeTable
from workbench.engine.evaluation.methods import ThreeWaySplit
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.evaluation.predictions import losses, most_probable
from workbench.engine.filters.steps import replay
from workbench.engine.learners import LEARNERS
from workbench.engine.learners.learner import Model


@dataclass(frozen=True, eq=False)
class SweepPoint:
    value: Value
    learner: Spec
    # Built on all the rows, and its error on them. Errors are shares of wrong rows, or the RMSE of a number.
    model: Model
    training_error: float
    test_error: float


def sweep(experiment: Experiment, name: str, values: Sequence[Value], context: Context) -> list[SweepPoint]:
    """Try values of a parameter (its usual ones if none are given) on the same folds.

    Each fold's steps are fitted once, and learners reuse what they can, such as one grown tree for every confidence.
    The errors are those of the most probable class, whatever threshold or costs the experiment has.
    """
    learner, context = LEARNERS[experiment.learner.name], replace(context, seed=experiment.seed)
    values = values or learner.parameter(name).usual_values
    if not values:
        raise InputError(f"Say which values of {name} to try.")
    if isinstance(experiment.test, ThreeWaySplit):
        # Settings are never tried on the hidden rows.
        experiment = replace(experiment, test=replace(experiment.test, final=False))
    specs = [learner.varied(experiment.learner, name, value) for value in values]
    data, _, test_data, folds = experiment.divide(context)
    prepared, final_transforms = experiment.prepare(data, context, in_fold=False)
    learner.check(prepared)
    models = [learner.fit(prepared, LEARNERS.settings(spec), context) for spec in specs]
    training = [_loss(model, prepared, context) for model in models]
    fold_context, finished = context.with_threads(context.threads // len(folds)), itertools.count(1)

    def test_fold(fold: Fold) -> list[tuple[float, float]]:
        if isinstance(fold, WholeTable):
            test = Pipeline(final_transforms, prepared.attributes, models[0], ()).prepare(test_data)
            return [_loss(model, test, fold_context) for model in models]
        rows, transforms = experiment.prepare(data.take(fold.training_rows), fold_context)
        test = replay(transforms, test_data.take(fold.test_rows))
        lost = [_loss(learner.fit(rows, LEARNERS.settings(s), fold_context), test, fold_context) for s in specs]
        context.progress(next(finished) / len(folds), f"Trying values of {name}")
        return lost

    tested = np.sum(context.map(test_fold, folds), axis=0)

    def error(loss: float, count: float) -> float:
        return float(loss / count) ** (1 if prepared.target.is_nominal else 0.5) if count else np.nan

    points = zip(values, specs, models, training, tested, strict=True)
    return [SweepPoint(value, spec, model, error(*own), error(*other)) for value, spec, model, own, other in points]


def _loss(model: Model, data: Dataset, context: Context) -> tuple[float, float]:
    """The wrong rows, or the squared errors, and the count of the rows that have a class."""
    context.check()
    known, is_number = data.labelled, not data.target.is_nominal
    if not known.any():
        return 0.0, 0.0
    said, actual, weights = model.predict(data, context)[known], data.labels[known], data.weights[known]
    lost = losses(actual, said[:, 0] if is_number else most_probable(said), is_number)
    return float((weights * lost).sum()), float(weights.sum())
