"""Working out the table that the window shows from the user's steps."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.set_aside import relisted
from workbench.engine.filters.steps import describe_step, divide_steps, fit_steps
from workbench.gui.history import Work

# Gives the positions of the rows to keep out of sight, in the table as it was read.
HoldBack = Callable[[Dataset], np.ndarray]


@dataclass(frozen=True, eq=False)
class Prepared:
    work: Work
    hold_back: HoldBack | None
    # Positions in the source. As in an Experiment, these rows are set aside before any step.
    held_rows: np.ndarray
    # The other rows after the steps that are applied once, and after all steps.
    edited: Dataset
    data: Dataset

    @property
    def held_back(self) -> int:
        return len(self.held_rows)


def prepare(work: Work, hold_back: HoldBack | None, context: Context, known: Prepared | None = None) -> Prepared:
    """Run the steps, carrying on from a `known` outcome where its steps are the first of these."""
    if known and (known.work.source is not work.source or known.hold_back != hold_back):
        known = None
    held = known.held_rows if known else _held_rows(work.source, hold_back)
    once, in_folds = divide_steps(work.steps)
    known_once, known_in_folds = divide_steps(known.work.steps if known else ())

    if known and once[: len(known_once)] == known_once:
        edited, done = known.edited, len(known_once)
    else:
        edited, done = relisted(work.source.without(held))[0], 0
    edited = _run(edited, work, range(done, len(once)), context)

    if known and once == known_once and in_folds[: len(known_in_folds)] == known_in_folds:
        data, done = known.data, len(known.work.steps)
    else:
        data, done = edited, len(once)
    return Prepared(work, hold_back, held, edited, _run(data, work, range(done, len(work.steps)), context))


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


def _held_rows(source: Dataset, hold_back: HoldBack | None) -> np.ndarray:
    if hold_back:
        # A table that cannot be split has no test rows. Training it says why.
        with suppress(InputError):
            return hold_back(source)
    return np.zeros(0, np.int64)
