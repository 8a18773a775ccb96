"""Judging the attributes on all the rows, and again in each fold to see how much of that is chance."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.folds import Fold
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.filters import FILTERS
from workbench.engine.filters.select import MEASURES, MOST_FOLDS, SELECT, USUAL_FOLDS, WITH_A_LEARNER, Measure
from workbench.engine.filters.steps import replay
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import counted


class Standing(NamedTuple):
    """How one attribute did. The mean and the deviation are over the folds that have it, and NaN without any."""

    rank: int
    name: str
    merit: float
    kept: bool
    mean: float
    deviation: float
    folds_kept: int


@dataclass(frozen=True, eq=False)
class Assessment:
    # The `select` step whose settings were used.
    step: Spec
    rows: int
    # The attribute whose rows stayed together in the folds.
    group: str
    # The best first. A search's own choices come first, then the others by how many folds chose them.
    names: tuple[str, ...]
    merits: np.ndarray
    # A line for each fold, with each attribute's merit and its place from 0. NaN where the fold lacks the attribute.
    fold_merits: np.ndarray
    fold_places: np.ndarray

    @property
    def measure(self) -> Measure:
        return MEASURES[FILTERS.settings(self.step)["by"]]

    @property
    def folds(self) -> int:
        return len(self.fold_merits)

    @property
    def chosen(self) -> tuple[str, ...]:
        return self.names[: int(self.merits.sum()) if self.measure.is_search else FILTERS.settings(self.step)["top"]]

    @property
    def caption(self) -> str:
        settings = FILTERS.settings(self.step)
        learner = f" with {settings['learner']}" if settings["by"] in WITH_A_LEARNER else ""
        is_sampled = settings["by"] in ("relieff", "forward") and 0 < settings["rows"] < self.rows
        sample = f"a sample of about {settings['rows']:,} of " if is_sampled else ""
        folds = f", {self.folds} folds" if self.folds else ""
        folds += f", grouped by {self.group}" if self.group else ""
        return f"{self.measure.title}{learner}, on {sample}{counted(self.rows, 'row')}{folds}"

    def with_top(self, top: int) -> "Assessment":
        return replace(self, step=SELECT.spec(**dict(self.step.changes) | {"top": top}))

    def standings(self) -> list[Standing]:
        present, kept = np.ma.masked_invalid(self.fold_merits), len(self.chosen)
        means = deviations = np.full(len(self.names), np.nan)
        if self.folds:
            means, deviations = present.mean(axis=0).filled(np.nan), present.std(axis=0).filled(np.nan)
        times = (self.fold_merits == 1 if self.measure.is_search else self.fold_places < kept).sum(axis=0)
        columns = zip(
            self.names, self.merits.tolist(), means.tolist(), deviations.tolist(), times.tolist(), strict=True
        )
        return [Standing(at + 1, name, merit, at < kept, *rest) for at, (name, merit, *rest) in enumerate(columns)]


def assess(
    data: Dataset, step: Spec, steps: Sequence[Spec], folds: int, context: Context, seed: int = 1, group: str = ""
) -> Assessment:
    """Judge the attributes that the `steps` leave. The learned steps are fitted afresh in each fold.

    Permutation importance is the mean over the folds, so it takes 10 of them where `folds` is 0.
    """
    from workbench.engine.selection.choosing import best_first, check, choose, held_out_merits

    settings, context = FILTERS.settings(step), replace(context, seed=seed)
    is_held_out = settings["by"] == "permutation"
    if folds > MOST_FOLDS:
        raise InputError(f"Attributes are judged in at most {MOST_FOLDS} folds, not {folds}.")
    # CART takes either kind of class, so it refuses only a table that has nothing to learn from.
    job = Experiment(data, Spec("cart"), CrossValidation(folds or USUAL_FOLDS, group=group), seed, tuple(steps))
    edited, _ = job.edit(context)
    whole, _ = job.prepare(edited, context, in_fold=False)
    LEARNERS[job.learner.name].check(whole)
    check(whole, settings)
    parts = job.test.folds(edited, seed) if folds or is_held_out else []
    names, finished = [attribute.name for attribute in whole.input_attributes], itertools.count(1)
    context.progress(0, "Judging the attributes")
    choice = None if is_held_out else choose(whole, settings, context)
    inner = context.with_threads(context.threads // max(len(parts), 1))

    def judge(fold: Fold) -> np.ndarray:
        training, transforms = job.prepare(edited.take(fold.training_rows), inner)
        if is_held_out:
            found = held_out_merits(training, replay(transforms, edited.take(fold.test_rows)), settings, inner)
        else:
            found = choose(training, settings, inner).merits
        if settings["by"] == "chi-squared":
            # It grows with the number of rows, of which a fold has fewer.
            found = found * whole.class_counts().sum() / (training.class_counts().sum() or 1)
        places = np.where(np.isnan(found), np.nan, np.argsort(best_first(found)))
        own = {attribute.name: place for place, attribute in enumerate(training.input_attributes)}
        done = next(finished)
        context.progress(done / len(parts), f"Judged {done} of {len(parts)} folds")
        return np.pad([found, places], ((0, 0), (0, 1)), constant_values=np.nan)[:, [own.get(n, -1) for n in names]]

    in_folds, places = np.reshape(context.map(judge, parts), (len(parts), 2, len(names))).swapaxes(0, 1)
    merits = choice.merits if choice else np.ma.masked_invalid(in_folds).mean(axis=0).filled(0)
    order = best_first(merits)
    if choice and MEASURES[settings["by"]].is_search:
        order = list(dict.fromkeys([*choice.chosen, *best_first(np.nansum(in_folds, axis=0))]))
    ranked = tuple(names[place] for place in order)
    return Assessment(step, len(edited), group, ranked, merits[order], in_folds[:, order], places[:, order])


def rank(
    data: Dataset, by: str = "info-gain", *, filters: Iterable[str] = (), folds: int = 0, seed: int = 1
) -> Assessment:
    """Rank the attributes or search among them. `by` is `method:key=value,...`, with the `select` filter's options."""
    return assess(data, select_step(by), tuple(map(FILTERS.parse, filters)), folds, Context(), seed)


def select_step(by: str) -> Spec:
    method, _, options = by.partition(":")
    return FILTERS.parse(f"select:by={method},{options}")
