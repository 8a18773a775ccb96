"""Building and testing the models of an experiment."""

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.folds import Fold, WholeTable, group_codes
from workbench.engine.evaluation.methods import TrainingSet
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.evaluation.predictions import Predictions
from workbench.engine.evaluation.result import Result
from workbench.engine.first_use import clock
from workbench.engine.learners import zeror
from workbench.engine.turns import in_turns

if TYPE_CHECKING:
    from workbench.engine.evaluation.experiment import Experiment

_MOST_KEPT_PIPELINES = 20
_MOST_PROBABILITIES = 500_000_000
_MOST_PROGRESS_REPORTS = 200
_FEW_CELLS = 40_000
# The training score takes this many rows, or a quarter as many as were tested, so that it adds little time.
_LEAST_TRAINING_SAMPLE = 2000


class _Answers(NamedTuple):
    rows: np.ndarray
    predicted: np.ndarray
    probabilities: np.ndarray
    seconds: float


def run(experiment: "Experiment", context: Context) -> Result:
    data, edits, test_data, folds = experiment.divide(context)
    scorable = test_data.labelled & (test_data.weights > 0)
    tested = [rows[scorable[rows]] for rows in (fold.test_rows for fold in folds)]
    test_count = sum(map(len, tested))
    _check_tests(test_count, data)

    context.progress(0, "Building the model")
    started = clock()
    pipeline = experiment.fit(data, context, check=True)
    fitted = clock()

    fold_context, finished = context.with_threads(context.threads // len(folds)), itertools.count(1)

    def test_fold(job: tuple[Fold, np.ndarray]) -> tuple[Pipeline | None, _Answers, np.ndarray]:
        fold, rows = job
        training = data if isinstance(fold, WholeTable) else data.take(fold.training_rows)
        own = pipeline if training is data else experiment.fit(training, fold_context)
        answers = _answer(own, test_data, rows, fold_context)
        done = next(finished)
        if done % (len(folds) // _MOST_PROGRESS_REPORTS + 1) == 0:
            context.progress((done + 1) / (len(folds) + 1), f"Tested {done:,} of {len(folds):,}")
        return own if len(folds) <= _MOST_KEPT_PIPELINES else None, answers, zeror.fit(training, {}, context).answer

    context.progress(1 / (len(folds) + 1), "Testing")
    is_small_tree = hasattr(pipeline.model, "tree") and len(data) * len(data.attributes) < _FEW_CELLS
    tester = in_turns(test_fold) if is_small_tree and not pipeline.transforms else test_fold
    kept, answers, baselines = zip(*context.map(tester, zip(folds, tested, strict=True)), strict=True)
    evaluated = clock()
    predictions = _pooled(answers, test_data, experiment.test.group)
    if isinstance(experiment.test, TrainingSet):
        own_predictions = predictions
    else:
        sample = _training_sample(data, max(_LEAST_TRAINING_SAMPLE, min(test_count, len(data)) // 4), experiment.seed)
        own_predictions = _pooled([_answer(pipeline, data, sample, context)], data, group="")
    return Result(
        experiment,
        data,
        test_data,
        edits,
        pipeline,
        tuple(folds),
        tuple(filter(None, kept)),
        predictions,
        _widened(np.array(baselines), test_data),
        own_predictions,
        zeror.fit(data, {}, context).answer,
        fit_seconds=fitted - started,
        predict_seconds=sum(part.seconds for part in answers),
        evaluate_seconds=evaluated - fitted,
    ).scored()


def _check_tests(count: int, data: Dataset) -> None:
    if count == 0:
        raise InputError(f"None of the test rows has a value for the class “{data.target.name}”. Test another way.")
    if count * len(data.target.values) > _MOST_PROBABILITIES:
        raise InputError(
            f"{count:,} predictions for {len(data.target.values):,} classes are more than the limit of "
            f"{_MOST_PROBABILITIES:,} probabilities. Test fewer rows, as a percentage split does."
        )


def _training_sample(data: Dataset, most: int, seed: int) -> np.ndarray:
    rows = np.flatnonzero(data.labelled & (data.weights > 0))
    return rows if len(rows) <= most else np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))


def _answer(pipeline: Pipeline, data: Dataset, rows: np.ndarray, context: Context) -> _Answers:
    started, classes = clock(), len(pipeline.classes)
    answers = pipeline.predict(data.take(rows), context) if len(rows) else np.zeros((0, classes or 1))
    return _Answers(rows, pipeline.decide(answers), _widened(answers[:, :classes], data), clock() - started)


def _widened(answers: np.ndarray, tested: Dataset) -> np.ndarray:
    """A class that only a test file has gets probability 0, so its rows count as the errors that they are."""
    lacking = len(tested.target.values) - answers.shape[1]
    return np.pad(answers, ((0, 0), (0, lacking))) if lacking > 0 else answers


def _pooled(answers: Sequence[_Answers], data: Dataset, group: str) -> Predictions:
    rows = np.concatenate([part.rows for part in answers])
    return Predictions(
        rows,
        data.row_numbers[rows],
        folds=np.repeat(np.arange(len(answers)), [len(part.rows) for part in answers]),
        units=group_codes(data, group)[rows] if group else rows,
        weights=data.weights[rows],
        actual=data.labels[rows],
        predicted=np.concatenate([part.predicted for part in answers]),
        probabilities=np.concatenate([part.probabilities for part in answers]),
    )
