"""Following an attribute that a tree tests back through the steps, to the column of the file that it comes from."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import GroupLeftOut
from workbench.engine.filters.attribute_edits import ClassChoice, Removal, Renaming, RoleChange
from workbench.engine.filters.derive import Derivation
from workbench.engine.filters.discretize import Binning
from workbench.engine.filters.filter import Transform
from workbench.engine.filters.one_hot import OneHot
from workbench.engine.filters.pca import Projection
from workbench.engine.filters.replace_missing import Filling
from workbench.engine.filters.retype import Retyping
from workbench.engine.filters.scaling import Bending, Rescaling
from workbench.engine.filters.set_aside import Relisted
from workbench.engine.filters.steps import replay
from workbench.engine.filters.value_edits import Relabelling
from workbench.engine.filters.words import WordCounting

# Far beyond any measurement, yet no step overflows on it.
_FARTHEST = 1e150


@dataclass(frozen=True)
class Trace:
    """A column, and the steps that make a tested attribute from it alone. They are run, never imitated."""

    source: Attribute
    steps: tuple[Transform, ...]
    tested: Attribute

    def of_labels(self) -> np.ndarray:
        """What the tree sees for each value of a nominal column, then for an unseen one, then for a missing one."""
        values = self.source.values
        unseen = "?" * (1 + max(map(len, (*values, *self.tested.values))))
        codes = np.append(np.arange(len(values) + 1), MISSING_CODE).astype(np.int32)
        seen = self._through(self.steps, replace(self.source, values=(*values, unseen)), codes, self.tested.name)
        return np.where(seen < len(self.tested.values), seen, np.nan) if self.tested.is_nominal else seen

    def of_numbers(self, numbers: np.ndarray) -> np.ndarray:
        return self._through(self.steps, self.source, numbers, self.tested.name)

    def bin_limits(self) -> np.ndarray | None:
        """Where a step cuts the column into bins, in the column's own units."""
        for place, step in enumerate(self.steps):
            if isinstance(step, Binning):
                return replace(self, steps=self.steps[:place], tested=Attribute(step.names[0], Kind.NUMERIC)).limits(
                    step.cuts[0]
                )
        return None

    def limits(self, thresholds: np.ndarray) -> np.ndarray:
        """The largest numbers that the steps leave at or below these thresholds, exact to the last bit."""
        if not any(isinstance(step, Rescaling | Bending) for step in self.steps):
            return thresholds
        low, high = (_ranks(np.full(len(thresholds), end).view(np.int64)) for end in (-_FARTHEST, _FARTHEST))
        while (low + 1 < high).any():
            middle = (low & high) + ((low ^ high) >> 1)
            above = self.of_numbers(_ranks(middle).view(float)) > thresholds
            low, high = np.where(above, low, middle), np.where(above, middle, high)
        return _ranks(low).view(float)

    @staticmethod
    def _through(steps: Sequence[Transform], source: Attribute, cells: np.ndarray, name: str) -> np.ndarray:
        made = replay(steps, Dataset.of("probe", [source], [cells]))
        return made.numbers(made.index(name))


def _ranks(bits: np.ndarray) -> np.ndarray:
    """Turns the bits of floats into integers in the same order, and back."""
    return bits ^ ((bits >> 63) & np.iinfo(np.int64).max)


def trace(tested: Attribute, transforms: Sequence[Transform], table: Dataset) -> Trace:
    """`table` is as it was read. An attribute that cannot be traced to one of its columns is refused."""
    if tested.is_word:
        raise _refusal(tested, "counts a word")
    name, steps = tested.name, list[Transform]()
    for step in reversed(transforms):
        (earlier,) = step.needs(frozenset({name})) if isinstance(step, Renaming | OneHot) else (name,)
        match step:
            case Renaming() if earlier != name:
                steps.append(step)
            case OneHot() if any(name in made for made in step.new_names):
                steps.append(_for_one(step, earlier))
            case Filling() | Rescaling() | Bending() | Binning() | Relisted() if name in step.names:
                steps.append(_for_one(step, name))
            case Relabelling() if name == step.name:
                steps.append(step)
            case _ if reason := _obstacle(step, name):
                raise _refusal(tested, reason)
        name = earlier
    source = table.attributes[table.index(name)]
    if source.numbers_as_labels:
        if any(isinstance(step, Relabelling) for step in steps):
            raise _refusal(tested, "was the class when its values were changed")
        source = Attribute(name, Kind.NUMERIC)
    return Trace(source, tuple(reversed(steps)), tested)


def _obstacle(step: Transform, name: str) -> str:
    match step:
        case Derivation():
            return "is worked out by a formula" if step.attribute.name == name else ""
        case Projection():
            return "is a principal component" if name in step.new_names else ""
        case Retyping():
            return "had its type changed by a step" if any(a.name == name for a in step.attributes) else ""
        case ClassChoice():
            return "was the class for some of the steps" if step.name == name else ""
        case Removal() | RoleChange() | GroupLeftOut() | WordCounting() | Renaming() | Relabelling():
            return ""
        case OneHot() | Filling() | Rescaling() | Bending() | Binning() | Relisted():
            return ""
    return "may be changed by a step that the code cannot repeat"


def _for_one(step: Any, name: str) -> Transform:
    """A step whose fields have an item for each of its `names`, cut down to one of them."""
    place = step.names.index(name)
    lists = {field.name: items for field in fields(step) if not isinstance(items := getattr(step, field.name), str)}
    return replace(step, **{key: items[place : place + 1] for key, items in lists.items()})


def _refusal(tested: Attribute, reason: str) -> InputError:
    return InputError(
        f"This tree cannot be written as code, because it tests “{tested.name}”, which {reason}. Save the model to "
        "score new files, or save the table after its steps and train on that."
    )
