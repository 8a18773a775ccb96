"""Getting the compiled kernels ready before the user needs them."""

import numpy as np

from workbench.engine.evaluation.experiment import classify
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.samples import load_sample
from workbench.engine.trees.kernels.layout import tidy_centres


def warm_up() -> None:
    """Run a small job of each kind, which compiles its kernels or loads them from the cache."""
    classify(load_sample("play-tennis"), "j48", test=CrossValidation(2))
    tidy_centres(np.ones(1, np.int64), np.zeros(1, np.int64), np.ones(1), 1.0)


if __name__ == "__main__":
    warm_up()
