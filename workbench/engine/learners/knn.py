"""k-nearest neighbours, for a category or a number."""

import math

import numpy as np

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners import zeror
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.table_size import TableSize

# Roughly, on one core.
_CELLS_A_SECOND = 8e9
_WORD_MATCHES_A_SECOND = 2e9


def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.neighbours.memory import remember
    from workbench.engine.learners.neighbours.model import NeighboursModel

    memory = context.shared(data, remember)
    if not len(memory):
        # A fold may have no row with a class.
        return zeror.fit(data, settings, context)
    return NeighboursModel(memory, settings["k"], settings["distance"], settings["weighting"])


def estimate_seconds(data: Dataset, settings: Settings, predicted_rows: int) -> float:
    """Storing the rows takes next to nothing. Each prediction looks through them."""
    size = TableSize.of(data)
    rows, values = size.rows, [len(data.attributes[index].values) for index in data.inputs]
    if data.words:
        holders = np.bincount(data.words.counts.indices).astype(float)
        matches = float(holders @ holders) / max(rows, 1) + rows
        return predicted_rows * (matches / _WORD_MATCHES_A_SECOND + rows * size.inputs / _CELLS_A_SECOND)
    # The search passes over most rows where there are few numbers, or where known nominal values set rows apart.
    # It still looks at the box of every block.
    apart = math.exp(min(0.3 * sum(map(math.log, filter(None, values))), 3) * max(1 - 1.5 * size.missing, 0))
    compared = min(rows / apart, 300 * 1.4 ** min(size.inputs, 100)) + rows / 60
    return predicted_rows * compared * size.inputs / _CELLS_A_SECOND


LEARNER = Learner(
    name="knn",
    title="k-nearest neighbours",
    short_title="kNN",
    aliases=("IBk", "k-NN", "nearest-neighbours"),
    summary="Finds the training rows most like a new row, and lets them vote or takes their mean.",
    fit=fit,
    regresses=True,
    estimate_seconds=estimate_seconds,
    faster="gradient-boosting",
    parameters=(
        Parameter(
            "k",
            "Neighbours",
            1,
            "How many of the nearest rows vote. More of them smooth out noise, but blur fine detail.",
            low=1,
            high=1000,
            tried=(1, 3, 5, 7, 9, 15, 21, 31, 51),
        ),
        Parameter(
            "distance",
            "Distance",
            "euclidean",
            "Euclidean is the straight line. Manhattan adds up the differences, so one large one matters less.",
            choices=("euclidean", "manhattan"),
        ),
        Parameter(
            "weighting",
            "Weighting",
            "equal",
            "Give all neighbours the same say, or nearer ones more: 1/distance (inverse) or 1 − distance (similarity).",
            choices=("equal", "inverse", "similarity"),
        ),
    ),
)
