"""Support vector machines as arrays: one machine for each pair of classes, or one for a number."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.learners.library.encoding import Matrix

# The solvers stop a little short, so a support vector may be this far outside the margin.
ON_THE_MARGIN = 1e-2
_CELLS_AT_A_TIME = 2_000_000


def class_pairs(classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Each machine's first and second class. A positive decision is for the first."""
    first, second = np.triu_indices(classes, 1)
    return first, second


def dense(matrix: Matrix) -> np.ndarray:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


@dataclass(frozen=True, eq=False)
class Machines:
    kernel: str
    gamma: float
    degree: int
    # The support vectors' encoded rows, which a linear kernel does without.
    vectors: Any
    # A column a machine, and a line for each support vector (sparse) or, if linear, for each encoded column.
    weights: Any
    intercepts: np.ndarray

    def decisions(self, matrix: Matrix) -> np.ndarray:
        return (matrix if self.kernel == "linear" else self.likeness(matrix)) @ self.weights + self.intercepts

    def only(self, machine: int) -> "Machines":
        weights, intercepts = self.weights[:, [machine]], self.intercepts[[machine]]
        if self.kernel == "linear":
            return replace(self, weights=weights, intercepts=intercepts)
        used = weights.nonzero()[0]
        return replace(self, vectors=self.vectors[used], weights=weights[used], intercepts=intercepts)

    @cached_property
    def _squared_lengths(self) -> np.ndarray:
        return (self.vectors * self.vectors).sum(axis=1)

    def likeness(self, matrix: Matrix) -> np.ndarray:
        """Of each row to each vector."""
        products = dense(matrix @ self.vectors.T)
        if self.kernel == "linear":
            return products
        if self.kernel == "polynomial":
            return (self.gamma * products + 1) ** self.degree
        products *= 2
        products -= (matrix * matrix).sum(axis=1)[:, None]
        products -= self._squared_lengths
        products *= self.gamma
        return np.exp(products, out=products)

    def batches(self, rows: int, context: Context | None) -> Iterator[slice]:
        """Slices of so few rows that their decisions take little memory."""
        widest = max(len(self.intercepts), 1 if self.kernel == "linear" else self.vectors.shape[0])
        size = max(1, _CELLS_AT_A_TIME // widest)
        for start in range(0, rows, size):
            if context:
                context.check()
            yield slice(start, start + size)


def class_scores(decisions: np.ndarray, classes: int, sharpness: float) -> np.ndarray:
    """The logarithm of each class's probability, but for a constant.

    Each machine gives odds of exp(sharpness × decision), and a class's probability is one over one plus the sum of
    the odds against it.
    """
    first, second = class_pairs(classes)
    odds = np.exp(np.clip(sharpness * decisions.T, -300, 300), order="C")
    against = np.ones((classes, len(decisions)))
    for c in range(classes):
        against[c] += odds[second == c].sum(axis=0) + (1 / odds[first == c]).sum(axis=0)
    return -np.log(against.T)
