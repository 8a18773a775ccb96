"""Turning a nominal attribute into a column of 0 and 1 for each value."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.filters.choosing import (
    all_names,
    attributes_parameter,
    chosen_inputs,
    free_names,
    named,
    names_at,
    value_counts,
)
from workbench.engine.filters.columns import Made, check_room, spliced
from workbench.engine.filters.filter import Filter, Group, Timing, Transform
from workbench.engine.filters.measures import value_weights

_ALL = "all nominal inputs"


@dataclass(frozen=True, eq=False)
class OneHot(Transform):
    names: tuple[str, ...]
    # For each attribute, the codes that have a column, and the columns' names. One name more is for all other values.
    codes: tuple[np.ndarray, ...]
    new_names: tuple[tuple[str, ...], ...]
    # How many values each attribute listed in training. Any further one counts as missing.
    value_counts: np.ndarray

    def apply(self, data: Dataset) -> Dataset:
        changes: dict[int, list[Made]] = {}
        for name, codes, new_names, count in zip(
            self.names, self.codes, self.new_names, self.value_counts, strict=True
        ):
            index = data.index(name)
            column, role = data.columns[index], data.attributes[index].role
            marks = np.empty((len(new_names), len(data)))
            np.equal(codes[:, None], column, out=marks[: len(codes)])
            if len(new_names) > len(codes):
                marks[-1] = ~np.isin(column, codes)
            marks[:, np.flatnonzero((column == MISSING_CODE) | (column >= count))] = np.nan
            attributes = (Attribute(new_name, Kind.NUMERIC, role=role, declared=True) for new_name in new_names)
            changes[index] = list(zip(attributes, marks, strict=True))
        return spliced(data, changes)

    def needs(self, outputs: frozenset[str]) -> frozenset[str]:
        sources = {new: name for name, made in zip(self.names, self.new_names, strict=True) for new in made}
        return frozenset(sources.get(name, name) for name in outputs)


def _fit(data: Dataset, settings: Settings, context: Context) -> Transform:
    chosen, most = chosen_inputs(data, settings, (Kind.NOMINAL,)), settings["most_values"]
    all_codes, wanted = [], []
    for index, weights in zip(chosen, value_weights(data, chosen, context), strict=True):
        attribute = data.attributes[index]
        seen = np.count_nonzero(weights)
        codes = np.sort(np.argsort(-weights, kind="stable")[: min(seen, most)]).astype(np.int32)
        all_codes.append(codes[1:] if seen == len(codes) == 2 else codes)
        values = [attribute.values[code] for code in all_codes[-1]] + ["other"] * int(seen > most)
        wanted.append([f"{attribute.name}={value}" for value in values])
    check_room(len(data), sum(map(len, wanted)), "Encode fewer attributes, or fewer values of each.")
    free = iter(free_names((name for names in wanted for name in names), all_names(data)))
    new_names = tuple(tuple(islice(free, len(names))) for names in wanted)
    return OneHot(names_at(data, chosen), tuple(all_codes), new_names, value_counts(data, chosen))


FILTERS = (
    Filter(
        name="one-hot",
        aliases=("NominalToBinary",),
        title="One-hot",
        summary="Turns a nominal attribute into a column of 0 and 1 for each value. Two values need one column.",
        parameters=(
            attributes_parameter("The attributes to encode.", (Kind.NOMINAL,), _ALL),
            Parameter(
                "most_values",
                "Most values",
                100,
                "The commonest values get a column each, and the rest share one.",
                low=1,
                high=10_000,
            ),
        ),
        timing=Timing.LEARNED,
        group=Group.LEARNED,
        describe=lambda settings: f"Make a column for each value of {named(settings, _ALL)}",
        fit=_fit,
    ),
)
