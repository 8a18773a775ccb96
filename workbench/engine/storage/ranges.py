"""New numbers beside the ranges that a model was trained on."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.storage.models import SavedModel
from workbench.engine.wording import counted, date_text, number_text

# A number is far outside the training range when it is beyond an end by this share of the range.
_FAR = 0.5
# Training values that reach this far, and no further than 100, may be percentages.
_LEAST_TOP_PERCENT = 10


def range_text(attribute: Attribute, low: float, high: float) -> str:
    """Empty where there is no range."""
    return "" if math.isnan(low) else f"{_value_text(attribute, low)} to {_value_text(attribute, high)}"


def _value_text(attribute: Attribute, value: float) -> str:
    return date_text(value) if attribute.kind is Kind.DATE else number_text(value)


def far_numbers(model: SavedModel, data: Dataset) -> dict[str, tuple[int, float]]:
    far = {}
    for index in np.flatnonzero(~np.isnan(model.ranges[:, 0])).tolist():
        (low, high), numbers = model.ranges[index].tolist(), data.columns[index]
        margin = _FAR * (high - low)
        if len(outside := numbers[(numbers < low - margin) | (numbers > high + margin)]):
            furthest = outside[np.maximum(low - outside, outside - high).argmax()]
            far[model.attributes[index].name] = len(outside), float(furthest)
    return far


def far_notes(model: SavedModel, far: Mapping[str, tuple[int, float]]) -> Iterator[str]:
    for attribute, ends in zip(model.attributes, model.ranges.tolist(), strict=True):
        if attribute.name in far:
            rows, furthest = far[attribute.name]
            yield (
                f"“{attribute.name}” is far outside its training range of {range_text(attribute, *ends)} in "
                f"{counted(rows, 'row')}, as far as {_value_text(attribute, furthest)}. Check "
                f"{'the dates' if attribute.kind is Kind.DATE else 'its units'}: the model has seen nothing like this."
            )


def share_notes(model: SavedModel, data: Dataset) -> Iterator[str]:
    """35% may have been written as 35 or as 0.35, and both lie within the training range."""
    tops = model.ranges[:, 1]
    for index in np.flatnonzero((tops >= _LEAST_TOP_PERCENT) & (tops <= 100)).tolist():
        numbers = data.columns[index]
        if not np.fmax.reduce(numbers) > 1 and not (numbers < -1).any() and (numbers % 1 > 0).any():
            yield (
                f"“{model.attributes[index].name}” is never above 1, but reached {number_text(tops[index])} in "
                "training. If these are percentages stored as fractions, multiply them by 100."
            )
