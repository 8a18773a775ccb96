"""The value that describes a job, and the one function that runs it for the window, the command line and the API."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.attribute import Role
from workbench.engine.data.dataset import Dataset, check_row_count
from workbench.engine.errors import InputError
from workbench.engine.evaluation.curves import Ranking
from workbench.engine.evaluation.decisions import (
    BestThreshold,
    Costs,
    Decision,
    Threshold,
    check_has_classes,
    class_code,
)
from workbench.engine.evaluation.folds import Fold, Order, Units, WholeTable
from workbench.engine.evaluation.methods import CrossValidation, Method, SuppliedTest, ThreeWaySplit
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.running import run
from workbench.engine.evaluation.tuning import Tuning, search
from workbench.engine.filters import FILTERS
from workbench.engine.filters.filter import Transform
from workbench.engine.filters.set_aside import relisted
from workbench.engine.filters.steps import divide_steps, fit_steps, replay
from workbench.engine.learners import LEARNERS

__all__ = ["MOST_SEED", "Division", "Experiment", "classify", "run"]

MOST_SEED = 2**31 - 1
_THRESHOLD_FOLDS = 5


class Division(NamedTuple):
    """The edited table, the edits, the table whose rows are tested, and the folds."""

    data: Dataset
    edits: tuple[Transform, ...]
    test_data: Dataset
    folds: list[Fold]


@dataclass(frozen=True)
class GroupLeftOut(Transform):
    """A model that could read the group would learn the groups by heart."""

    name: str

    def apply(self, data: Dataset) -> Dataset:
        index = data.index(self.name)
        return data.with_column(index, replace(data.attributes[index], role=Role.IDENTIFIER), data.columns[index])


@dataclass(frozen=True)
class Experiment:
    data: Dataset
    learner: Spec
    test: Method
    seed: int = 1
    steps: tuple[Spec, ...] = ()
    decision: Decision | BestThreshold | None = None
    # A setting of the learner that was picked by looking at errors on these same rows.
    picked: str = ""
    # Each model then searches its own training rows for its settings, starting from `learner`.
    tuning: Tuning | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= MOST_SEED:
            raise InputError(f"The seed must be a whole number from 0 to {MOST_SEED}, not {self.seed}.")
        if self.tuning:
            self.tuning.grid(self.learner)

    def __str__(self) -> str:
        return f"{'tuned ' * bool(self.tuning)}{self.learner} on {self.data.name}, {self.test.title}, seed {self.seed}"

    @cached_property
    def hidden_rows(self) -> np.ndarray:
        """Positions in `data`. They are set aside before any step, so they stay the same as the steps change."""
        return self.test.hidden_rows(self.data, self.seed)

    @property
    def awaits_final_score(self) -> bool:
        return isinstance(self.test, ThreeWaySplit) and not self.test.final

    def final(self) -> "Experiment":
        """The same job, scored on its hidden rows. A decision set on the validation rows has not seen those."""
        if not isinstance(self.test, ThreeWaySplit):
            raise InputError("Only a split into training, validation and test rows has a final score.")
        decision = self.decision
        if isinstance(decision, Threshold | Costs) and not self.test.final:
            decision = replace(decision, saw_test_rows=False)
        return replace(self, test=replace(self.test, final=True), decision=decision, picked="")

    def cross_validated(self, fold_count: int = 10) -> "Experiment":
        """The same job under cross-validation, with hidden rows still hidden and groups still together."""
        test = CrossValidation(fold_count, order=self.inner_order, group=self.test.group)
        return replace(self, data=self._visible(), test=test)

    def for_trying(self) -> "Experiment":
        """The job on which to try settings by hand: with no search or threshold, and never on the hidden rows."""
        test = replace(self.test, final=False) if isinstance(self.test, ThreeWaySplit) else self.test
        return replace(self, test=test, tuning=None, decision=None)

    def edit(self, context: Context) -> tuple[Dataset, tuple[Transform, ...]]:
        """The table without its hidden rows, after the steps that are applied once."""
        visible, relisting = relisted(self._visible())
        data, edits = self._edit(visible, context)
        edits = (*relisting, *edits)
        if self.test.group:
            edits = (*edits, GroupLeftOut(self.test.group))
            data = edits[-1].apply(data)
        return data, edits

    def divide(self, context: Context) -> Division:
        data, edits = self.edit(context)
        check_row_count(len(data))
        if isinstance(self.test, ThreeWaySplit) and self.test.final:
            hidden = replay(edits[len(edits) - bool(self.test.group) :], self._edited_hidden_rows(context))
            return Division(data, edits, hidden, [WholeTable(len(data), len(hidden))])
        test_data = replay(edits, self.test.table) if isinstance(self.test, SuppliedTest) else data
        return Division(data, edits, test_data, self.test.folds(data, self.seed))

    def prepare(
        self, training: Dataset, context: Context, in_fold: bool = True
    ) -> tuple[Dataset, tuple[Transform, ...]]:
        """Some rows of the edited table after the steps that are fitted on each training part."""
        return fit_steps(training, divide_steps(self.steps)[1], self._seeded(context), in_fold=in_fold)

    def fit(self, training: Dataset, context: Context, check: bool = False) -> Pipeline:
        """With `check`, refuse rows that do not suit the learner. A fold goes unchecked: it may have just one class."""
        learner, (prepared, transforms) = LEARNERS[self.learner.name], self.prepare(training, context, not check)
        if check:
            learner.check(prepared)
            self._check_decision(training)
        trials = search(self, training, self._seeded(context)) if self.tuning else ()
        settled = replace(self, learner=trials[0].learner, tuning=None) if trials else self
        model = learner.fit(prepared, LEARNERS.settings(settled.learner), self._seeded(context))
        decision = self.decision
        if isinstance(decision, BestThreshold):
            decision = settled._best_threshold(decision, training, context)
        return Pipeline(transforms, prepared.attributes, model, training.target.values, decision, trials)

    def inner_folds(self, training: Dataset, most: int) -> list[Fold]:
        """Folds within some training rows, with groups and copies kept together. None if they cannot be divided."""
        units = Units.with_copies_together(training, self.test.group)
        if len(units) < 2 or not (training.labelled & (training.weights > 0)).any():
            return []
        return units.cross_validation(min(most, len(units)), self.inner_order, self.seed)

    def estimated_seconds(self, table: Dataset, threads: int) -> float:
        """Roughly, and 0 unless the learner is quadratic by nature. `table` is like the one that it will be given."""
        estimate = LEARNERS[self.learner.name].estimate_seconds
        if estimate is None or table.class_index is None:
            return 0.0
        fits, tested = self.test.effort(len(table))
        seconds = fits * estimate(table, LEARNERS.settings(self.learner), tested // fits) / min(threads, fits)
        tried = len(self.tuning.candidates(self.learner, self.seed)) * self.tuning.folds if self.tuning else 0
        return seconds * (1 + tried)

    def _seeded(self, context: Context) -> Context:
        return context if context.seed == self.seed else replace(context, seed=self.seed)

    def _edit(self, data: Dataset, context: Context) -> tuple[Dataset, tuple[Transform, ...]]:
        return fit_steps(data, divide_steps(self.steps)[0], self._seeded(context))

    def _visible(self) -> Dataset:
        return self.data.without(self.hidden_rows)

    def _edited_hidden_rows(self, context: Context) -> Dataset:
        """The hidden rows that no edit removes, changed as the visible ones were."""
        shown = np.delete(np.arange(len(self.data)), self.hidden_rows)
        # They go last, so that of two duplicates the hidden one is removed.
        kept, _ = self._edit(self.data.take(np.concatenate([shown, self.hidden_rows])), context)
        survivors = self.hidden_rows[np.isin(self.data.row_numbers[self.hidden_rows], kept.row_numbers)]
        visible, relisting = relisted(self._visible())
        hidden = replay(relisting, self.data.without(np.delete(np.arange(len(self.data)), survivors)))
        for step in divide_steps(self.steps)[0] if len(hidden) else ():
            visible, transforms = fit_steps(visible, [step], self._seeded(context))
            hidden = replay(transforms, hidden)
            if (entry := FILTERS[step.name]).name == "set-cell" and entry.change_rows:
                hidden = entry.change_rows(hidden, FILTERS.settings(step), context)
        if not len(hidden):
            raise InputError("The steps remove every hidden row, so there is nothing to score.")
        return hidden

    def _check_decision(self, training: Dataset) -> None:
        if self.decision:
            check_has_classes(training.target)
            self.decision.check(training.target.values)

    @property
    def inner_order(self) -> Order:
        return Order.KEPT if self.test.row_order == Order.KEPT else Order.STRATIFIED

    def _best_threshold(self, wanted: BestThreshold, training: Dataset, context: Context) -> Threshold:
        """A model is surer of its own rows than of new ones, so each row is judged by a model that did not see it."""
        plain, positive = replace(self, decision=None), class_code(training.target.values, wanted.positive)
        folds, known = self.inner_folds(training, _THRESHOLD_FOLDS), training.labelled & (training.weights > 0)
        if not folds:
            return Threshold(wanted.positive, 0.5)
        probabilities = np.zeros(len(training))
        for fold in folds:
            context.check()
            pipeline = plain.fit(training.take(fold.training_rows), context)
            probabilities[fold.test_rows] = pipeline.predict(training.take(fold.test_rows), context)[:, positive]
        ranking = Ranking.of(probabilities[known], training.labels[known] == positive, training.weights[known])
        return Threshold(wanted.positive, ranking.best_threshold(wanted.aim))


def classify(
    data: Dataset,
    learner: str = "j48",
    *,
    test: Method | None = None,
    filters: Iterable[str] = (),
    seed: int = 1,
    decision: Decision | BestThreshold | None = None,
    tuning: Tuning | None = None,
) -> Result:
    """Train a learner, given as `name:key=value,...`, and test it: by 10-fold cross-validation unless told."""
    steps = tuple(map(FILTERS.parse, filters))
    job = Experiment(data, LEARNERS.parse(learner), test or CrossValidation(), seed, steps, decision, tuning=tuning)
    return run(job, Context())
