"""The catalogue of learners. Their modules import numba and scikit-learn only when they train."""

from importlib import import_module

from workbench.engine.catalogue import Catalogue
from workbench.engine.learners.learner import Learner

# Each module has a LEARNER. This is their order in the window.
_MODULES = (
    *("j48", "cart", "id3"),
    *("zeror", "oner", "ripper"),
    *("knn", "naive_bayes", "bayes_net"),
    *("logistic", "linear", "svm", "mlp"),
    *("random_forest", "gradient_boosting", "bagging", "adaboost"),
)
LEARNERS: Catalogue[Learner] = Catalogue(
    "learner",
    tuple(import_module(f"{__name__}.{name}").LEARNER for name in _MODULES),
)
