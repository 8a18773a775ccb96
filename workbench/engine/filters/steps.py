"""Running a list of steps, and keeping it in an order that can be tested honestly."""

from collections.abc import Iterable, Sequence
from typing import Any

from workbench.engine.catalogue import Holds, Spec, join_names, split_names
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters import FILTERS
from workbench.engine.filters.choosing import AbsentAttribute, AbsentValue, all_names
from workbench.engine.filters.filter import Filter, Timing, Transform


def describe_step(step: Spec) -> str:
    """One plain line, such as `Remove “age”`."""
    return FILTERS[step.name].describe(FILTERS.settings(step))


def divide_steps(steps: Sequence[Spec]) -> tuple[tuple[Spec, ...], tuple[Spec, ...]]:
    """The steps that are applied once to the whole table, and those that are run on each training part."""
    first = next((i for i, step in enumerate(steps) if FILTERS[step.name].timing is not Timing.EDIT), len(steps))
    return tuple(steps[:first]), tuple(steps[first:])


def add_step(steps: Sequence[Spec], step: Spec, data: Dataset) -> tuple[Spec, ...]:
    """The steps with one more: last, or before those run in each fold if it cannot follow them.

    `data` is the table that the steps give.
    """
    entry, settings = FILTERS[step.name], FILTERS.settings(step)
    subjects = {settings.get("attribute"), settings.get("name"), *split_names(settings.get("attributes", ""))}
    changes_subjects = entry.timing is Timing.EDIT and entry.fit and entry.name != "keep"
    edits_class = changes_subjects and data.class_index is not None and data.target.name in subjects
    once, in_folds = divide_steps(steps)
    return (*once, step, *in_folds) if entry.comes_first or edits_class else (*steps, step)


def fit_steps(
    data: Dataset, steps: Iterable[Spec], context: Context, *, earlier: Sequence[Spec] = (), in_fold: bool = False
) -> tuple[Dataset, tuple[Transform, ...]]:
    """Run the steps on a table. Returns what comes out, and what must be done to other rows to match it.

    `earlier` are the steps that the table has been through. `in_fold` says that the steps have been accepted on the
    whole table, so an attribute that is absent now is one that a learned step did not make from these rows.
    """
    transforms = []
    learned = next(iter(divide_steps(earlier)[1]), None)
    for step in steps:
        context.check()
        entry = FILTERS[step.name]
        if learned and entry.comes_first:
            raise _out_of_order(step, learned)
        changed, transform = _run_in_fold(data, step, context) if in_fold and learned else _run(data, step, context)
        if learned and transform and not _same_class(data, changed):
            raise _out_of_order(step, learned)
        if transform:
            transforms.append(transform)
        if not learned and entry.timing is not Timing.EDIT:
            learned = step
        data = changed
    return data, tuple(transforms)


def replay(transforms: Iterable[Transform], data: Dataset) -> Dataset:
    for transform in transforms:
        data = transform.apply(data)
    return data


def needed_inputs(transforms: Sequence[Transform], outputs: Iterable[str]) -> frozenset[str]:
    """The attributes of the original table from which these ones are made."""
    names = frozenset(outputs)
    for transform in reversed(transforms):
        names = transform.needs(names)
    return names


def _run(data: Dataset, step: Spec, context: Context) -> tuple[Dataset, Transform | None]:
    entry, settings = FILTERS[step.name], FILTERS.settings(step)
    _check_filled_in(entry, settings)
    if entry.comes_first:
        _check_made_in_time(data, settings["attribute"])
    transform = entry.fit(data, settings, context) if entry.fit else None
    if transform:
        data = transform.apply(data)
    if entry.change_rows:
        data = entry.change_rows(data, settings, context)
    if len(data) == 0:
        raise InputError(f"No row is left after the step: {describe_step(step)}. Change the step or remove it.")
    return data, transform


def _run_in_fold(data: Dataset, step: Spec, context: Context) -> tuple[Dataset, Transform | None]:
    """Run a step on those of its attributes that this fold has."""
    entry, settings = FILTERS[step.name], FILTERS.settings(step)
    for parameter in entry.parameters:
        if parameter.holds is Holds.ATTRIBUTES and (names := split_names(settings[parameter.name])):
            known = all_names(data)
            settings[parameter.name] = join_names(name for name in names if name in known)
            if not settings[parameter.name]:
                return data, None
    try:
        return _run(data, entry.spec(**settings), context)
    except AbsentAttribute:
        return data, None
    except AbsentValue as error:
        raise InputError(
            f"This step cannot be tested: {describe_step(step)}. It names a value that is worked out afresh in each "
            "fold, and differs between them. Use the bands step, whose limits are fixed."
        ) from error


def _check_filled_in(entry: Filter, settings: dict[str, Any]) -> None:
    for parameter in entry.parameters:
        value = settings[parameter.name]
        is_list = parameter.holds in (Holds.ATTRIBUTES, Holds.VALUES)
        if not parameter.blank_means and (not split_names(value) if is_list else value == ""):
            raise InputError(f"{entry.title}: “{parameter.name}” is not filled in. {parameter.help}")


def _check_made_in_time(data: Dataset, name: str) -> None:
    """`add_step` may have put a step before the one that makes its attribute."""
    try:
        data.index(name)
    except InputError as error:
        raise InputError(
            f"{error} If a later step makes it, that step must come before the learned and training-only ones."
        ) from None


def _same_class(before: Dataset, after: Dataset) -> bool:
    if before.class_index is None or after.class_index is None:
        return before.class_index is after.class_index
    return before.target == after.target and before.labels is after.labels


def _out_of_order(step: Spec, learned: Spec) -> InputError:
    return InputError(
        f"This step comes too late: {describe_step(step)}. The class and the cells must be settled before the rows are "
        f"divided for testing. Put it before the step: {describe_step(learned)}."
    )
