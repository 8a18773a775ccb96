"""A cut halfway between no use of a word and one use asks whether the word is there. At 0, every view says so."""

import numpy as np

from workbench.engine.data.dataset import Dataset


def asks_for_presence(data: Dataset, inputs: np.ndarray | int, cuts: np.ndarray | float) -> np.ndarray:
    """For cuts on these of the `input_attributes`. Never with tf-idf, whose amounts lie between 0 and 1."""
    are_counts = data.words is not None and data.words.counts.data.min(initial=1) >= 1
    return are_counts & np.greater_equal(inputs, len(data.inputs)) & np.less(cuts, 1)
