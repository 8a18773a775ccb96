"""Working out the table that the window shows from the user's steps."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.steps import describe_step, divide_steps, fit_steps
from workbench.gui.history import Work

# Gives the positions of the rows to keep out of sight, in the table after the steps that are applied once.
HoldBack = Callable[[Dataset], np.ndarray]


@dataclass(frozen=True, eq=False)
class Prepared:
    work: Work
    hold_back: HoldBack | None
    # All rows after the steps that are applied once, those of them that may be seen, and these after the other steps.
    edited: Dataset
    visible: Dataset
    data: Dataset

    @property
    def held_back(self) -> int:
        return len(self.edited) - len(self.visible)

    def held_numbers(self) -> np.ndarray:
        """The numbers in the file of the rows that are held back."""
        numbers = self.edited.row_numbers
        return numbers[~np.isin(numbers, self.visible.row_numbers)]


def prepare(work: Work, hold_back: HoldBack | None, context: Context, known: Prepared | None = None) -> Prepared:
    """Run the steps, carrying on from a `known` outcome where its steps are the first of these."""
    once = len(divide_steps(work.steps)[0])
    edited, done = work.source, 0
    if known and known.work.source is work.source:
        known_once = divide_steps(known.work.steps)[0]
        if work.steps[: len(known_once)] == known_once:
            edited, done = known.edited, len(known_once)
    edited = _run(edited, work, range(done, once), context)

    if known and known.edited is edited and known.hold_back == hold_back:
        visible = known.visible
        carries_on = work.steps[: len(known.work.steps)] == known.work.steps and done == once
        data, done = (known.data, len(known.work.steps)) if carries_on else (visible, once)
    else:
        visible = data = _without_held_rows(edited, hold_back)
        done = once
    return Prepared(work, hold_back, edited, visible, _run(data, work, range(done, len(work.steps)), context))


def _run(data: Dataset, work: Work, places: range, context: Context) -> Dataset:
    for place in places:
        step = work.steps[place]
        context.progress((place - places.start) / len(places), describe_step(step))
        try:
            data, _ = fit_steps(data, [step], context, earlier=work.steps[:place])
        except InputError as error:
            raise StepRefused(error, describe_step(step)) from error
    return data


class StepRefused(InputError):
    def __init__(self, cause: InputError, description: str) -> None:
        super().__init__(str(cause) if description in str(cause) else f"{description}: {cause}", cause.remedy)
        self.cause = cause


def _without_held_rows(edited: Dataset, hold_back: HoldBack | None) -> Dataset:
    shown = np.ones(len(edited), bool)
    if hold_back:
        # A table that cannot be split has no test rows. Training it says why.
        with suppress(InputError):
            shown[hold_back(edited)] = False
    return edited if shown.all() else edited.take(np.flatnonzero(shown))
