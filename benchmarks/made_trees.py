"""Trees of any shape, made without data."""

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.trees.kernels.basics import EACH_VALUE, LEAF, THRESHOLD, Nodes
from workbench.engine.trees.tree import Tree


def made_tree(child_counts: list[int] | np.ndarray, classes: int = 3, seed: int = 0) -> Tree:
    """From each node's number of children, level by level. Names differ in length, and some leaves are empty."""
    rng, child_count = np.random.default_rng(seed), np.array(child_counts, np.int64)
    size, first_child = len(child_count), 1 + np.cumsum(child_count) - child_count

    def names(stem: str, count: int) -> tuple[str, ...]:
        return tuple(f"{stem}{'w' * rng.choice([0, 0, 3, 9, 40])}{i}" for i in range(count))

    widths = np.unique(child_count[child_count > 2])
    attributes = [Attribute(name, Kind.NUMERIC) for name in names("x", 8)]
    attributes += [Attribute(f"c{width}", Kind.NOMINAL, names("v", width)) for width in widths]
    attribute = np.where(child_count > 2, 8 + np.searchsorted(widths, child_count), rng.integers(8, size=size))
    test = np.select([child_count == 0, child_count == 2], [LEAF, THRESHOLD], EACH_VALUE)
    counts = rng.integers(4, size=(size, classes)) ** 2.0 * (rng.random((size, 1)) > 0.15)
    for node in np.flatnonzero(child_count)[::-1].tolist():
        counts[node] = counts[first_child[node] : first_child[node] + child_count[node]].sum(axis=0)
    nodes = Nodes(test, attribute, rng.normal(size=size).round(2), first_child, child_count, counts)
    target = Attribute("class", Kind.NOMINAL, names("k", classes))
    return Tree(
        tuple(attributes), target, nodes, np.zeros(0, np.int8), np.zeros(len(attributes), bool), np.arange(size)
    )


def bushy(size: int, seed: int = 0, widths: tuple[int, ...] = (2, 2, 2, 3, 5)) -> list[int]:
    """The child counts of a ragged tree of about this many nodes."""
    rng, child_counts, made = np.random.default_rng(seed), [], 1
    while len(child_counts) < made:
        grows = made < size and (rng.random() < 0.55 or made - len(child_counts) == 1)
        child_counts.append(widths[rng.integers(len(widths))] if grows else 0)
        made += child_counts[-1]
    return child_counts


def chain(levels: int) -> list[int]:
    return [2, *[0, 2] * (levels - 1), 0, 0]


def fan(branches: int) -> list[int]:
    """One test with this many branches, of which every other has a test of its own."""
    return [branches, *[2, 0] * (branches // 2), *[0] * branches]
