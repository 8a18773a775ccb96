"""Running a list of steps."""

from collections.abc import Iterable, Sequence

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters import FILTERS
from workbench.engine.filters.filter import Timing, Transform


def divide_steps(steps: Sequence[Spec]) -> tuple[tuple[Spec, ...], tuple[Spec, ...]]:
    """The steps that are applied once to the whole table, and those that are run on each training part."""
    first = next((i for i, step in enumerate(steps) if FILTERS[step.name].timing is not Timing.EDIT), len(steps))
    return tuple(steps[:first]), tuple(steps[first:])


def fit_steps(data: Dataset, steps: Iterable[Spec], context: Context) -> tuple[Dataset, tuple[Transform, ...]]:
    """Run the steps on a table. Returns what comes out, and what must be done to other rows to match it."""
    transforms = []
    for step in steps:
        context.check()
        entry, settings = FILTERS[step.name], FILTERS.settings(step)
        if entry.fit:
            transforms.append(entry.fit(data, settings, context))
            data = transforms[-1].apply(data)
        elif entry.change_rows:
            data = entry.change_rows(data, settings, context)
    return data, tuple(transforms)


def replay(transforms: Iterable[Transform], data: Dataset) -> Dataset:
    for transform in transforms:
        data = transform.apply(data)
    return data
