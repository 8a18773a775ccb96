"""The data check: what is likely to be wrong with a table, and the steps that would mend it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

import numpy as np

from workbench.engine.catalogue import Spec, join_names
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind, Role
from workbench.engine.data.blocks import code_counts
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters import FILTERS
from workbench.engine.filters.choosing import free_names, names_at, quoted
from workbench.engine.filters.duplicates import repeated_rows
from workbench.engine.filters.filter import Timing
from workbench.engine.filters.formula import written_name, written_text
from workbench.engine.filters.giveaways import giveaways
from workbench.engine.filters.odd_columns import constant_and_sparse, far_values
from workbench.engine.wording import counted, number_text, percent_text

# A class with fewer rows is too rare to learn, if the largest class has many times as many.
_LEAST_CLASS_ROWS = 5
_LOPSIDED = 10
# Further ones are shown as these are mended.
_MOST_FAR_VALUES = 5


class Problem(StrEnum):
    GIVEAWAY = "gives the class away"
    DUPLICATES = "duplicate rows"
    FAR_VALUE = "a value far from the others"
    CONSTANT = "constant"
    MOSTLY_MISSING = "mostly missing"
    NO_CLASS = "rows without a class"
    RARE_CLASSES = "rare classes"


@dataclass(frozen=True)
class Finding:
    kind: Problem
    text: str
    attributes: tuple[str, ...]
    # The label of a button, and the steps that it adds.
    remedy: str
    steps: tuple[Spec, ...]
    # A formula that picks the rows concerned, if they are worth a look.
    condition: str = ""

    @property
    def is_mended_by_edits(self) -> bool:
        return all(FILTERS[step.name].timing is Timing.EDIT for step in self.steps)


class Checked(NamedTuple):
    data: Dataset
    findings: list[Finding]


def check_data(data: Dataset, context: Context, earlier: Checked | None = None) -> list[Finding]:
    """The findings, gravest first. What an `earlier` check found of a column that is still the same is taken over."""
    has_class, found = data.class_index is not None, _attribute_problems(data, context, earlier)
    return [
        *_giveaways(data, found[Problem.GIVEAWAY]),
        *_duplicates(data, context),
        *islice(_far_values(data, context), _MOST_FAR_VALUES),
        *_empty_columns(found),
        *(_unlabelled(data) if has_class else ()),
        *(_rare_classes(data) if has_class and data.target.is_nominal else ()),
    ]


def unmended(findings: Sequence[Finding], steps: Sequence[Spec]) -> list[Finding]:
    """The check sees the table after its edits only, so it still finds what a step in each fold mends."""
    taken = {step.name for step in steps}
    return [own for own in findings if own.is_mended_by_edits or not {step.name for step in own.steps} <= taken]


def _about_attributes(kind: Problem, names: tuple[str, ...], one: str, several: str, step: str) -> Finding:
    text, remedy = (one, "it") if len(names) == 1 else (several, "them")
    steps = (FILTERS[step].spec(attributes=join_names(names)),)
    return Finding(kind, f"{quoted(names)} {text}", names, f"{step.capitalize()} {remedy}", steps)


def _attribute_problems(data: Dataset, context: Context, earlier: Checked | None) -> dict[Problem, tuple[str, ...]]:
    """The names of the inputs that have each problem which a single column can have."""
    settled = _unchanged_inputs(data, earlier.data) if earlier else {}
    fresh = [index for index in _inputs(data) if data.attributes[index].name not in settled]
    constant, sparse = constant_and_sparse(data, fresh, context)
    places = {Problem.CONSTANT: constant, Problem.MOSTLY_MISSING: sparse}
    places[Problem.GIVEAWAY] = giveaways(data, fresh, context) if data.class_index is not None else []
    for finding in earlier.findings if earlier else ():
        if finding.kind in places:
            places[finding.kind] += [settled[name] for name in finding.attributes if name in settled]
    # One remedy is enough for an attribute.
    places[Problem.MOSTLY_MISSING] = list(set(places[Problem.MOSTLY_MISSING]) - set(places[Problem.GIVEAWAY]))
    return {kind: names_at(data, sorted(own)) for kind, own in places.items()}


def _inputs(data: Dataset) -> list[int]:
    """Text is among them."""
    return [i for i, attribute in enumerate(data.attributes) if attribute.role is Role.INPUT and i != data.class_index]


def _unchanged_inputs(data: Dataset, earlier: Dataset) -> dict[str, int]:
    if data.class_index is None or earlier.class_index is None or data.labels is not earlier.labels:
        return {}
    columns = {earlier.attributes[index].name: earlier.columns[index] for index in _inputs(earlier)}
    places = ((data.attributes[index].name, index) for index in _inputs(data))
    return {name: index for name, index in places if columns.get(name) is data.columns[index]}


def _giveaways(data: Dataset, names: tuple[str, ...]) -> Iterator[Finding]:
    if names:
        rest = f"“{data.target.name}” almost perfectly. If that is known only after the outcome, scores will flatter."
        yield _about_attributes(Problem.GIVEAWAY, names, f"alone predicts {rest}", f"each predict {rest}", "ignore")


def _duplicates(data: Dataset, context: Context) -> Iterator[Finding]:
    if count := int(repeated_rows(data, (), context).sum()):
        text = (
            f"{counted(count, 'row repeats', 'rows repeat')} an earlier row exactly. If they are copies and not "
            "separate cases, a model is tested on rows that it has seen."
        )
        yield Finding(Problem.DUPLICATES, text, (), "Drop the repeats", (FILTERS["drop-duplicates"].spec(),))


def _far_values(data: Dataset, context: Context) -> Iterator[Finding]:
    used = [*data.inputs, *([] if data.class_index is None else [data.class_index])]
    for index, value, nearest in far_values(
        data, [i for i in used if data.attributes[i].kind is Kind.NUMERIC], context
    ):
        name, rows = data.attributes[index].name, data.row_numbers[data.columns[index] == value]
        where = f"row {rows[0]:,}" if len(rows) == 1 else counted(len(rows), "row")
        side = "highest" if value > nearest else "lowest"
        text = (
            f"“{name}” is {number_text(value)} in {where}, though the next {side} is {number_text(nearest)}. "
            "That may be a slip, or a stand-in for a missing value."
        )
        condition = f"{written_name(name)} = {value!r}".removesuffix(".0")
        step = FILTERS["derive"].spec(name=name, formula=f"if({condition}, missing, {written_name(name)})")
        yield Finding(Problem.FAR_VALUE, text, (name,), "Make it missing", (step,), condition)


def _empty_columns(found: dict[Problem, tuple[str, ...]]) -> Iterator[Finding]:
    wordings = {
        Problem.CONSTANT: (
            "has only one value, so it tells nothing.",
            "have only one value each, so they tell nothing.",
        ),
        Problem.MOSTLY_MISSING: ("is missing in most rows.", "are missing in most rows."),
    }
    for kind, (one, several) in wordings.items():
        if names := found[kind]:
            yield _about_attributes(kind, names, one, several, "remove")


def _unlabelled(data: Dataset) -> Iterator[Finding]:
    name, count = data.target.name, int((~data.labelled).sum())
    if 0 < count < len(data):
        text = f"{counted(count, 'row has', 'rows have')} no “{name}”. Training and testing leave such rows out."
        steps = (FILTERS["drop-missing"].spec(attributes=join_names([name])),)
        yield Finding(Problem.NO_CLASS, text, (name,), "Drop the rows", steps, f"{written_name(name)} is missing")


def _rare_classes(data: Dataset) -> Iterator[Finding]:
    target = data.target
    rows = code_counts(data.labels[None], len(target.values))[0, 1:]
    small = np.flatnonzero((rows > 0) & (_LOPSIDED * rows <= rows.max(initial=0)))
    rare = [target.values[code] for code in small if rows[code] < _LEAST_CLASS_ROWS]
    if len(rare) > 1:
        text = f"The classes {quoted(rare)} have fewer than {_LEAST_CLASS_ROWS} rows each, too few to learn or test."
        (other,) = free_names(["other"], set(target.values).difference(rare))
        merge = FILTERS["merge-values"].spec(attribute=target.name, values=join_names(rare), to=other)
        yield Finding(Problem.RARE_CLASSES, text, (target.name,), f"Merge them into “{other}”", (merge,))
    elif rare and np.count_nonzero(rows) > 2:
        text = f"The class “{rare[0]}” has fewer than {_LEAST_CLASS_ROWS} rows, too few to learn or test."
        remove = FILTERS["remove-rows"].spec(condition=f"{written_name(target.name)} = {written_text(rare[0])}")
        yield Finding(Problem.RARE_CLASSES, text, (target.name,), "Remove its rows", (remove,))
    elif len(small):
        least = small[rows[small].argmin()]
        text = (
            f"The class “{target.values[least]}” has only {percent_text(rows[least] / rows.sum())} of the rows, so a "
            "model can score well by never predicting it."
        )
        steps = (FILTERS["balance"].spec(),)
        yield Finding(Problem.RARE_CLASSES, text, (target.name,), "Balance the classes in training", steps)
