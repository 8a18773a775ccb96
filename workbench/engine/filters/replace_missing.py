"""Filling gaps with a typical value."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.blocks import by_kind
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.filters.choosing import (
    ORDERED,
    attributes_parameter,
    chosen_inputs,
    named,
    names_at,
    value_counts,
)
from workbench.engine.filters.columns import with_changed
from workbench.engine.filters.filter import Filter, Group, Timing, Transform
from workbench.engine.filters.measures import mean_of, measured, quantiles, value_weights

_KINDS = (*ORDERED, Kind.NOMINAL)


@dataclass(frozen=True, eq=False)
class Filling(Transform):
    names: tuple[str, ...]
    # A number, a date or a nominal code for each attribute, or NaN where training knew no value.
    fills: np.ndarray
    # How many values each attribute listed in training. Any further one counts as missing.
    value_counts: np.ndarray

    def apply(self, data: Dataset) -> Dataset:
        is_nominal = np.array([data.attributes[data.index(name)].is_nominal for name in self.names], bool)
        for places in (np.flatnonzero(is_nominal), np.flatnonzero(~is_nominal)):
            names = [self.names[place] for place in places.tolist()]
            data = with_changed(data, names, partial(self._filled, places))
        return data

    def _filled(self, places: np.ndarray, block: slice, lines: np.ndarray) -> np.ndarray:
        fills, counts = self.fills[places[block], None], self.value_counts[places[block], None]
        if lines.dtype.kind == "f":
            gaps = np.isnan(lines)
        else:
            gaps = ((lines == MISSING_CODE) | (lines >= counts)) & ~np.isnan(fills)
            fills = np.nan_to_num(fills).astype(lines.dtype)
        return np.where(gaps, fills, lines) if gaps.any() else lines


def _median(lines: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return quantiles(lines, weights, (0.5,))[0]


def _fit(data: Dataset, settings: Settings, context: Context) -> Transform:
    chosen, fills = chosen_inputs(data, settings, _KINDS), np.empty(len(data.attributes))
    ordered, nominal = by_kind(data, chosen)
    fills[ordered] = measured(mean_of if settings["method"] == "mean" else _median, data, ordered, context)
    fills[nominal] = [own.argmax() if own.any() else np.nan for own in value_weights(data, nominal, context)]
    dates = [index for index in ordered if data.attributes[index].kind is Kind.DATE]
    fills[dates] = fills[dates].round()
    return Filling(names_at(data, chosen), fills[chosen], value_counts(data, chosen))


FILTERS = (
    Filter(
        name="replace-missing",
        aliases=("ReplaceMissingValues", "impute"),
        title="Replace missing values",
        summary="Fills each gap with the attribute's mean or median, or with its commonest value.",
        parameters=(
            attributes_parameter("The attributes whose gaps are filled.", _KINDS, "all inputs"),
            Parameter(
                "method", "Numbers take the", "mean", "What fills a number or a date.", choices=("mean", "median")
            ),
        ),
        timing=Timing.LEARNED,
        group=Group.LEARNED,
        describe=lambda s: f"Replace missing values in {named(s, 'all inputs')} ({s['method']} or commonest value)",
        fit=_fit,
    ),
)
