"""The value that describes a job, and the one function that runs it for the window, the command line and the API."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.methods import CrossValidation, Fold, Method, TrainingSet
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.evaluation.predictions import Predictions
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import score
from workbench.engine.filters import FILTERS
from workbench.engine.filters.filter import Transform
from workbench.engine.filters.steps import divide_steps, fit_steps
from workbench.engine.learners import LEARNERS, zeror

MOST_SEED = 2**31 - 1


@dataclass(frozen=True)
class Experiment:
    data: Dataset
    learner: Spec
    test: Method
    seed: int = 1
    steps: tuple[Spec, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= MOST_SEED:
            raise InputError(f"The seed must be a whole number from 0 to {MOST_SEED}, not {self.seed}.")

    def __str__(self) -> str:
        return f"{self.learner} on {self.data.name}, {self.test.title}, seed {self.seed}"

    def edit(self, context: Context) -> tuple[Dataset, tuple[Transform, ...]]:
        """The table after the steps that are applied once."""
        return fit_steps(self.data, divide_steps(self.steps)[0], replace(context, seed=self.seed))

    def prepare(self, training: Dataset, context: Context) -> tuple[Dataset, tuple[Transform, ...]]:
        """Some rows of the edited table after the steps that are fitted on each training part."""
        return fit_steps(training, divide_steps(self.steps)[1], replace(context, seed=self.seed))

    def fit(self, training: Dataset, context: Context, check: bool = False) -> Pipeline:
        """With `check`, refuse rows that do not suit the learner. A fold goes unchecked: it may have just one class."""
        learner, (prepared, transforms) = LEARNERS[self.learner.name], self.prepare(training, context)
        if check:
            learner.check(prepared)
        model = learner.fit(prepared, LEARNERS.settings(self.learner), replace(context, seed=self.seed))
        return Pipeline(transforms, model)


def classify(
    data: Dataset, learner: str = "j48", *, test: Method | None = None, filters: Iterable[str] = (), seed: int = 1
) -> Result:
    """Train a learner, given as `name:key=value,...`, and test it: by 10-fold cross-validation unless told."""
    steps = tuple(map(FILTERS.parse, filters))
    return run(Experiment(data, LEARNERS.parse(learner), test or CrossValidation(), seed, steps), Context())


def run(experiment: Experiment, context: Context) -> Result:
    data, edits = experiment.edit(context)
    folds = experiment.test.folds(data, experiment.seed)
    tested = [fold.test_rows[data.labelled[fold.test_rows]] for fold in folds]
    rows = np.concatenate(tested)
    if not data.weights[rows].sum() > 0:
        raise InputError(f"None of the test rows has a value for the class “{data.target.name}”. Test another way.")

    context.progress(0, "Building the model")
    started = perf_counter()
    pipeline = experiment.fit(data, context, check=True)
    fitted = perf_counter()

    fold_context, finished = context.with_threads(context.threads // len(folds)), itertools.count(1)

    def test_fold(job: tuple[Fold, np.ndarray]) -> tuple[Pipeline, np.ndarray, np.ndarray]:
        training, test = data.take(job[0].training_rows), data.take(job[1])
        fold_pipeline = pipeline if isinstance(experiment.test, TrainingSet) else experiment.fit(training, fold_context)
        answers = fold_pipeline.predict(test, fold_context), zeror.fit(training, {}, fold_context).predict(test)
        done = next(finished)
        context.progress((done + 1) / (len(folds) + 1), f"Tested {done} of {len(folds)}")
        return fold_pipeline, *answers

    context.progress(1 / (len(folds) + 1), "Testing")
    fold_pipelines, answers, guesses = zip(*context.map(test_fold, zip(folds, tested, strict=True)), strict=True)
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
        experiment,
        data,
        edits,
        pipeline,
        tuple(folds),
        fold_pipelines,
        predictions,
        scores,
        fitted - started,
        perf_counter() - fitted,
    )
