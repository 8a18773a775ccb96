"""One learner's part in a comparison."""

import math
from dataclasses import dataclass

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.comparing.measures import measures_for
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.experiment import Experiment, run
from workbench.engine.evaluation.result import Result
from workbench.engine.learners import LEARNERS
from workbench.engine.samples import load_sample

BASELINE = Spec("zeror")
# Each is tried on tables of up to so many cells.
_WORTH_TRYING = {
    **dict.fromkeys(("j48", "naive-bayes", "oner", "linear"), math.inf),
    **dict.fromkeys(("cart", "logistic", "gradient-boosting"), 5e6),
    **dict.fromkeys(("knn", "random-forest"), 5e5),
    **dict.fromkeys(("svm", "ripper", "mlp"), 5e4),
}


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
    """Those that suit the class, and will not take long on a table of this size."""
    cells = len(data) * len(data.inputs) + (data.words.counts.nnz if data.words else 0)
    suited = (entry for entry in LEARNERS if (entry.classifies if data.target.is_nominal else entry.regresses))
    return [entry.spec() for entry in suited if cells <= _WORTH_TRYING.get(entry.name, -1)]


def usual_repeats(rows: int) -> int:
    """On a small table, one shuffle's luck would decide the order."""
    return 3 if rows <= 1000 else 1
