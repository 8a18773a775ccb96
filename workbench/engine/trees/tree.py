"""The one tree type, for every tree learner."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.trees.kernels import walking
from workbench.engine.trees.kernels.basics import EACH_VALUE, EPSILON, LEAF, SUBSETS, Cells, Nodes
from workbench.engine.trees.sorted_table import cells_of
from workbench.engine.trees.validation import is_sound
from workbench.engine.wording import number_text


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nodes are numbered level by level from the root, 0, so that a parent always comes before its children."""

    # What `nodes.attribute` counts in: the training table's `input_attributes`.
    attributes: tuple[Attribute, ...]
    target: Attribute
    nodes: Nodes
    # For tests on subsets: the branch of each value.
    sides: np.ndarray
    # For each attribute: its thresholds need significant digits, not decimal places.
    in_tiny_units: np.ndarray
    # For each node: the node of the tree as grown whose test it has. Raising moves tests upwards.
    origins: np.ndarray
    # For a numeric class, where `nodes.counts` has one column: each node's mean, and its rows' squared error.
    means: np.ndarray | None = None
    squared_errors: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.nodes.test)

    def __repr__(self) -> str:
        return f"<Tree: {len(self)} nodes, {self.leaf_count} leaves>"

    def with_nodes(self, nodes: Nodes, origins: np.ndarray | None = None) -> "Tree":
        """A tree of those of these nodes that node 0 reaches."""
        order = walking.level_order(nodes.first_child, nodes.child_count)
        kept = Nodes(*[field.take(order, axis=0) for field in nodes])
        kept.first_child[:] = 1 + kept.child_count.cumsum() - kept.child_count
        means, errors = (None if field is None else field[order] for field in (self.means, self.squared_errors))
        origins = (self.origins if origins is None else origins)[order]
        return Tree(self.attributes, self.target, kept, self.sides, self.in_tiny_units, origins, means, errors)

    def validate(self) -> None:
        if not is_sound(self):
            raise ValueError("a tree's nodes do not fit together")

    @property
    def is_regression(self) -> bool:
        return self.means is not None

    def children(self, node: int) -> range:
        first = int(self.nodes.first_child[node])
        return range(first, first + int(self.nodes.child_count[node]))

    def tested(self, node: int) -> Attribute:
        return self.attributes[self.nodes.attribute[node]]

    def path(self, node: int) -> list[int]:
        """The nodes from the root to this one."""
        path = [int(node)]
        while path[-1]:
            path.append(int(self.parents[path[-1]]))
        return path[::-1]

    def branch_codes(self, node: int) -> list[int]:
        """The values that lead from a nominal test to this child of it."""
        parent = self.parents[node]
        test, branch = self.nodes.test[parent], int(node - self.nodes.first_child[parent])
        if test == EACH_VALUE:
            return [branch]
        start, codes = int(self.nodes.threshold[parent]), np.arange(len(self.tested(parent).values))
        return codes[(self.sides[start + codes] if test == SUBSETS else codes != start) == branch].tolist()

    def outcome(self, node: int) -> str:
        """The class or the number that a node predicts."""
        return self.target.values[self.majorities[node]] if self.means is None else number_text(self.means[node], 4)

    @cached_property
    def reading_order(self) -> np.ndarray:
        """Each node followed by all below it, as in the text."""
        firsts, counts = self.nodes.first_child.tolist(), self.nodes.child_count.tolist()
        order, waiting = [], [0]
        while waiting:
            order.append(node := waiting.pop())
            waiting.extend(range(firsts[node] + counts[node] - 1, firsts[node] - 1, -1))
        return np.array(order)

    @cached_property
    def is_leaf(self) -> np.ndarray:
        return self.nodes.test == LEAF

    @property
    def leaf_count(self) -> int:
        return int(self.is_leaf.sum())

    @cached_property
    def parents(self) -> np.ndarray:
        """The root is its own parent."""
        return np.concatenate([[0], np.arange(len(self)).repeat(self.nodes.child_count)])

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
        """Each node's wrong training rows, or squared error, if it were a leaf."""
        return self._wrong(self.nodes.counts) if self.squared_errors is None else self.squared_errors

    def _wrong(self, counts: np.ndarray) -> np.ndarray:
        return counts.sum(axis=1) - counts[np.arange(len(self)), self.majorities]

    @cached_property
    def shares(self) -> np.ndarray:
        """Each node's share of its parent's count, which is how much of a row with a missing value it gets."""
        return np.where(self.is_empty, 0, self.totals / np.maximum(self.totals[self.parents], EPSILON))

    def answers(self, laplace: bool = False) -> np.ndarray:
        """A line for each node: its class probabilities, or its mean."""
        if self.means is not None:
            return self.means.reshape(-1, 1)
        counts = self.answering_counts + laplace
        totals = counts.sum(axis=1, keepdims=True)
        return np.divide(counts, totals, out=np.full_like(counts, 1 / counts.shape[1]), where=totals > 0)

    def predict(self, data: Dataset, answers: np.ndarray) -> np.ndarray:
        """For each row, the mix of the answers of the leaves that it reaches."""
        predictions = np.zeros((len(data), answers.shape[1]))
        self.add_answers(cells_of(data), answers, predictions)
        return predictions

    def add_answers(self, cells: Cells, answers: np.ndarray, predictions: np.ndarray) -> None:
        """Like `predict`, for the members of an ensemble, which share the cells and the sum."""
        walking.predict(cells, self._walk(), answers, predictions)

    def main_leaves(self, data: Dataset) -> tuple[np.ndarray, np.ndarray]:
        """For each row: the leaf that gets most of it, and whether a missing value sent parts of it elsewhere."""
        leaves, divided = np.empty(len(data), np.int64), np.empty(len(data), bool)
        walking.main_leaves(cells_of(data), self._walk(), leaves, divided)
        return leaves, divided

    def row_shares(self, data: Dataset, row: int) -> np.ndarray:
        """How much of one row reaches each node."""
        return self._add_up(data.take(np.array([row])), np.zeros(1), np.ones((1, 1)), 1)[:, 0]

    def class_counts(self, data: Dataset) -> np.ndarray:
        """Like `nodes.counts`, for other rows."""
        classes = np.where(data.labelled, 0 if self.is_regression else data.labels, -1)
        return self._add_up(data, classes, data.weights[:, None], self.nodes.counts.shape[1])

    def moments(self, data: Dataset, centre: float) -> np.ndarray:
        """For a numeric class: each node's count of these rows, and the sums of their offsets and squared offsets."""
        amounts = data.weights[:, None] * (data.labels[:, None] - centre) ** np.arange(3)
        return self._add_up(data, np.where(data.labelled, 0, -1), amounts, 3)

    def errors_on(self, data: Dataset) -> np.ndarray:
        """Like `errors`, for other rows."""
        if self.means is None:
            return self._wrong(self.class_counts(data))
        (counts, sums, squares), offsets = self.moments(data, self.means[0]).T, self.means - self.means[0]
        return np.maximum(squares - 2 * offsets * sums + counts * offsets**2, 0)

    def _add_up(self, data: Dataset, columns: np.ndarray, amounts: np.ndarray, width: int) -> np.ndarray:
        sums = np.zeros((len(self), width))
        walking.add_up(cells_of(data), self._walk(), columns.astype(np.int64), np.array(amounts, float), sums)
        return sums

    def _walk(self) -> walking.Walk:
        room = (np.empty(len(self), kind) for kind in (np.int64, float, np.int64, float))
        return walking.Walk(self.nodes, self.sides, self.shares, *room)
