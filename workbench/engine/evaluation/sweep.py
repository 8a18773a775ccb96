"""Training and test error as one parameter changes."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.catalogue import Spec, Value
from workbench.engine.context import Context
from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.folds import Fold, WholeTable
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.evaluation.trying import Loss, error, fold_losses, in_sharing_order, loss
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
    experiment = experiment.for_trying()
    specs = [learner.varied(experiment.learner, name, value) for value in values]
    data, _, test_data, folds = experiment.divide(context)
    prepared, final_transforms = experiment.prepare(data, context, in_fold=False)
    learner.check(prepared)
    context.progress(0, "Building on all the rows")
    models = {spec: learner.fit(prepared, LEARNERS.settings(spec), context) for spec in specs}
    training = in_sharing_order(specs, lambda spec: loss(models[spec], prepared, context))
    fold_context, finished = context.with_threads(context.threads // len(folds)), itertools.count(1)

    def test_fold(fold: Fold) -> list[Loss]:
        if isinstance(fold, WholeTable):
            test = Pipeline(final_transforms, prepared.attributes, models[specs[0]], ()).prepare(test_data)
            return in_sharing_order(specs, lambda spec: loss(models[spec], test, fold_context))
        parts = data.take(fold.training_rows), test_data.take(fold.test_rows)
        lost = fold_losses(experiment, specs, *parts, fold_context)
        context.progress(next(finished) / len(folds), f"Trying values of “{learner.parameter(name).label}”")
        return lost

    tested = np.sum(context.map(test_fold, folds), axis=0)
    return [
        SweepPoint(value, spec, models[spec], error(own, prepared), error(other, prepared))
        for value, spec, own, other in zip(values, specs, training, tested, strict=True)
    ]
