"""The model of every learner that grows one tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Model
from workbench.engine.trees.kernels.training import Growth
from workbench.engine.trees.reasons import path_texts
from workbench.engine.trees.rules import TreeRules
from workbench.engine.trees.text import tree_text
from workbench.engine.trees.tree import Tree

if TYPE_CHECKING:
    from workbench.engine.trees.explaining import Explanation

_DIVIDED = "a missing value divided the row among branches, and the largest part went where "


@dataclass(frozen=True, eq=False)
class TreeModel(Model):
    heading: str
    tree: Tree
    # The tree before it was simplified, which `tree.origins` points into, and how it was grown.
    grown: Tree
    growth: Growth
    laplace: bool = False

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        return self.tree.predict(data, self.tree.answers(self.laplace))

    def text(self) -> str:
        return (
            f"{self.heading}\n------------------\n\n{tree_text(self.tree)}\n\n"
            f"Number of Leaves  : {self.tree.leaf_count}\nSize of the tree  : {len(self.tree)}"
        )

    def facts(self) -> dict[str, Any]:
        return {"tree": {"leaves": self.tree.leaf_count, "size": len(self.tree), "text": tree_text(self.tree)}}

    def rules(self) -> TreeRules:
        return TreeRules(self.tree)

    def size(self) -> tuple[int, str]:
        return self.tree.leaf_count, "leaf" if self.tree.leaf_count == 1 else "leaves"

    def used_attributes(self) -> frozenset[str]:
        tested = np.unique(self.tree.nodes.attribute[~self.tree.is_leaf])
        return frozenset(self.tree.attributes[index].name for index in tested.tolist())

    def deciding_rules(self, data: Dataset, context: Context) -> np.ndarray:
        leaves, divided = self.tree.main_leaves(data)
        return 2 * leaves + divided

    def reasons(self, deciding: Sequence[int], context: Context) -> list[str]:
        paths = path_texts(self.tree, {number // 2 for number in deciding}, context, brief=True)
        return [_DIVIDED * (number % 2) + (paths[number // 2] or "the tree is one leaf") for number in deciding]

    def explain(self, training: Dataset, node: int, context: Context) -> "Explanation":
        """Why a node has its test, or none. `training` holds the rows that the model learned from."""
        from workbench.engine.trees.explaining import explain

        return explain(self.tree, self.grown, self.growth, training, node, context)
