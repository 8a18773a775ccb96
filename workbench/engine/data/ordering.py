"""Sorting rows as people expect: words by the alphabet, and missing values last either way."""

import numpy as np

from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset


def sort_keys(data: Dataset, index: int) -> np.ndarray:
    """A float for each row that sorts as its cell does, with NaN for missing."""
    attribute, column = data.attributes[index], data.columns[index]
    if attribute.kind is Kind.TEXT:
        import pyarrow.compute as pc

        from workbench.engine.data.reading import arrays

        return np.where(data.missing(index), np.nan, arrays.floats(pc.rank(pc.utf8_lower(column), tiebreaker="dense")))
    if attribute.is_nominal:
        alphabetical = sorted(range(len(attribute.values)), key=lambda code: attribute.values[code].casefold())
        return np.append(np.argsort(alphabetical), np.nan)[column]
    return column


def sorted_places(keys: np.ndarray, descending: bool) -> np.ndarray:
    return np.argsort(-keys.astype(float) if descending else keys, kind="stable")
