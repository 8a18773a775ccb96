"""The catalogue of filters. Their modules import numba and scikit-learn only when they run."""

from workbench.engine.catalogue import Catalogue
from workbench.engine.filters.filter import Filter

FILTERS: Catalogue[Filter] = Catalogue("filter", ())
