"""What can go on an axis: the inputs, the words, and last the class."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.sampling import rows_by_class

Range = tuple[float, float]
_ROWS_RANKED = 20_000
_JITTER = 0.33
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
        raise InputError("There is no attribute to plot. The words filter turns text into word counts.")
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


def axis_of(data: Dataset, variable: int, jitter: bool = False, seed: int = 0) -> Axis:
    """Labels are always spread around their codes. With `jitter` so are numbers, by part of their usual gap."""
    attribute, places = variables(data)[variable], values_of(data, variable)
    if attribute.is_nominal or jitter:
        gaps = () if attribute.is_nominal else np.diff(np.unique(places[np.isfinite(places)]))
        reach = _JITTER * (np.median(gaps) if len(gaps) else 1)
        places = places + np.random.default_rng([variable, seed]).uniform(-reach, reach, len(places))
    if attribute.is_nominal:
        return Axis(attribute, places, (-0.5, max(len(attribute.values), 1) - 0.5))
    known = places[np.isfinite(places)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    room = 0.05 * (high - low) or max(0.5, 0.05 * abs(high))
    return Axis(attribute, places, (low - room, high + room))
