"""One learner's part in a comparison."""

import math
from dataclasses import dataclass

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.comparing.measures import measures_for
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.experiment import Experiment, run
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.waiting import LONG_SECONDS
from workbench.engine.learners import LEARNERS
from workbench.engine.samples import load_sample

BASELINE = Spec("zeror")
# Not this machine's, so that the same table gets the same learners everywhere.
_USUAL_CORES = 2


@dataclass(frozen=True, eq=False)
class Entrant:
    """A learner with its result, or with the reason why it has none."""

    learner: Spec
    result: Result | None = None
    # For each measure: the score over all tested rows, and in each fold.
    scores: dict[str, tuple[float, np.ndarray]] | None = None
    problem: str = ""

    @property
    def name(self) -> str:
        return f"{LEARNERS[self.learner.name].short_title} {self.learner.changes_text}".strip()


def enter(experiment: Experiment, context: Context) -> Entrant:
    _load_learner(experiment.learner.name, context)
    result = run(experiment, context)
    # A fold of one row has no score worth the name.
    folds = [result.fold_scores(f) for f in range(len(result.folds))] if not math.isnan(result.fold_spread) else []
    scores = {}
    for measure in measures_for(bool(result.classes)):
        context.check()
        scores[measure.name] = measure.of(result.scores), np.array([measure.of(f) if f else np.nan for f in folds])
    return Entrant(experiment.learner, result, scores)


def _load_learner(name: str, context: Context) -> None:
    """A trial on a few rows, so that loading libraries and kernels does not count as time to build."""
    learner = LEARNERS[name]
    sample = load_sample("credit" if learner.classifies else "diabetes")
    few = sample.take(np.arange(0, len(sample), 10))
    learner.fit(few, learner.defaults, context).predict(few, context)


def sensible_learners(data: Dataset) -> list[Spec]:
    """Those that suit the class, and will not take long on a table of this size. The first, a tree, always runs."""

    def is_quick(spec: Spec) -> bool:
        return Experiment(data, spec, CrossValidation()).estimated_seconds(data, _USUAL_CORES) <= LONG_SECONDS

    suited = [entry.spec() for entry in LEARNERS if entry.predicts(data) and entry.name != BASELINE.name]
    return [spec for spec in suited if spec == suited[0] or is_quick(spec)]


def usual_repeats(rows: int) -> int:
    """On a small table, one shuffle's luck would decide the order."""
    return 3 if rows <= 1000 else 1
