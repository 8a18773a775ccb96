"""Putting numbers on another scale: normalising, standardising, logarithms and square roots."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.choosing import NUMBERS, attributes_parameter, chosen_inputs, named, names_at
from workbench.engine.filters.columns import finite, with_changed
from workbench.engine.filters.filter import Filter, Group, Timing, Transform
from workbench.engine.filters.measures import Measure, extremes, mean_and_deviation, measured

_ALL = "all numeric inputs"
_CURVES = {"log": np.log, "sqrt": np.sqrt}


@dataclass(frozen=True, eq=False)
class Rescaling(Transform):
    """(value - origin) / unit."""

    names: tuple[str, ...]
    origins: np.ndarray
    units: np.ndarray

    def apply(self, data: Dataset) -> Dataset:
        def rescaled(block: slice, lines: np.ndarray) -> np.ndarray:
            with np.errstate(over="ignore"):
                lines = lines - self.origins[block, None]
                lines /= self.units[block, None]
            return finite(lines)

        return with_changed(data, self.names, rescaled)

    def undo(self, place: int, values: np.ndarray) -> np.ndarray:
        return values * self.units[place] + self.origins[place]


@dataclass(frozen=True, eq=False)
class Bending(Transform):
    """The logarithm or the square root of each value."""

    curve: str
    names: tuple[str, ...]
    # The lowest training values.
    lowest: np.ndarray

    def apply(self, data: Dataset) -> Dataset:
        is_log = self.curve == "log"
        is_too_low = np.less_equal if is_log else np.less

        def bent(block: slice, lines: np.ndarray) -> np.ndarray:
            lowest = self.lowest[block, None]
            if (shifts := is_too_low(lowest, 0)).any():
                with np.errstate(over="ignore"):
                    lines = lines - shifts * lowest + (shifts & is_log)
                lowest = np.where(shifts, float(is_log), lowest)
            return finite(_CURVES[self.curve](np.where(is_too_low(lines, 0), lowest, lines)))

        return with_changed(data, self.names, bent)

    def undo(self, place: int, values: np.ndarray) -> np.ndarray:
        is_log, lowest = self.curve == "log", self.lowest[place]
        straight = np.exp(values) if is_log else np.square(values)
        return straight if lowest > 0 else straight + lowest - is_log


def _lowest_and_range(lines: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    low, high = np.nan_to_num(extremes(lines))
    with np.errstate(over="ignore"):
        return low, high - low


def _rescale(measure: Measure, data: Dataset, settings: Settings, context: Context) -> Transform:
    chosen = chosen_inputs(data, settings, NUMBERS)
    origins, units = measured(measure, data, chosen, context)
    return Rescaling(names_at(data, chosen), origins, np.where(units > 0, np.minimum(units, np.finfo(float).max), 1.0))


def _bend(curve: str, data: Dataset, settings: Settings, context: Context) -> Transform:
    chosen = chosen_inputs(data, settings, NUMBERS)
    return Bending(curve, names_at(data, chosen), measured(_lowest_and_range, data, chosen, context)[0])


_scaling = partial(
    Filter,
    parameters=(attributes_parameter("The attributes to change.", NUMBERS, _ALL),),
    timing=Timing.LEARNED,
    group=Group.LEARNED,
)
FILTERS = (
    _scaling(
        name="normalize",
        aliases=("normalise",),
        title="Normalise",
        summary="Rescales numbers so that the training rows run from 0 to 1.",
        describe=lambda settings: f"Normalise {named(settings, _ALL)} to run from 0 to 1",
        fit=partial(_rescale, _lowest_and_range),
    ),
    _scaling(
        name="standardize",
        aliases=("standardise",),
        title="Standardise",
        summary="Rescales numbers so that the training rows have mean 0 and standard deviation 1.",
        describe=lambda settings: f"Standardise {named(settings, _ALL)}",
        fit=partial(_rescale, mean_and_deviation),
    ),
    _scaling(
        name="log",
        title="Logarithm",
        summary="Draws in a long tail. An attribute that reaches 0 or below is first shifted to start at 1.",
        describe=lambda settings: f"Take the logarithm of {named(settings, _ALL)}",
        fit=partial(_bend, "log"),
    ),
    _scaling(
        name="sqrt",
        title="Square root",
        summary="Draws in a long tail gently. An attribute that goes below 0 is first shifted to start at 0.",
        describe=lambda settings: f"Take the square root of {named(settings, _ALL)}",
        fit=partial(_bend, "sqrt"),
    ),
)
