"""A new file, read as a model's training table was, and what is odd about it."""

import difflib
import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.reading.matching import Matched, MissingColumns, Tally, read_matching, unseen_note
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.data.reading.words import quoted
from workbench.engine.errors import InputError
from workbench.engine.filters.conversion import texts_of
from workbench.engine.filters.derive import Derivation
from workbench.engine.filters.retype import Retyping
from workbench.engine.filters.steps import needed_inputs, replay
from workbench.engine.filters.words import WordCounting
from workbench.engine.storage.models import SavedModel
from workbench.engine.storage.ranges import far_notes, far_numbers, share_notes

# So many words, and no number or date among them, are no slips.
_LEAST_UNREADABLE = 5
_FORMULAS_DIFFER = " A formula still reads them as they are."


class UnreadableColumn(MissingColumns):
    """The column is there, but nothing in it is a number or a date, so every row would be scored without it."""

    def __init__(self, attribute: Attribute, matched: Matched) -> None:
        others = {name: column for name, column in matched.columns.items() if name != attribute.name}
        super().__init__(matched.data.name, [attribute.name], matched.names, others)
        self.column = matched.columns[attribute.name]
        wanted = "dates like 2024-12-31" if attribute.kind is Kind.DATE else "numbers"
        self.args = (
            f"The model needs {wanted} for “{attribute.name}”, but “{self.column}” in {matched.data.name} has only "
            f"{quoted(list(matched.unreadable[attribute.name]), 3)}. Correct that column, or empty it.",
        )


@dataclass(frozen=True, eq=False)
class NewFile:
    model: SavedModel
    path: Path
    matched: Matched
    # For each attribute that has any: how many numbers lie far outside the training range, and the furthest.
    far: dict[str, tuple[int, float]]
    # For each attribute that has any: the values that the model has no place for, and how often each occurs.
    unseen: dict[str, Tally]
    # For each needed attribute that has any: how many cells are empty or marked as missing.
    gaps: dict[str, int]

    @property
    def has_classes(self) -> bool:
        return self.model.class_sources <= self.matched.columns.keys()

    @property
    def notes(self) -> list[str]:
        model = self.model
        as_read, after_steps = (
            {name: unseen_note(name, tally, {name} == model.class_sources) for name, tally in unseen.items()}
            for unseen in (self.matched.unseen, self.unseen)
        )
        notes = [note for note in self.matched.notes if note not in as_read.values()]
        in_formulas = _read_by_formulas(model) if after_steps else ()
        notes += [note + _FORMULAS_DIFFER * (name in in_formulas) for name, note in after_steps.items()]
        return [*notes, *far_notes(model, self.far), *share_notes(model, self.matched.data)]


def read_new_file(
    model: SavedModel,
    path: str | os.PathLike[str],
    *,
    mapping: Mapping[str, str] | None = None,
    options: ReadOptions | None = None,
    context: Context | None = None,
) -> NewFile:
    """`mapping` names the file's column for an attribute. Raises MissingColumns if a needed one is not there."""
    names = {attribute.name for attribute in model.attributes}
    if unknown := [name for name in mapping or () if name not in names]:
        needs = quoted(list(model.needed), 12) or "none"
        raise InputError(f"The model has no attribute called {quoted(unknown)}. It needs {needs}.")
    matched = read_matching(
        path,
        model.attributes,
        min(model.class_sources) if len(model.class_sources) == 1 else None,
        trained=model.source,
        needed=frozenset(model.needed),
        wanted=model.class_sources.union(model.needed),
        mapping=mapping,
        options=options,
        keep_unseen=True,
        context=context,
    )
    _check_types(model, matched)
    _check_readable(model, matched)
    return NewFile(
        model, Path(path), matched, far_numbers(model, matched.data), _unseen(model, matched), _gaps(model, matched)
    )


def likeliest_column(error: MissingColumns) -> str | None:
    """The spare column whose words are most like those of the first missing attribute, if any is like it."""

    def words(name: str) -> str:
        return " ".join(sorted(re.findall(r"[^\W_]+", name.casefold())))

    taken = {*error.matched.values(), *([error.column] if isinstance(error, UnreadableColumn) else ())}
    spare = {words(name): name for name in error.offered if name not in taken}
    return next((spare[like] for like in difflib.get_close_matches(words(error.missing[0]), spare, 1, 0.5)), None)


def _check_types(model: SavedModel, matched: Matched) -> None:
    asked, read = dict(matched.data.source.asked.types), model.class_sources.union(model.needed)
    for attribute in model.attributes if asked else ():
        column = matched.columns.get(attribute.name, "")
        # A class of whole numbers becomes labels after it is read.
        fitting = (attribute.kind, Kind.NUMERIC if attribute.numbers_as_labels else None)
        if attribute.name in read and asked.get(column, attribute.kind) not in fitting:
            raise InputError(
                f"The model learned “{attribute.name}” as {attribute.kind}, so “{column}” cannot be read as "
                f"{asked[column]}. Leave its type unset, or train again with that type."
            )


def _check_readable(model: SavedModel, matched: Matched) -> None:
    for name, tally in matched.unreadable.items():
        index = matched.data.index(name)
        if name in model.needed and sum(tally.values()) >= _LEAST_UNREADABLE and matched.data.missing(index).all():
            raise UnreadableColumn(model.attributes[index], matched)


def _unseen(model: SavedModel, matched: Matched) -> dict[str, Tally]:
    """A step may find a use for a new label, as a number or as words, or no label for a new number."""
    unseen, transforms = dict(matched.unseen), model.transforms
    for place, step in enumerate(transforms):
        if isinstance(step, WordCounting):
            for source in needed_inputs(transforms[:place], (own.source for own in step.vocabularies)):
                unseen.pop(source, None)
        elif isinstance(step, Retyping):
            before = replay(transforms[:place], replace(matched.data, class_index=model.class_index))
            after = step.apply(before)
            for index in (before.index(attribute.name) for attribute in step.attributes):
                old = before.attributes[index]
                sources = needed_inputs(transforms[:place], [old.name])
                if len(sources) == 1 and old.kind is not after.attributes[index].kind:
                    lost = np.flatnonzero(after.missing(index) & ~before.missing(index))
                    unseen[min(sources)] = Counter(texts_of(old, before.columns[index].take(lost)).to_pylist())
    return {name: tally for name, tally in unseen.items() if tally}


def _read_by_formulas(model: SavedModel) -> set[str]:
    steps = model.transforms
    formulas = ((place, step) for place, step in enumerate(steps) if isinstance(step, Derivation))
    return {name for place, step in formulas for name in needed_inputs(steps[:place], step.sources)}


def _gaps(model: SavedModel, matched: Matched) -> dict[str, int]:
    data = matched.data
    counts = {
        name: np.count_nonzero(data.missing(data.index(name))) - sum(matched.unreadable.get(name, {}).values())
        for name in model.needed
    }
    return {name: int(count) for name, count in counts.items() if count}
