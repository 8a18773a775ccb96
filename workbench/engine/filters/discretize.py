"""Turning numbers and dates into bins, at cuts that are learned or given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from workbench.engine.catalogue import Parameter, Settings, split_names
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.blocks import map_blocks, stacked
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.choosing import (
    ORDERED,
    attribute_parameter,
    attributes_parameter,
    chosen_inputs,
    find,
    named,
    names_at,
)
from workbench.engine.filters.columns import with_changed
from workbench.engine.filters.conversion import typed_value
from workbench.engine.filters.filter import Filter, Group, Timing, Transform
from workbench.engine.filters.mdl import MdlCutter, midpoints
from workbench.engine.filters.measures import extremes, weighty_rows
from workbench.engine.wording import date_text, listed, number_text

_ALL = "all numeric and date inputs"
# Up to this many, comparing with each cut is quicker than searching.
_FEW_CUTS = 100


@dataclass(frozen=True, eq=False)
class Binning(Transform):
    names: tuple[str, ...]
    # For each attribute, the rising cuts and the bins' labels. A value equal to a cut belongs below it.
    cuts: tuple[np.ndarray, ...]
    labels: tuple[tuple[str, ...], ...]

    def apply(self, data: Dataset) -> Dataset:
        labels = dict(zip(self.names, self.labels, strict=True))
        attributes = (
            Attribute(a.name, Kind.NOMINAL, labels[a.name], a.role, declared=True) if a.name in labels else a
            for a in data.attributes
        )
        binned = with_changed(data, self.names, lambda block, lines: bin_codes(lines, self.cuts[block]))
        return replace(binned, attributes=tuple(attributes))


def bin_codes(lines: np.ndarray, cuts: Sequence[np.ndarray]) -> np.ndarray:
    """Each cell's bin, by the cuts of its line."""
    sizes, known = np.array([len(own) for own in cuts]), lines == lines
    if sizes.max() > _FEW_CUTS:
        codes = [np.searchsorted(own, line) for own, line in zip(cuts, lines, strict=True)]
        return np.where(known, codes, MISSING_CODE).astype(np.int32)
    padded = np.full((len(cuts), sizes.max()), np.inf)
    padded[np.arange(sizes.max()) < sizes[:, None]] = np.concatenate(cuts)
    passed = known.view(np.int8)
    for cut in padded.T:
        passed += (lines > cut[:, None]).view(np.int8)
    return np.add(passed, MISSING_CODE, dtype=np.int32)


def _labels(cuts: np.ndarray, kind: Kind) -> tuple[str, ...]:
    if len(cuts) == 0:
        return ("all",)
    if kind is Kind.DATE:
        ends, beyond = [date_text(cut) for cut in cuts], "after"
    else:
        spellings = ([number_text(cut, digits) for cut in cuts.tolist()] for digits in (6, 10, 15))
        ends = next((texts for texts in spellings if len(set(texts)) == len(cuts)), [*map(repr, cuts.tolist())])
        beyond = "above"
    return (f"up to {ends[0]}", *(f"{low} to {high}" for low, high in pairwise(ends)), f"{beyond} {ends[-1]}")


def _equal_width_cuts(lines: np.ndarray, bins: int) -> list[np.ndarray]:
    low, high = (end[:, None] for end in extremes(lines))
    # Halves cannot overflow.
    cuts = 2 * (low / 2 + (high / 2 - low / 2) / bins * np.arange(1, bins))
    useful = (cuts < high) & (np.diff(cuts, prepend=-np.inf) > 0)
    return [own[kept] for own, kept in zip(cuts, useful, strict=True)]


def _equal_frequency_cuts(values: np.ndarray, weights: np.ndarray, bins: int) -> np.ndarray:
    """Equal values stay together, and the bins after a heavy one share what is left."""
    if not (known := values == values).all():
        values, weights = values[known], weights[known]
    if len(values) == 0:
        return values
    if (weights == weights[0]).all():
        distinct, counts = np.unique(values, return_counts=True)
    else:
        distinct, places = np.unique(values, return_inverse=True)
        counts = np.bincount(places, weights)
    reached, ends, start = np.cumsum(counts, dtype=float), [], 0
    for bins_left in range(bins, 1, -1):
        if start >= len(distinct) - 1:
            break
        before = reached[start - 1] if start else 0.0
        goal = before + (reached[-1] - before) / bins_left
        end = max(start, min(int(reached.searchsorted(goal)), len(distinct) - 2))
        if end > start and goal - reached[end - 1] < reached[end] - goal:
            end -= 1
        ends.append(end)
        start = end + 1
    places = np.array(ends, int)
    return midpoints(distinct[places], distinct[places + 1])


def _discretize(data: Dataset, settings: Settings, context: Context) -> Transform:
    method, chosen = settings["method"], chosen_inputs(data, settings, ORDERED)
    if method == "mdl" and not data.target.is_nominal:
        raise InputError(f"MDL cuts need a nominal class, but “{data.target.name}” is numeric. Choose another method.")

    rows = weighty_rows(data)
    weights = data.weights[rows]
    cutter = MdlCutter(data.labels[rows], weights, len(data.target.values), False) if method == "mdl" else None

    def cuts_of(block: Sequence[int]) -> list[np.ndarray]:
        lines = stacked(data, block, rows)
        if cutter:
            cuts = cutter.cuts(lines)
        elif method == "equal-width":
            cuts = _equal_width_cuts(lines, settings["bins"])
        else:
            cuts = [_equal_frequency_cuts(line, weights, settings["bins"]) for line in lines]
        dates = [data.attributes[index].kind is Kind.DATE for index in block]
        return [_on_whole_units(own, line) if date else own for own, line, date in zip(cuts, lines, dates, strict=True)]

    return _binning(data, chosen, [own for part in map_blocks(cuts_of, chosen, len(data), context) for own in part])


def _on_whole_units(cuts: np.ndarray, dates: np.ndarray) -> np.ndarray:
    """Among whole days or seconds, a cut that is rounded down parts the same rows and reads better."""
    known = dates[dates == dates]
    unit = next((unit for unit in (86400, 1) if not (known % unit).any()), 0.001)
    return np.unique(cuts // unit * unit)


def _bands(data: Dataset, settings: Settings, context: Context) -> Transform:
    index = find(data, settings["attribute"], ORDERED)
    cuts = np.unique([typed_value(text, data.attributes[index].kind) for text in split_names(settings["cuts"])])
    if len(cuts) == 0:
        raise InputError("Bands need at least one limit. Write limits as 17;64.")
    binning, labels = _binning(data, [index], [cuts]), split_names(settings["labels"])
    if labels and not len(labels) == len(set(labels)) == len(cuts) + 1:
        raise InputError(f"These limits make {len(cuts) + 1} bands. Give as many different labels, or none.")
    return replace(binning, labels=(labels,)) if labels else binning


def _binning(data: Dataset, chosen: list[int], cuts: list[np.ndarray]) -> Binning:
    labels = (_labels(own, data.attributes[index].kind) for index, own in zip(chosen, cuts, strict=True))
    return Binning(names_at(data, chosen), tuple(cuts), tuple(labels))


def _describe(settings: Settings) -> str:
    method = settings["method"]
    how = "where the class changes (MDL)" if method == "mdl" else f"into {settings['bins']} bins of {method}"
    return f"Discretise {named(settings, _ALL)} {how.replace('-', ' ')}"


FILTERS = (
    Filter(
        name="bands",
        title="Cut into bands",
        summary="Turns a number or a date into bands at limits that you give. This works on the class too.",
        parameters=(
            attribute_parameter("The attribute to cut.", ORDERED),
            Parameter("cuts", "Limits", "", "The top of each band but the last, such as 17;64."),
            Parameter(
                "labels", "Labels", "", "A name for each band, such as child;adult;senior.", blank_means="the ranges"
            ),
        ),
        timing=Timing.EDIT,
        group=Group.VALUES,
        describe=lambda s: f"Cut “{s['attribute']}” into bands at {listed(split_names(s['cuts']))}",
        fit=_bands,
    ),
    Filter(
        name="discretize",
        aliases=("discretise",),
        title="Discretise",
        summary="Turns numbers into bins: equally wide, equally full, or cut where the class changes (MDL).",
        parameters=(
            attributes_parameter("The attributes to cut into bins.", ORDERED, _ALL),
            Parameter(
                "method",
                "Method",
                "equal-width",
                "How the cuts are placed.",
                choices=("equal-width", "equal-frequency", "mdl"),
            ),
            Parameter(
                "bins",
                "Bins",
                10,
                "How many bins to make.",
                low=2,
                high=1000,
                only_if=("method", ("equal-width", "equal-frequency")),
            ),
        ),
        timing=Timing.LEARNED,
        group=Group.LEARNED,
        describe=_describe,
        fit=_discretize,
    ),
)
