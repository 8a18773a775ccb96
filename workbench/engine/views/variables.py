"""What can go on an axis: the inputs, the words, and last the class."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError, Remedy
from workbench.engine.filters.sampling import rows_by_class

Range = tuple[float, float]
_ROWS_RANKED = 20_000
_JITTER = 0.33
_MOST_STEPS, _CROWD = 40, 10
_rankings: WeakKeyDictionary[Dataset, list[int]] = WeakKeyDictionary()


def variables(data: Dataset) -> tuple[Attribute, ...]:
    return data.input_attributes + (() if data.class_index is None else (data.target,))


def values_of(data: Dataset, variable: int) -> np.ndarray:
    is_class = data.class_index is not None and variable == len(data.input_attributes)
    return data.numbers(data.class_index or 0) if is_class else data.input_values(variable)


def ranking(data: Dataset, context: Context) -> list[int]:
    """The variables: the inputs that say most about the class first, and the class last."""
    from workbench.engine.selection.choosing import best_first, merits

    if not (count := len(data.input_attributes)):
        if any(attribute.kind is Kind.TEXT for attribute in data.attributes):
            raise InputError(
                "Text cannot be plotted, but the counts of its words can.", Remedy("Count the words", step="words")
            )
        raise InputError("There is no attribute to plot beside the class.")
    if data.class_index is None:
        return list(range(count))
    if data not in _rankings:
        context.progress(0, "Finding the most informative attributes")
        sample = data.take(sample_rows(data, np.arange(len(data)), _ROWS_RANKED))
        found = merits(sample, "info-gain" if data.target.is_nominal else "relieff", context)
        _rankings[data] = [*best_first(found), count]
    return _rankings[data]


def sample_rows(data: Dataset, rows: np.ndarray, most: int) -> np.ndarray:
    """About `most` of the rows, in order. Each class gets its share, and a rare one more than that."""
    if len(rows) <= most:
        return rows
    rng, groups = np.random.default_rng(1), [group for group in rows_by_class(data.take(rows)) if len(group)]
    least = max(1, most // (10 * len(groups)))
    sizes = (min(len(group), max(least, most * len(group) // len(rows))) for group in groups)
    chosen = [rng.choice(group, size, replace=False) for group, size in zip(groups, sizes, strict=True)]
    return rows[np.sort(np.concatenate(chosen))]


@dataclass(frozen=True, eq=False)
class Axis:
    attribute: Attribute
    # Where each row is drawn, with NaN for missing, and the stretch that holds them all.
    places: np.ndarray
    range: Range
    # The usual distance between neighbouring values.
    gap: float
    # For labels, and for numbers that crowd on a few values: how many gaps make the range. Otherwise 0.
    steps: int
    is_jittered: bool = False

    def jittered(self, seed: int) -> "Axis":
        reach, (low, high) = _JITTER * self.gap, self.range
        places = self.places + np.random.default_rng(seed).uniform(-reach, reach, len(self.places))
        return replace(
            self, places=places, range=self.range if self.steps else (low - reach, high + reach), is_jittered=True
        )


def axis_of(data: Dataset, variable: int) -> Axis:
    attribute, places = variables(data)[variable], values_of(data, variable)
    if attribute.is_nominal:
        steps = max(len(attribute.values), 1)
        return Axis(attribute, places, (-0.5, steps - 0.5), 1, steps)
    known = places[np.isfinite(places)]
    values = np.unique(known)
    low, high = values[[0, -1]].tolist() if len(values) else (0.0, 0.0)
    gap = float(np.median(np.diff(values))) if low < high else max(1, 0.1 * abs(high))
    span = (high - low) / gap
    steps = round(span) + 1 if span < _MOST_STEPS and len(known) >= _CROWD * len(values) else 0
    room = gap / 2 if steps or low == high else 0.05 * (high - low)
    return Axis(attribute, places, (low - room, high + room), gap, steps)


def jittered(axes: list[Axis], numbers: bool | None = None) -> list[Axis]:
    """Labels are always shaken apart. Unless `numbers` decides, so are numbers that crowd on a few values."""
    wanted = (axis.attribute.is_nominal or (axis.steps > 0 if numbers is None else numbers) for axis in axes)
    return [axis.jittered(seed) if shake else axis for seed, (axis, shake) in enumerate(zip(axes, wanted, strict=True))]


def has_jittered_numbers(axes: Iterable[Axis]) -> bool:
    return any(axis.is_jittered and axis.attribute.is_ordered for axis in axes)
