"""Made-up rows that a saved model must answer as it did on the day it was saved."""

from collections.abc import Collection, Sequence

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column
from workbench.engine.filters.filter import Transform
from workbench.engine.filters.words import WordCounting

_ROWS = 24
_WORDS_A_TEXT = 12
_MISSING_SHARE = 0.25


def made_up_columns(
    attributes: Sequence[Attribute], ranges: np.ndarray, needed: Collection[str], transforms: Sequence[Transform]
) -> tuple[Column, ...]:
    """Drawn from the ranges, labels and words that the model holds anyway. The last third of the rows have gaps."""
    from workbench.engine.data.reading.arrays import only_where, strings

    random = np.random.default_rng(1)
    words = [w for t in transforms if isinstance(t, WordCounting) for own in t.vocabularies for w in own.words] or [""]

    def column(attribute: Attribute, low: float, high: float) -> Column:
        known = (np.arange(_ROWS) < 2 * _ROWS // 3) | (random.random(_ROWS) > _MISSING_SHARE)
        known &= attribute.name in needed
        if attribute.kind is Kind.TEXT:
            drawn = random.integers(len(words), size=(_ROWS, _WORDS_A_TEXT))
            return only_where(strings([" ".join(words[place] for place in places) for places in drawn]), known)
        shares = random.random(_ROWS)
        if attribute.is_nominal:
            known &= bool(attribute.values)
            return np.where(known, shares * len(attribute.values), MISSING_CODE).astype(np.int32)
        numbers = low * (1 - shares) + high * shares
        # Whole numbers reach the steps that turn numbers into labels.
        numbers[::3] = numbers[::3].round()
        return np.where(known, numbers, np.nan)

    return tuple(column(attribute, *ends) for attribute, ends in zip(attributes, ranges.tolist(), strict=True))
