"""The figures of a table on which a learner's time depends. They are quick to find, whatever its size."""

from typing import NamedTuple

import numpy as np

from workbench.engine.data.dataset import Dataset

_ROWS_SAMPLED = 500
_INPUTS_SAMPLED = 50


class TableSize(NamedTuple):
    rows: int
    # The attributes but for the words, and the share of their cells that are missing.
    inputs: int
    missing: float
    # A row's inputs and the words that it has.
    cells: float
    # A column for each number, nominal value and word.
    columns: int
    # A number counts as two, since one score serves for either.
    classes: int

    @classmethod
    def of(cls, data: Dataset) -> "TableSize":
        inputs, sample = len(data.inputs), data.take(np.arange(0, len(data), len(data) // _ROWS_SAMPLED + 1))
        gaps = [sample.missing(index) for index in data.inputs[:: inputs // _INPUTS_SAMPLED + 1]]
        words = data.words.counts.nnz / max(len(data), 1) if data.words else 0
        columns = sum(min(len(attribute.values), len(data)) or 1 for attribute in data.input_attributes)
        missing = float(np.sum(gaps)) / max(np.size(gaps), 1)
        return cls(len(data), inputs, missing, inputs + words, columns, max(len(data.target.values), 2))

    @property
    def scores(self) -> int:
        """How many a model works out for each row."""
        return self.classes if self.classes > 2 else 1
