"""Checking that a tree from a file is safe to walk."""

from typing import TYPE_CHECKING

import numpy as np

from workbench.engine.trees.kernels.basics import EACH_VALUE, LEAF, SUBSETS

if TYPE_CHECKING:
    from workbench.engine.trees.tree import Tree


def is_sound(tree: "Tree") -> bool:
    nodes, size = tree.nodes, len(tree)
    if any(field.shape != (size,) for field in nodes[:-1]) or nodes.counts.shape != (
        size,
        len(tree.target.values) or 1,
    ):
        return False
    inner = nodes.test != LEAF
    test, tested, starts = nodes.test[inner], nodes.attribute[inner], nodes.threshold[inner]
    if not ((tested >= 0) & (tested < len(tree.attributes))).all():
        return False
    values = np.array([len(attribute.values) for attribute in tree.attributes], int)[tested]
    return bool(
        ((test > LEAF) & (test <= SUBSETS) & ((values > 0) | (test < EACH_VALUE))).all()
        and np.array_equal(nodes.child_count[inner], np.where(test == EACH_VALUE, values, 2))
        and not nodes.child_count[~inner].any()
        and 1 + nodes.child_count.sum() == size
        and np.array_equal(nodes.first_child, 1 + np.cumsum(nodes.child_count) - nodes.child_count)
        and (nodes.first_child > np.arange(size)).all()
        and ((starts >= 0) & (starts + values <= len(tree.sides)))[test == SUBSETS].all()
        and np.isin(tree.sides, (0, 1)).all()
        and (tree.means is None or tree.means.shape == (size,))
    )
