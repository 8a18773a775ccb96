"""The value that describes a job, and the one function that runs it for the window, the command line and the API."""

import itertools
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.methods import CrossValidation, Fold, Method, TrainingSet
from workbench.engine.evaluation.predictions import Predictions
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import score
from workbench.engine.learners import LEARNERS, zeror
from workbench.engine.learners.learner import Model

MOST_SEED = 2**31 - 1


@dataclass(frozen=True)
class Experiment:
    data: Dataset
    learner: Spec
    test: Method
    seed: int = 1

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= MOST_SEED:
            raise InputError(f"The seed must be a whole number from 0 to {MOST_SEED}, not {self.seed}.")

    def __str__(self) -> str:
        return f"{self.learner} on {self.data.name}, {self.test.title}, seed {self.seed}"

    def fit(self, training: Dataset, context: Context) -> Model:
        return LEARNERS[self.learner.name].fit(training, LEARNERS.settings(self.learner), context)


def classify(data: Dataset, learner: str = "j48", *, test: Method | None = None, seed: int = 1) -> Result:
    """Train a learner, given as `name:key=value,...`, and test it: by 10-fold cross-validation unless told."""
    return run(Experiment(data, LEARNERS.parse(learner), test or CrossValidation(), seed), Context())


def run(experiment: Experiment, context: Context) -> Result:
    data = experiment.data
    LEARNERS[experiment.learner.name].check(data)
    folds = experiment.test.folds(data, experiment.seed)
    tested = [fold.test_rows[data.labelled[fold.test_rows]] for fold in folds]
    rows = np.concatenate(tested)
    if not data.weights[rows].sum() > 0:
        raise InputError(f"None of the test rows has a value for the class “{data.target.name}”. Test another way.")

    context.progress(0, "Building the model")
    started = perf_counter()
    model = experiment.fit(data, context)
    fitted = perf_counter()

    fold_context, finished = context.with_threads(context.threads // len(folds)), itertools.count(1)

    def test_fold(job: tuple[Fold, np.ndarray]) -> tuple[Model, np.ndarray, np.ndarray]:
        training, test = data.take(job[0].training_rows), data.take(job[1])
        fold_model = model if isinstance(experiment.test, TrainingSet) else experiment.fit(training, fold_context)
        answers = fold_model.predict(test), zeror.fit(training, {}, fold_context).predict(test)
        done = next(finished)
        context.progress((done + 1) / (len(folds) + 1), f"Tested {done} of {len(folds)}")
        return fold_model, *answers

    context.progress(1 / (len(folds) + 1), "Testing")
    fold_models, answers, guesses = zip(*context.map(test_fold, zip(folds, tested, strict=True)), strict=True)
    predictions = Predictions(
        rows,
        data.row_numbers[rows],
        np.repeat(np.arange(len(folds)), [len(part) for part in tested]),
        data.weights[rows],
        data.labels[rows],
        np.concatenate(answers),
    )
    scores = score(predictions, replace(predictions, probabilities=np.concatenate(guesses)))
    return Result(
        experiment, model, tuple(folds), fold_models, predictions, scores, fitted - started, perf_counter() - fitted
    )
