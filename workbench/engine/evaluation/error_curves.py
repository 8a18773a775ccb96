"""Training and validation error against a parameter, the number of training rows, or damage to the data."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from workbench.engine.catalogue import Parameter, Spec, Value
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import MISSING_CODE, Column, Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.folds import Fold, Units
from workbench.engine.evaluation.sweep import sweep
from workbench.engine.evaluation.trying import Loss, error, loss, setting_text
from workbench.engine.evaluation.tuning import usual_values
from workbench.engine.learners import LEARNERS

_DAMAGE = (0, 5, 10, 20, 30, 40, 50)
# What a curve may follow besides the learner's parameters. Their values are percentages.
ROWS, CLASS_NOISE, NOISE, MISSING = CONDITIONS = (
    Parameter(
        "rows", "Training rows", 100, "Trains on a part of the training rows.", 1, 100, tried=(5, 10, 20, 40, 70, 100)
    ),
    Parameter("class-noise", "Class noise", 0, "Gives some training rows a wrong class.", 0, 100, tried=_DAMAGE),
    Parameter("noise", "Input noise", 0, "Gives some cells the value of a random row.", 0, 100, tried=_DAMAGE),
    Parameter("missing", "Missing values", 0, "Empties some cells.", 0, 100, tried=_DAMAGE),
)
_MOST_TRAINING_ROWS_SCORED = 2000


class Spoiled(StrEnum):
    """The rows that get input noise or missing values."""

    BOTH = "both"
    TRAINING = "training"
    VALIDATION = "validation"

    @property
    def rows_text(self) -> str:
        return "training and validation rows" if self is Spoiled.BOTH else f"{self} rows only"


class CurvePoint(NamedTuple):
    # The parameter's value, the mean number of training rows, or the percentage that was spoiled.
    value: Value
    learner: Spec
    # Shares of wrong rows, or RMSEs.
    training_error: float
    validation_error: float


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    experiment: Experiment
    along: Parameter
    spoiled: Spoiled
    points: tuple[CurvePoint, ...]
    is_number: bool

    @property
    def follows_setting(self) -> bool:
        return self.along not in CONDITIONS

    @property
    def best(self) -> CurvePoint:
        return self.points[int(np.argsort([point.validation_error for point in self.points], kind="stable")[0])]

    def value_text(self, value: Value) -> str:
        return setting_text(self.along, value) + "%" * (self.along in (CLASS_NOISE, NOISE, MISSING))

    def picked(self, point: CurvePoint) -> Experiment:
        """The run of a point's setting, which says that its rows had a hand in the choice."""
        return replace(self.experiment, learner=point.learner, picked=self.along.name)


def curve_parameter(learner: Spec, name: str) -> Parameter:
    return next((p for p in CONDITIONS if p.name == name), None) or LEARNERS[learner.name].parameter(name)


def curve_values(learner: Spec, along: Parameter) -> tuple[Value, ...]:
    return along.tried if along in CONDITIONS else usual_values(learner, along.name)


def curve_seconds(experiment: Experiment, name: str, values: Sequence[Value], table: Dataset, threads: int) -> float:
    """Roughly, as `Experiment.estimated_seconds` is."""
    spec, along = experiment.learner, curve_parameter(experiment.learner, name)
    values = values or curve_values(spec, along)
    specs = [spec if along in CONDITIONS else LEARNERS[spec.name].varied(spec, name, value) for value in values]
    return sum(replace(experiment, learner=one).estimated_seconds(table, threads) for one in specs)


def error_curve(
    experiment: Experiment, name: str, values: Sequence[Value], context: Context, spoiled: Spoiled = Spoiled.BOTH
) -> ErrorCurve:
    """Every point is tested on the same folds, and never on hidden rows. No values mean the usual ones."""
    experiment, along = experiment.for_trying(), curve_parameter(experiment.learner, name)
    context, spoiled = replace(context, seed=experiment.seed), Spoiled.TRAINING if along is CLASS_NOISE else spoiled
    values = list(dict.fromkeys(map(along.read, values or curve_values(experiment.learner, along))))
    if not isinstance(along.default, bool | str):
        # Having no limit is written as 0, but lies beyond the highest one.
        values.sort(key=lambda value: (value == along.low and along.lowest_means == "none", value))
    if along in CONDITIONS:
        points = _condition_points(experiment, along, [int(value) for value in values], spoiled, context)
    else:
        swept = sweep(experiment, name, values, context)
        points = [CurvePoint(p.value, p.learner, p.training_error, p.test_error) for p in swept]
    if np.isnan([point.validation_error for point in points]).all():
        raise InputError("None of the validation rows has a value for the class. Test another way.")
    return ErrorCurve(experiment, along, spoiled, tuple(points), not experiment.edit(context)[0].target.is_nominal)


def _condition_points(
    experiment: Experiment, along: Parameter, percents: Sequence[int], spoiled: Spoiled, context: Context
) -> list[CurvePoint]:
    data, _, test_data, folds = experiment.divide(context)
    LEARNERS[experiment.learner.name].check(experiment.prepare(data, context, in_fold=False)[0])
    if along in (NOISE, MISSING) and not _spoilable(data):
        raise InputError("This table has only word counts, which cannot be spoiled. Choose another curve.")
    jobs, finished = list(itertools.product(percents, enumerate(folds))), itertools.count(1)
    own = context.with_threads(context.threads // len(jobs))

    def measure(job: tuple[int, tuple[int, Fold]]) -> tuple[Loss, Loss, Loss]:
        percent, (number, fold) = job
        training, test = data.take(fold.training_rows), test_data.take(fold.test_rows)
        # The same draws for every percentage, so that each point adds to the damage of the one before.
        random = np.random.default_rng([experiment.seed, number])
        if along is ROWS:
            training = _part(experiment, training, percent)
        else:
            training = _spoil(training, along, percent * (spoiled is not Spoiled.VALIDATION), random)
            test = _spoil(test, along, percent * (spoiled is not Spoiled.TRAINING), random)
        pipeline = experiment.fit(training, own)
        sample = training.take(np.sort(random.permutation(len(training))[:_MOST_TRAINING_ROWS_SCORED]))
        trained, tested = (loss(pipeline.model, pipeline.prepare(rows), own) for rows in (sample, test))
        context.progress(next(finished) / len(jobs), "Building the curve")
        return trained, tested, (len(training), 1)

    sums = np.reshape(context.map(measure, jobs), (len(percents), len(folds), 3, 2)).sum(axis=1)
    return [
        CurvePoint(
            round(rows / count) if along is ROWS else percent,
            experiment.learner,
            error(trained, data),
            error(tested, data),
        )
        for percent, (trained, tested, (rows, count)) in zip(percents, sums, strict=True)
    ]


def _part(experiment: Experiment, training: Dataset, percent: int) -> Dataset:
    """Whole groups, with the same mix of classes. Each part holds the smaller ones."""
    if percent == 100:
        return training
    units = Units.with_copies_together(training, experiment.test.group)
    split = units.split(percent, experiment.inner_order, experiment.seed)
    return training.take(np.sort(split.order[: max(split.start, 1)]))


def _spoilable(data: Dataset) -> list[int]:
    texts = (index for index, attribute in enumerate(data.attributes) if attribute.kind is Kind.TEXT)
    return [*data.inputs, *texts]


def _spoil(data: Dataset, damage: Parameter, percent: int, random: np.random.Generator) -> Dataset:
    if not (percent and len(data)):
        return data
    columns = [data.columns[index] for index in range(len(data.attributes))]
    for index in [data.index(data.target.name)] if damage is CLASS_NOISE else _spoilable(data):
        hit, column = random.random(len(data)) < percent / 100, columns[index]
        if damage is MISSING:
            columns[index] = _emptied(column, data.attributes[index].kind, hit)
        elif damage is CLASS_NOISE and data.target.is_nominal:
            classes = len(data.target.values)
            wrong = (column + random.integers(1, classes, len(data))) % classes
            columns[index] = np.where(hit & data.labelled, wrong, column).astype(column.dtype)
        else:
            donors = random.integers(len(data), size=len(data))
            columns[index] = column.take(np.where(hit, donors, np.arange(len(data))))
    return replace(data, columns=tuple(columns))


def _emptied(column: Column, kind: Kind, hit: np.ndarray) -> Column:
    if kind is Kind.TEXT:
        import pyarrow as pa

        return column.take(pa.array(np.arange(len(hit)), mask=hit))
    return np.where(hit, MISSING_CODE if kind is Kind.NOMINAL else np.nan, column)
