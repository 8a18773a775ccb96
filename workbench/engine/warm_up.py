"""Getting the compiled kernels and the libraries ready before the user needs them."""

from dataclasses import replace

import numpy as np

from workbench.engine.context import Context
from workbench.engine.evaluation.experiment import Experiment, run
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.evaluation.result import Result
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.engine.samples import load_sample
from workbench.engine.trees.kernels.layout import tidy_centres

# A sample, a learner and its steps, for the kernels that no learner needs by itself.
_STEP_JOBS = (
    ("iris", "naive-bayes", ("discretize:method=mdl",)),
    ("credit", "naive-bayes", ("balance:method=smote",)),
    ("messages", "knn", ("words",)),
    ("messages", "naive-bayes", ("words", "select:top=50", "select:by=relieff")),
    ("credit", "naive-bayes", ("select", "select:by=relieff", "select:by=cfs")),
)
_FEW_ROWS = 60
# Trees are pruned on threads only if their counts are large.
_ROWS_FOR_THREADS, _WEIGHT_FOR_THREADS = 600, 10_000.0


def warm_up(context: Context | None = None) -> None:
    """Run a small job of each kind, the likeliest first. That compiles its kernels or loads them from the cache."""
    context = context or Context()

    def train(
        sample: str, learner: str, steps: tuple[str, ...] = (), rows: int = _FEW_ROWS, weight: float = 1.0
    ) -> Result:
        table = load_sample(sample)
        spread = replace(table.take(np.arange(rows) * len(table) // rows), weights=np.full(rows, weight))
        job = Experiment(spread, LEARNERS.parse(learner), CrossValidation(2), steps=tuple(map(FILTERS.parse, steps)))
        return run(job, context)

    result = train("credit", "j48", rows=_ROWS_FOR_THREADS, weight=_WEIGHT_FOR_THREADS)
    tidy_centres(np.ones(1, np.int64), np.zeros(1, np.int64), np.ones(1), 1.0)
    result.model.explain(result.data, 0, context)  # type: ignore[attr-defined]
    result.model.deciding_rules(result.data, context)
    for learner in LEARNERS:
        train("credit" if learner.classifies else "diabetes", learner.name)
    for job in _STEP_JOBS:
        train(*job)


if __name__ == "__main__":
    warm_up()
