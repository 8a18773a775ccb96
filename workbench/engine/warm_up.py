"""Getting the compiled kernels ready before the user needs them."""

import numpy as np

from workbench.engine.context import Context
from workbench.engine.evaluation.experiment import classify
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.samples import load_sample
from workbench.engine.trees.kernels.layout import tidy_centres

# A sample, a learner and its steps, for each set of kernels beyond J48's.
_OTHER_JOBS = (
    ("iris", "cart", ()),
    ("iris", "naive-bayes", ("discretize:method=mdl",)),
    ("iris", "oner", ()),
    ("iris", "knn", ()),
    ("messages", "knn", ("words",)),
    ("iris", "bayes-net", ()),
    ("iris", "naive-bayes", ("select",)),
    ("messages", "naive-bayes", ("words", "select:top=50", "select:by=relieff")),
    ("iris", "ripper", ()),
)


def warm_up(context: Context | None = None) -> None:
    """Run a small job of each kind, the likeliest first. That compiles its kernels or loads them from the cache."""
    context, halves = context or Context(), CrossValidation(2)
    data = load_sample("play-tennis")
    model = classify(data, "j48", test=halves).model
    tidy_centres(np.ones(1, np.int64), np.zeros(1, np.int64), np.ones(1), 1.0)
    model.explain(data, 0, context)  # type: ignore[attr-defined]
    for sample, learner, steps in _OTHER_JOBS:
        context.check()
        classify(load_sample(sample), learner, test=halves, filters=steps)


if __name__ == "__main__":
    warm_up()
