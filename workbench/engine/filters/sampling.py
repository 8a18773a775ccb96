"""Drawing rows at random."""

import numpy as np

from workbench.engine.data.dataset import Dataset


def rows_by_class(data: Dataset) -> list[np.ndarray]:
    """The rows without a class, then those of each class. A table with no nominal class is one group."""
    if data.class_index is None or not data.target.is_nominal:
        return [np.arange(len(data))]
    sizes = np.bincount(data.labels + 1, minlength=len(data.target.values) + 1)
    return np.split(np.argsort(data.labels, kind="stable"), np.cumsum(sizes)[:-1])


def drawn(rows: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """So many of the rows. None is drawn again before all have been."""
    rounds, rest = divmod(count, len(rows))
    return np.concatenate([np.tile(rows, rounds), rng.choice(rows, rest, replace=False)])
