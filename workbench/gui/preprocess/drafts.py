"""Trying out a step before it joins the list."""

from dataclasses import replace

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.filters.steps import add_step
from workbench.gui.preparing import Prepared, StepRefused, prepare
from workbench.gui.preprocess.difference import Difference, difference


class Drafts:
    """Drafts of a new step, or of the one at a given place. The slow methods run on a lane."""

    def __init__(self, prepared: Prepared, place: int | None) -> None:
        self._now = prepared
        self._place = place
        self._last_start = self._now

    def steps_with(self, step: Spec) -> tuple[tuple[Spec, ...], int]:
        """The whole list with this draft in it, and its place there."""
        steps = self._now.work.steps
        if self._place is not None:
            return (*steps[: self._place], step, *steps[self._place + 1 :]), self._place
        new = add_step(steps, step, self._now.data)
        return new, next((place for place, old in enumerate(steps) if new[place] != old), len(steps))

    def start_of(self, step: Spec, context: Context) -> Prepared:
        """What the step will be given. It is kept, since the next draft mostly starts there too."""
        steps, place = self.steps_with(step)
        known = self._last_start if self._last_start.work.steps == steps[:place] else self._now
        self._last_start = start = self._prepare(steps[:place], known, context)
        return start

    def try_out(self, step: Spec, context: Context) -> Difference:
        """Raises InputError if the step fails, or makes a later one fail."""
        (steps, place), before = self.steps_with(step), self.start_of(step, context)
        try:
            after = self._prepare(steps[: place + 1], before, context)
        except StepRefused as refusal:
            raise refusal.cause from None
        self._prepare(steps, after, context)
        return difference(before.data, after.data, context)

    def _prepare(self, steps: tuple[Spec, ...], known: Prepared, context: Context) -> Prepared:
        return prepare(replace(known.work, steps=steps), known.hold_back, context, known)
