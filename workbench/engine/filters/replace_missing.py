"""Filling gaps with a typical value."""

import math
from dataclasses import dataclass

import numpy as np

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.choosing import (
    ORDERED,
    attributes_parameter,
    chosen_inputs,
    named,
    names_at,
    value_counts,
)
from workbench.engine.filters.columns import Made, with_changed
from workbench.engine.filters.filter import Filter, Group, Timing, Transform
from workbench.engine.filters.measures import known_cells, mean_and_deviation, quantiles, value_weights

_KINDS = (*ORDERED, Kind.NOMINAL)


@dataclass(frozen=True, eq=False)
class Filling(Transform):
    names: tuple[str, ...]
    # A number, a date or a nominal code for each attribute, or NaN where training knew no value.
    fills: np.ndarray
    # How many values each attribute listed in training. Any further one counts as missing.
    value_counts: np.ndarray

    def apply(self, data: Dataset) -> Dataset:
        def filled(place: int, index: int) -> Made:
            column, gaps, fill = data.columns[index], data.missing(index), self.fills[place]
            if data.attributes[index].is_nominal:
                gaps = gaps | (column >= self.value_counts[place])
            if gaps.any() and not math.isnan(fill):
                column = np.where(gaps, fill.astype(column.dtype), column)
            return data.attributes[index], column

        return with_changed(data, self.names, filled)


def _fit(data: Dataset, settings: Settings, context: Context) -> Transform:
    def typical(index: int) -> float:
        values, weights = known_cells(data, index)
        if len(values) == 0:
            return math.nan
        if data.attributes[index].is_nominal:
            return float(value_weights(data, index).argmax())
        by_mean = settings["method"] == "mean"
        middle = mean_and_deviation(values, weights)[0] if by_mean else quantiles(values, weights, (0.5,))[0]
        return round(middle) if data.attributes[index].kind is Kind.DATE else middle

    chosen = chosen_inputs(data, settings, _KINDS)
    return Filling(names_at(data, chosen), np.array(context.map(typical, chosen), float), value_counts(data, chosen))


FILTERS = (
    Filter(
        name="replace-missing",
        aliases=("impute",),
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
