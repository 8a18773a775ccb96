"""The one tree type, for every tree learner."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.trees.kernels import walking
from workbench.engine.trees.kernels.basics import EPSILON, LEAF, Nodes
from workbench.engine.trees.table import cells_of


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nodes are numbered level by level from the root, 0, so that a parent always comes before its children."""

    # What `nodes.attribute` counts in: the training table's `input_attributes`.
    attributes: tuple[Attribute, ...]
    target: Attribute
    nodes: Nodes
    # For each attribute: its thresholds need significant digits, not decimal places.
    in_tiny_units: np.ndarray
    # For each node: the node of the tree as grown whose test it has. Raising moves tests upwards.
    origins: np.ndarray

    def __len__(self) -> int:
        return len(self.nodes.test)

    def __repr__(self) -> str:
        return f"<Tree: {len(self)} nodes, {self.leaf_count} leaves>"

    def with_nodes(self, nodes: Nodes, origins: np.ndarray) -> "Tree":
        """A tree of those of these nodes that node 0 reaches."""
        order = walking.level_order(nodes.first_child, nodes.child_count)
        kept = Nodes(*(field[order] for field in nodes))
        kept.first_child[:] = 1 + np.cumsum(kept.child_count) - kept.child_count
        return replace(self, nodes=kept, origins=origins[order])

    def children(self, node: int) -> range:
        first = int(self.nodes.first_child[node])
        return range(first, first + int(self.nodes.child_count[node]))

    def tested(self, node: int) -> Attribute:
        return self.attributes[self.nodes.attribute[node]]

    @cached_property
    def is_leaf(self) -> np.ndarray:
        return self.nodes.test == LEAF

    @property
    def leaf_count(self) -> int:
        return int(self.is_leaf.sum())

    @cached_property
    def parents(self) -> np.ndarray:
        """The root is its own parent."""
        return np.append(0, np.repeat(np.arange(len(self)), self.nodes.child_count))

    @cached_property
    def depths(self) -> np.ndarray:
        # The first child of a level's first node starts the next level, also where that node is a leaf.
        level_starts = [0]
        while level_starts[-1] < len(self):
            level_starts.append(int(self.nodes.first_child[level_starts[-1]]))
        return np.repeat(np.arange(len(level_starts) - 1), np.diff(level_starts))

    @cached_property
    def totals(self) -> np.ndarray:
        return self.nodes.counts.sum(axis=1)

    @cached_property
    def is_empty(self) -> np.ndarray:
        return self.totals < EPSILON

    @cached_property
    def answering_counts(self) -> np.ndarray:
        """Each node's class counts, or its parent's where no training row reached it."""
        return self.nodes.counts[np.where(self.is_empty, self.parents, np.arange(len(self)))]

    @cached_property
    def majorities(self) -> np.ndarray:
        classes, best = np.zeros(len(self), np.int64), np.zeros(len(self))
        for index, counts in enumerate(self.answering_counts.T):
            better = counts - best > EPSILON
            classes[better], best[better] = index, counts[better]
        return classes

    @cached_property
    def errors(self) -> np.ndarray:
        return self.totals - self.nodes.counts[np.arange(len(self)), self.majorities]

    @cached_property
    def shares(self) -> np.ndarray:
        """Each node's share of its parent's count, which is how much of a row with a missing value it gets."""
        return np.where(self.is_empty, 0, self.totals / np.maximum(self.totals[self.parents], EPSILON))

    def probabilities(self, laplace: bool = False) -> np.ndarray:
        """Each node's answer."""
        counts = self.answering_counts + laplace
        totals = counts.sum(axis=1, keepdims=True)
        return np.divide(counts, totals, out=np.full_like(counts, 1 / counts.shape[1]), where=totals > 0)

    def predict(self, data: Dataset, answers: np.ndarray) -> np.ndarray:
        """For each row, the mix of the answers of the leaves that it reaches."""
        predictions = np.zeros((len(data), answers.shape[1]))
        walking.predict(cells_of(data), self.nodes, self.shares, answers, predictions)
        return predictions
