"""Drawing rows at random."""

import numpy as np

from workbench.engine.data.dataset import Dataset


def rows_by_class(data: Dataset) -> list[np.ndarray]:
    """The rows without a class, then those of each class. A table with no nominal class is one group."""
    if data.class_index is None or not data.target.is_nominal:
        return [np.arange(len(data))]
    return rows_by_label(data.labels, len(data.target.values))


def rows_by_label(labels: np.ndarray, classes: int) -> list[np.ndarray]:
    # numpy sorts the small types of integer in linear time.
    codes = (labels + 1).astype(np.min_scalar_type(classes))
    order = np.argsort(codes, kind="stable")
    return np.split(order, np.searchsorted(codes[order], np.arange(1, classes + 1, dtype=codes.dtype)))


def drawn(rows: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """So many of the rows. None is drawn again before all have been."""
    rounds, rest = divmod(count, len(rows))
    return np.concatenate([np.tile(rows, rounds), rng.choice(rows, rest, replace=False)])
