"""Searching for a learner's settings within its training rows."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.engine.catalogue import Parameter, Spec, Value
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.folds import Fold
from workbench.engine.evaluation.trying import Loss, error, fold_losses
from workbench.engine.learners import LEARNERS

if TYPE_CHECKING:
    from workbench.engine.evaluation.experiment import Experiment

BUDGET = Parameter("budget", "Settings to try", 30, "The most settings that a search tries.", 2, 1000, step=10)
INNER_FOLDS = Parameter("folds", "Inner folds", 5, "The folds of the training rows that judge each setting.", 2, 100)
# A grid with more cells than this is drawn from, and not listed.
_MOST_CELLS_LISTED = 20_000

Ranges = tuple[tuple[str, tuple[Value, ...]], ...]


class Trial(NamedTuple):
    learner: Spec
    # In the inner folds: the share of wrong rows, or the RMSE. The lowest of many flatters its setting.
    error: float


@dataclass(frozen=True)
class Tuning:
    """Parameters with their values to try. No values mean the usual ones, and no parameters the usual ones."""

    ranges: Ranges | Mapping[str, Iterable[Value]] = ()
    budget: int = int(BUDGET.default)
    folds: int = int(INNER_FOLDS.default)

    def __post_init__(self) -> None:
        object.__setattr__(self, "ranges", tuple((name, tuple(values)) for name, values in dict(self.ranges).items()))
        object.__setattr__(self, "budget", BUDGET.read(self.budget))
        object.__setattr__(self, "folds", INNER_FOLDS.read(self.folds))

    def grid(self, spec: Spec, is_number: bool = True) -> dict[str, tuple[Value, ...]]:
        """The checked values of each parameter that is searched."""
        learner, asked = LEARNERS[spec.name], dict(self.ranges) or dict.fromkeys(usually_tuned(spec, is_number), ())
        if not asked:
            raise InputError(f"{learner.short_title} has no settings to tune here. Choose another learner.")
        return {
            name: tuple(dict.fromkeys(map(learner.parameter(name).read, values))) or usual_values(spec, name)
            for name, values in asked.items()
        }

    def candidates(self, spec: Spec, seed: int, is_number: bool = True) -> list[Spec]:
        """The whole grid, or as many of its cells as the budget allows. The cell nearest `spec` is first."""
        grid, own = self.grid(spec, is_number), LEARNERS.settings(spec)
        nearest = [own[name] if own[name] in values else values[0] for name, values in grid.items()]
        found: dict[Spec, None] = {}
        for cell in itertools.chain([nearest], _shuffled_cells(list(grid.values()), seed)):
            found[_with_settings(spec, dict(zip(grid, cell, strict=True)))] = None
            if len(found) == self.budget:
                break
        return list(found)


def suited_parameters(spec: Spec, is_number: bool) -> list[Parameter]:
    """The learner's parameters that matter for this kind of class, first those with values worth trying."""
    suited = (p for p in LEARNERS[spec.name].parameters if is_number or not p.for_numbers)
    return sorted(suited, key=lambda p: not p.tried)


def usually_tuned(spec: Spec, is_number: bool) -> list[str]:
    """The numbers that have a range in the catalogue, and that matter with this class and the other settings."""
    own = LEARNERS.settings(spec)
    ranged = (p for p in suited_parameters(spec, is_number) if p.tried and not isinstance(p.default, str))
    return [p.name for p in ranged if not p.only_if or own[p.only_if[0]] in p.only_if[1]]


def usual_values(spec: Spec, name: str) -> tuple[Value, ...]:
    """The catalogue's values, and the spec's own."""
    values = dict.fromkeys((*LEARNERS[spec.name].parameter(name).usual_values, own := LEARNERS.settings(spec)[name]))
    return tuple(values if isinstance(own, bool | str) else sorted(values))


def _shuffled_cells(axes: Sequence[Sequence[Value]], seed: int) -> Iterator[Sequence[Value]]:
    random = np.random.default_rng(seed)
    if math.prod(map(len, axes)) > _MOST_CELLS_LISTED:
        return ([axis[int(random.integers(len(axis)))] for axis in axes] for _ in range(_MOST_CELLS_LISTED))
    cells = list(itertools.product(*axes))
    return (cells[place] for place in random.permutation(len(cells)))


def _with_settings(spec: Spec, settings: dict[str, Value]) -> Spec:
    """A setting that another searched one makes idle is left out, so that the budget is not spent on twins."""
    learner = LEARNERS[spec.name]
    for name, value in settings.items():
        needs = learner.parameter(name).only_if
        if not (needs and needs[0] in settings and settings[needs[0]] not in needs[1]):
            spec = learner.varied(spec, name, value)
    return spec


def search(experiment: "Experiment", training: Dataset, context: Context) -> tuple[Trial, ...]:
    """The candidates, best first, by a cross-validation of these rows alone. A tie goes to the earlier one."""
    assert experiment.tuning
    specs = experiment.tuning.candidates(experiment.learner, experiment.seed, not training.target.is_nominal)
    folds = experiment.inner_folds(training, experiment.tuning.folds)
    if not folds:
        return (Trial(specs[0], math.nan),)
    fold_context = context.with_threads(context.threads // len(folds))

    def try_all(fold: Fold) -> list[Loss]:
        parts = training.take(fold.training_rows), training.take(fold.test_rows)
        return fold_losses(experiment, specs, *parts, fold_context)

    errors = [error(lost, training) for lost in np.sum(context.map(try_all, folds), axis=0)]
    return tuple(Trial(specs[place], errors[place]) for place in np.argsort(errors, kind="stable"))
