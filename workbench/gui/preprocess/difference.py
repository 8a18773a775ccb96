"""What a step does to a table."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.blocks import blocks, code_counts
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.summary import attributes_and_words
from workbench.engine.filters.choosing import quoted
from workbench.engine.wording import counted


@dataclass(frozen=True, eq=False)
class Difference:
    before: Dataset
    after: Dataset
    # Names of attributes and words.
    removed: tuple[str, ...]
    added: tuple[str, ...]
    changed: tuple[str, ...]
    same_rows: bool

    def text(self) -> str:
        named = (("Adds", self.added), ("Changes", self.changed), ("Removes", self.removed))
        parts = [f"{verb} {quoted(names)}." for verb, names in named if names]
        gained = len(self.after) - len(self.before)
        if gained:
            parts.append(f"{'Adds' if gained > 0 else 'Removes'} {counted(abs(gained), 'row')}.")
        elif not self.same_rows:
            parts.append("Changes which rows are used.")
        if self.same_rows and not np.array_equal(self.before.weights, self.after.weights):
            parts.append("Changes the weights of the rows.")
        return " ".join(parts) or "This step changes nothing in this table."


def difference(before: Dataset, after: Dataset, context: Context) -> Difference:
    old, new = places(before), places(after)
    same_rows = np.array_equal(before.row_numbers, after.row_numbers)

    def differs(first: int, second: int) -> bool:
        context.check()
        if first >= len(before.attributes) or second >= len(after.attributes):
            return False
        if (first == before.class_index) != (second == after.class_index):
            return True
        if _outline(before.attributes[first]) != _outline(after.attributes[second]):
            return True
        untouched = not same_rows or before.columns[first] is after.columns[second]
        if untouched or not before.attributes[first].is_ordered:
            return not untouched and bool(changed_cells(before, first, after, second).any())
        return not _same_numbers(before.columns[first], after.columns[second])

    return Difference(
        before,
        after,
        removed=tuple(name for name in old if name not in new),
        added=tuple(name for name in _commonest_words_first(after) if name not in old),
        changed=tuple(name for name in new if name in old and differs(old[name], new[name])),
        same_rows=same_rows,
    )


def _commonest_words_first(data: Dataset) -> list[str]:
    names = [attribute.name for attribute in data.attributes]
    if data.words:
        rows = code_counts(data.words.counts.indices[None], len(data.words.attributes))[0, 1:]
        names += [data.words.attributes[place].name for place in np.argsort(-rows, kind="stable").tolist()]
    return names


def _same_numbers(was: np.ndarray, now: np.ndarray) -> bool:
    """Bytes are compared at a fraction of the cost of a numpy call, which counts among thousands of attributes."""
    return all(was[rows].tobytes() == now[rows].tobytes() for rows in blocks(len(was)))


def places(data: Dataset) -> dict[str, int]:
    return {attribute.name: index for index, attribute in enumerate(attributes_and_words(data))}


def changed_cells(before: Dataset, first: int, after: Dataset, second: int) -> np.ndarray:
    """Which cells read differently in two columns of the same rows."""
    old, new = before.attributes[first], after.attributes[second]
    if old.kind is not new.kind:
        return np.ones(len(before), bool)
    was, now = before.columns[first], after.columns[second]
    if old.kind is Kind.TEXT:
        import pyarrow.compute as pc

        from workbench.engine.data.reading import arrays

        differ = ~arrays.flags(pc.equal(was, now))
    elif old.is_nominal:
        codes = {value: code for code, value in enumerate(new.values)}
        differ = np.array([*(codes.get(value, -2) for value in old.values), -1])[was] != now
    else:
        differ = was != now
    return differ & ~(before.missing(first) & after.missing(second))


def _outline(attribute: Attribute) -> tuple[object, ...]:
    return attribute.kind, attribute.values, attribute.role
