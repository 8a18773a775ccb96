"""A table as gradient boosting takes it: numbers as they are, and nominal values in at most 255 groups."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset

_MOST_GROUPS = 255
# Words become dense columns, so only the most telling are kept.
_MOST_WORDS, _MOST_WORD_CELLS, _LEAST_WORDS = 500, 30_000_000, 30


@dataclass(frozen=True, eq=False)
class Columns:
    # The training table's `input_attributes`.
    attributes: tuple[Attribute, ...]
    # For each column: its attribute. Nominal ones come first, where scikit-learn would move them, and words last.
    sources: np.ndarray
    had_missing: np.ndarray
    # For each nominal column: each value's group, and last the group for missing. NaN is for unseen and missing.
    groups: tuple[np.ndarray, ...]

    @classmethod
    def of(cls, training: Dataset) -> "Columns":
        missing = [training.missing(index).sum() for index in training.inputs]
        known = [place for place, count in enumerate(missing) if count < len(training)]
        nominal = [place for place in known if training.input_attributes[place].is_nominal]
        dense = nominal + [place for place in known if training.input_attributes[place].is_ordered]
        words = len(training.inputs) + _telling_words(training)
        had_missing = np.array([missing[place] > 0 for place in dense] + [False] * len(words), bool)
        groups = tuple(_groups(training, training.inputs[place]) for place in nominal)
        return cls(training.input_attributes, np.append(np.array(dense, np.int64), words), had_missing, groups)

    def matrix(self, data: Dataset, rows: slice = slice(None)) -> np.ndarray:
        matrix, dense = np.empty((len(range(len(data))[rows]), len(self.sources))), self.sources < len(data.inputs)
        for column, place in enumerate(self.sources[dense]):
            cells = data.columns[data.inputs[place]][rows]
            matrix[:, column] = self.groups[column][cells] if column < len(self.groups) else cells
        if data.words:
            matrix[:, dense.sum() :] = data.words.counts[rows][:, self.sources[~dense] - len(data.inputs)].toarray()
        return matrix


def _groups(training: Dataset, index: int) -> np.ndarray:
    """The rarest values share the last group."""
    counts = np.bincount(training.columns[index] + 1, minlength=len(training.attributes[index].values) + 1)[1:]
    seen, groups = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)], np.full(len(counts) + 1, np.nan)
    groups[seen] = np.minimum(np.arange(len(seen)), _MOST_GROUPS - 1)
    return groups


def most_words(rows: int) -> int:
    return int(np.clip(_MOST_WORD_CELLS // max(rows, 1), _LEAST_WORDS, _MOST_WORDS))


def _telling_words(training: Dataset) -> np.ndarray:
    """The words whose presence explains most of the variance of the class."""
    if training.words is None:
        return np.zeros(0, np.int64)
    from scipy import sparse

    present, rows = (training.words.counts > 0).astype(float), len(training)
    uses = present.sum(axis=0)
    if training.target.is_nominal:
        members = sparse.csr_array((np.ones(rows), (training.labels, np.arange(rows))))
        shares, sums = members.sum(axis=1) / rows, members @ present
        explained = (sums * sums).sum(axis=0) - 2 * uses * (shares @ sums) + uses**2 * (shares @ shares)
    else:
        explained = ((training.labels - training.labels.mean()) @ present) ** 2
    merits = explained / np.maximum(uses * (rows - uses), 1)
    return np.sort(np.argsort(-merits, kind="stable")[: most_words(rows)])
