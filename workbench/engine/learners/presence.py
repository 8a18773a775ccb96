"""A cut halfway between no use of a word and one use asks whether the word is there. At 0, every view says so."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset

if TYPE_CHECKING:
    from workbench.engine.trees.kernels.training import Growth
    from workbench.engine.trees.tree import Tree


def asks_for_presence(data: Dataset, inputs: np.ndarray | int, cuts: np.ndarray | float) -> np.ndarray:
    """For cuts on these of the `input_attributes`. Never with tf-idf, whose amounts lie between 0 and 1."""
    are_counts = data.words is not None and data.words.counts.data.min(initial=1) >= 1
    return are_counts & np.greater_equal(inputs, len(data.inputs)) & np.less(cuts, 1)


def grow_tree_on_presence(data: Dataset, context: Context, growth: "Growth") -> "Tree":
    from workbench.engine.trees.growing import grow_tree

    tree = grow_tree(data, context, growth)
    nodes = tree.nodes
    cuts = np.where(asks_for_presence(data, nodes.attribute, nodes.threshold), 0, nodes.threshold)
    return replace(tree, nodes=nodes._replace(threshold=cuts))
