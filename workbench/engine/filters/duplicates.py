"""Finding rows that repeat an earlier one."""

from collections.abc import Sequence

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def repeated_rows(data: Dataset, places: Sequence[int], context: Context) -> np.ndarray:
    """Which rows equal an earlier one in these attributes, or without any in all that they hold. Gaps are alike."""
    compared = places or range(len(data.attributes))
    hashes = np.zeros(len(data), np.uint64)
    for index in compared:
        context.check()
        hashes ^= _cell_keys(data, index)
        hashes *= _MIXER
        hashes ^= hashes >> np.uint64(32)
    words = None if places else data.words
    if words:
        hashes ^= (words.counts @ np.random.default_rng(0).random(len(words.attributes))).view(np.uint64)
    rising, repeated = np.sort(hashes), np.zeros(len(data), bool)
    if (rising[1:] != rising[:-1]).all():
        return repeated
    _, firsts, groups = np.unique(hashes, return_index=True, return_inverse=True)
    rows = np.flatnonzero(firsts[groups] != np.arange(len(data)))
    # Different rows can share a hash, so the cells have the last word.
    for index in compared:
        context.check()
        keys = _cell_keys(data, index)
        rows = rows[keys[rows] == keys[firsts[groups[rows]]]]
    repeated[rows] = True
    return repeated


def _cell_keys(data: Dataset, index: int) -> np.ndarray:
    """Whole numbers that are equal where the cells are."""
    attribute, column = data.attributes[index], data.columns[index]
    if attribute.is_ordered:
        return np.where(np.isnan(column), np.nan, column + 0.0).view(np.uint64)
    if attribute.kind is Kind.TEXT:
        column = column.dictionary_encode().indices.fill_null(-1).to_numpy()
    return column.astype(np.uint64)
