"""What curves and searches share: reading the values to try, and the errors of many settings on one fold."""

import csv
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from workbench.engine.catalogue import Parameter, Spec, Value, write_value
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.predictions import losses, most_probable
from workbench.engine.filters.steps import replay
from workbench.engine.learners import LEARNERS
from workbench.engine.learners.learner import Model

if TYPE_CHECKING:
    from workbench.engine.evaluation.experiment import Experiment

MOST_VALUES = 200
_VALUES_IN_A_SPAN = 11
_MOST_WHOLE_NUMBERS_IN_A_SPAN = 50
_LEAST_RATIO_FOR_LOGARITHMS = 20

# The wrong rows, or the squared errors, and the count of the rows that have a class.
Loss = tuple[float, float]


def read_values(parameter: Parameter, text: str) -> tuple[Value, ...]:
    """Values with commas between them. `1..15` stands for values spread from one end to the other."""
    values: list[Value] = []
    for part in filter(None, map(str.strip, next(csv.reader([" ".join(text.split())], skipinitialspace=True), []))):
        low, is_span, high = part.partition("..")
        if is_span and not isinstance(parameter.default, bool | str):
            values += _span(parameter, *sorted(float(parameter.read(end)) for end in (low, high)))
        else:
            values.append(parameter.read(part))
    if len(distinct := tuple(dict.fromkeys(values))) > MOST_VALUES:
        raise InputError(f"{len(distinct):,} values of {parameter.name} are too many. The limit is {MOST_VALUES}.")
    return distinct


def values_text(values: Sequence[Value]) -> str:
    return ", ".join(map(write_value, values))


def setting_text(parameter: Parameter, value: Value) -> str:
    if isinstance(value, bool | str):
        return write_value(value)
    return parameter.lowest_means if value == parameter.low and parameter.lowest_means else f"{value:,.10g}"


def _span(parameter: Parameter, low: float, high: float) -> list[Value]:
    is_whole = isinstance(parameter.default, int)
    if is_whole and high - low <= _MOST_WHOLE_NUMBERS_IN_A_SPAN:
        return list(range(int(low), int(high) + 1))
    spread = np.geomspace if 0 < low * _LEAST_RATIO_FOR_LOGARITHMS <= high else np.linspace
    inner = [round(x) if is_whole else float(f"{x:.3g}") for x in spread(low, high, _VALUES_IN_A_SPAN)[1:-1].tolist()]
    return [parameter.read(x) for x in (low, *inner, high) if low <= x <= high]


def fold_losses(
    experiment: "Experiment", specs: Sequence[Spec], training: Dataset, test: Dataset, context: Context
) -> list[Loss]:
    """The steps are fitted once, and learners reuse what they can, such as one grown tree for every confidence."""
    rows, transforms = experiment.prepare(training, context)
    test = replay(transforms, test)
    return in_sharing_order(
        specs, lambda s: loss(LEARNERS[s.name].fit(rows, LEARNERS.settings(s), context), test, context)
    )


def in_sharing_order(specs: Sequence[Spec], judge: Callable[[Spec], Loss]) -> list[Loss]:
    """Judges the highest settings first, since the search for the most neighbours serves every smaller number."""
    ordered = sorted(set(specs), key=lambda spec: list(LEARNERS.settings(spec).values()), reverse=True)
    lost = {spec: judge(spec) for spec in ordered}
    return [lost[spec] for spec in specs]


def loss(model: Model, data: Dataset, context: Context) -> Loss:
    """That of the most probable class, whatever threshold or costs are in use."""
    context.check()
    known, is_number = data.labelled, not data.target.is_nominal
    if not known.any():
        return 0.0, 0.0
    said, actual, weights = model.predict(data, context)[known], data.labels[known], data.weights[known]
    lost = losses(actual, said[:, 0] if is_number else most_probable(said), is_number)
    return float((weights * lost).sum()), float(weights.sum())


def error(lost: Loss, data: Dataset) -> float:
    """The share of wrong rows, or the RMSE where the table's class is a number."""
    total, count = lost
    return float(total / count) ** (1 if data.target.is_nominal else 0.5) if count else np.nan
