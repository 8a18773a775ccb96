"""Weka's order of rows, so that splits and folds hold the same rows as there."""

import numpy as np

from workbench.engine.compiling import kernel

# The generator of java.util.Random, from the Java SE specification.
_MULTIPLIER = 0x5DEECE66D
_INCREMENT = 0xB
_STATE_MASK = (1 << 48) - 1


@kernel
def shuffled(rows: int, seed: int) -> np.ndarray:
    order = np.arange(rows)
    state = np.uint64((seed ^ _MULTIPLIER) & _STATE_MASK)
    for last in range(rows - 1, 0, -1):
        bound = last + 1
        while True:
            state = (state * np.uint64(_MULTIPLIER) + np.uint64(_INCREMENT)) & np.uint64(_STATE_MASK)
            bits = np.int64(state >> np.uint64(17))
            other = (bound * bits) >> 31 if bound & last == 0 else bits % bound
            if bound & last == 0 or bits - other + last < 1 << 31:
                break
        order[last], order[other] = order[other], order[last]
    return order


@kernel
def group_by_class(order: np.ndarray, labels: np.ndarray) -> None:
    """Bring each class's rows together by swaps, in place. `labels` is in the same order, and moves along."""
    grouped = 0
    while grouped < len(order):
        label = labels[grouped]
        grouped += 1
        for later in range(grouped, len(order)):
            if labels[later] == label:
                order[grouped], order[later] = order[later], order[grouped]
                labels[later], labels[grouped] = labels[grouped], label
                grouped += 1
