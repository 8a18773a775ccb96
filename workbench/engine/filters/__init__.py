"""The catalogue of filters. Their modules import numba and scikit-learn only when they run."""

from importlib import import_module

from workbench.engine.catalogue import Catalogue
from workbench.engine.filters.filter import Filter

# Each module has a tuple FILTERS. This is their order in the window.
_MODULES = (
    *("attribute_edits", "retype", "derive", "value_edits", "row_edits"),
    *("replace_missing", "scaling", "discretize", "one_hot", "pca", "words", "select"),
    *("balance", "outliers"),
)
FILTERS: Catalogue[Filter] = Catalogue(
    "filter", tuple(entry for name in _MODULES for entry in import_module(f"{__name__}.{name}").FILTERS)
)
