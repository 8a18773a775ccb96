"""The catalogue of learners. Their modules import numba and scikit-learn only when they train."""

from workbench.engine.catalogue import Catalogue
from workbench.engine.learners import j48, zeror

LEARNERS = Catalogue(
    "learner",
    (
        j48.LEARNER,
        zeror.LEARNER,
    ),
)
