"""Finding rows that repeat an earlier one."""

from collections.abc import Iterator, Sequence

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.blocks import blocks, by_kind, stacked
from workbench.engine.data.dataset import Dataset

_FIRST_LOOK = 4


def repeated_rows(data: Dataset, places: Sequence[int], context: Context) -> np.ndarray:
    """Which rows equal an earlier one in these attributes, or without any in all that they hold. Gaps are alike."""
    compared = places or range(len(data.attributes))
    hashes, repeated, hashed, next_look = np.zeros(len(data), np.uint64), np.zeros(len(data), bool), 0, _FIRST_LOOK
    factors = np.random.default_rng(0).integers(2**63, size=(len(compared), 1), dtype=np.uint64) * 2 + 1
    for keys in _cell_keys(data, compared, context):
        keys ^= keys >> 32
        keys *= factors[hashed : hashed + len(keys)]
        keys ^= keys >> 29
        hashes += keys.sum(axis=0) if len(keys) > 1 else keys[0]
        hashed += len(keys)
        # A few attributes mostly tell all the rows apart.
        if next_look <= hashed < len(compared):
            if _all_differ(hashes):
                return repeated
            next_look = 4 * hashed
    words = None if places else data.words
    if words:
        hashes ^= (words.counts @ np.random.default_rng(0).random(len(words.attributes))).view(np.uint64)
    if _all_differ(hashes):
        return repeated
    order = np.argsort(hashes)
    rising = hashes[order]
    starts = np.flatnonzero(np.append(True, rising[1:] != rising[:-1]))
    firsts = np.repeat(np.minimum.reduceat(order, starts), np.diff(starts, append=len(order)))
    rows, firsts = order[order != firsts], firsts[order != firsts]
    # Different rows can share a hash, so the cells have the last word.
    same = np.ones(len(rows), bool)
    for keys in _cell_keys(data, compared, context):
        same &= (keys.take(rows, axis=1) == keys.take(firsts, axis=1)).all(axis=0)
    repeated[rows[same]] = True
    return repeated


def _all_differ(hashes: np.ndarray) -> bool:
    rising = np.sort(hashes)
    return bool((rising[1:] != rising[:-1]).all())


def _cell_keys(data: Dataset, indexes: Sequence[int], context: Context) -> Iterator[np.ndarray]:
    """Blocks with a line for each attribute, of whole numbers that are equal where the cells are."""
    ordered, nominal = by_kind(data, indexes)
    for block in blocks(len(ordered), len(data)):
        context.check()
        # Each kind of NaN becomes infinite, and -0 becomes 0.
        yield np.fmin(stacked(data, ordered[block]) + 0.0, np.inf).view(np.uint64)
    for block in blocks(len(nominal), len(data)):
        context.check()
        yield stacked(data, nominal[block]).astype(np.uint64)
    for index in indexes:
        if data.attributes[index].kind is Kind.TEXT:
            from workbench.engine.data.reading import arrays

            context.check()
            yield arrays.encoded(data.columns[index])[1].astype(np.uint64)[None]
