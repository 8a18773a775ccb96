"""The model of every learner that grows one tree."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Model
from workbench.engine.trees.text import tree_text
from workbench.engine.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class TreeModel(Model):
    heading: str
    tree: Tree
    # The tree before it was simplified, which `tree.origins` points into.
    grown: Tree
    laplace: bool = False

    def predict(self, data: Dataset) -> np.ndarray:
        return self.tree.predict(data, self.tree.probabilities(self.laplace))

    def text(self) -> str:
        return (
            f"{self.heading}\n------------------\n\n{tree_text(self.tree)}\n\n"
            f"Number of Leaves  : {self.tree.leaf_count}\nSize of the tree  : {len(self.tree)}"
        )

    def facts(self) -> dict[str, Any]:
        return {"tree": {"leaves": self.tree.leaf_count, "size": len(self.tree), "text": tree_text(self.tree)}}
