"""Getting the compiled kernels ready before the user needs them."""

from workbench.engine.evaluation.experiment import classify
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.samples import load_sample


def warm_up() -> None:
    """Run a small job of each kind, which compiles its kernels or loads them from the cache."""
    classify(load_sample("play-tennis"), "j48", test=CrossValidation(2))


if __name__ == "__main__":
    warm_up()
