"""The data check: what is likely to be wrong with a table, and the steps that would mend it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from workbench.engine.catalogue import Spec, join_names
from workbench.engine.context import Context
from workbench.engine.data.attribute import Role
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters import FILTERS
from workbench.engine.filters.choosing import free_names, names_at, quoted
from workbench.engine.filters.duplicates import repeated_rows
from workbench.engine.filters.filter import Timing
from workbench.engine.filters.formula import written_name, written_text
from workbench.engine.filters.giveaways import giveaways
from workbench.engine.wording import counted, percent_text

# A class with fewer rows is too rare to learn, if the largest class has many times as many.
_LEAST_CLASS_ROWS = 5
_LOPSIDED = 10


class Problem(StrEnum):
    GIVEAWAY = "gives the class away"
    DUPLICATES = "duplicate rows"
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

    @property
    def is_mended_by_edits(self) -> bool:
        return all(FILTERS[step.name].timing is Timing.EDIT for step in self.steps)


def check_data(data: Dataset, context: Context) -> list[Finding]:
    """The findings, gravest first."""
    has_class = data.class_index is not None
    return [
        *(_giveaways(data, context) if has_class else ()),
        *_duplicates(data, context),
        *_empty_columns(data, context),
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


def _giveaways(data: Dataset, context: Context) -> Iterator[Finding]:
    if names := names_at(data, giveaways(data, context)):
        rest = f"“{data.target.name}” almost perfectly. If that is known only after the outcome, scores will flatter."
        yield _about_attributes(Problem.GIVEAWAY, names, f"alone predicts {rest}", f"each predict {rest}", "ignore")


def _duplicates(data: Dataset, context: Context) -> Iterator[Finding]:
    if count := int(repeated_rows(data, (), context).sum()):
        text = (
            f"{counted(count, 'row repeats', 'rows repeat')} an earlier row exactly. If they are copies and not "
            "separate cases, a model is tested on rows that it has seen."
        )
        yield Finding(Problem.DUPLICATES, text, (), "Drop the repeats", (FILTERS["drop-duplicates"].spec(),))


def _empty_columns(data: Dataset, context: Context) -> Iterator[Finding]:
    def problem(index: int) -> Problem | None:
        gaps = data.missing(index)
        if 2 * gaps.sum() > len(data):
            return Problem.MOSTLY_MISSING
        column = data.columns[index]
        if data.attributes[index].is_usable:
            return Problem.CONSTANT if ((column == column[gaps.argmin()]) | gaps).all() else None
        return Problem.CONSTANT if len(column.unique().drop_null()) == 1 else None

    inputs = [
        i for i, attribute in enumerate(data.attributes) if attribute.role is Role.INPUT and i != data.class_index
    ]
    problems = context.map(problem, inputs)
    wordings = {
        Problem.CONSTANT: (
            "has only one value, so it tells nothing.",
            "have only one value each, so they tell nothing.",
        ),
        Problem.MOSTLY_MISSING: ("is missing in most rows.", "are missing in most rows."),
    }
    for kind, (one, several) in wordings.items():
        if names := names_at(data, (index for index, own in zip(inputs, problems, strict=True) if own is kind)):
            yield _about_attributes(kind, names, one, several, "remove")


def _unlabelled(data: Dataset) -> Iterator[Finding]:
    name, count = data.target.name, int((~data.labelled).sum())
    if 0 < count < len(data):
        text = f"{counted(count, 'row has', 'rows have')} no “{name}”. Training and testing leave such rows out."
        steps = (FILTERS["drop-missing"].spec(attributes=join_names([name])),)
        yield Finding(Problem.NO_CLASS, text, (name,), "Drop the rows", steps)


def _rare_classes(data: Dataset) -> Iterator[Finding]:
    target = data.target
    rows = np.bincount(data.labels + 1, minlength=len(target.values) + 1)[1:]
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
