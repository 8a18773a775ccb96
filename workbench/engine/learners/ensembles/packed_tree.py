"""A tree in a fraction of its usual memory, since a result keeps a forest for each fold."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.data.attribute import Attribute
from workbench.engine.trees.kernels.basics import Nodes
from workbench.engine.trees.tree import Tree


def _narrowed(numbers: np.ndarray) -> np.ndarray:
    """In the smallest type that holds them exactly."""
    for kind in (np.min_scalar_type(int(min(numbers.max(initial=0), 2**32 - 1))), np.float32):
        with np.errstate(invalid="ignore", over="ignore"):
            narrow = numbers.astype(kind)
        if (narrow == numbers).all():
            return narrow
    return numbers


@dataclass(frozen=True, eq=False)
class PackedTree:
    """The fields of a `Tree`, without the attributes that all members share."""

    test: np.ndarray
    attribute: np.ndarray
    threshold: np.ndarray
    child_count: np.ndarray
    # The class counts that are not 0, and their places among all the counts.
    counts: np.ndarray
    count_places: np.ndarray
    # The lengths of the runs of 0s and 1s, in turn, in the tree's `sides`: a subset has a side for every value.
    side_runs: np.ndarray
    in_tiny_units: np.ndarray
    means: np.ndarray | None
    squared_errors: np.ndarray | None
    laplace: bool

    @classmethod
    def of(cls, tree: Tree, laplace: bool = False) -> "PackedTree":
        nodes, places = tree.nodes, np.flatnonzero(tree.nodes.counts != 0)
        changes = np.flatnonzero(np.diff(tree.sides, prepend=np.int8(0)))
        runs = np.diff(changes, prepend=0, append=len(tree.sides))
        fields = nodes.attribute, nodes.threshold, nodes.child_count, nodes.counts.ravel()[places], places, runs
        attribute, threshold, child_count, counts, places, runs = map(_narrowed, fields)
        rest = tree.in_tiny_units, tree.means, tree.squared_errors
        return cls(nodes.test, attribute, threshold, child_count, counts, places, runs, *rest, laplace)

    def unpack(self, attributes: tuple[Attribute, ...], target: Attribute) -> Tree:
        counts, child_count = np.zeros((len(self.test), len(target.values) or 1)), self.child_count.astype(np.int64)
        counts.ravel()[self.count_places] = self.counts
        first_child = 1 + np.cumsum(child_count) - child_count
        attribute, threshold = self.attribute.astype(np.int64), self.threshold.astype(float)
        nodes = Nodes(self.test, attribute, threshold, first_child, child_count, counts)
        sides = np.repeat(np.arange(len(self.side_runs)).astype(np.int8) & 1, self.side_runs.astype(np.int64))
        origins = np.arange(len(self.test))
        return Tree(attributes, target, nodes, sides, self.in_tiny_units, origins, self.means, self.squared_errors)
