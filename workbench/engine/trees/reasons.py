"""The ways to many nodes in words, sharing the work on the part that they have in common."""

from collections.abc import Iterable

from workbench.engine.context import Context
from workbench.engine.data.rules import Condition
from workbench.engine.trees.rules import branch_condition
from workbench.engine.trees.tree import Tree


def path_texts(tree: Tree, nodes: Iterable[int], context: Context) -> dict[int, str]:
    """For each node, the `conditions_text` of its rule."""
    parents, texts = tree.parents.tolist(), {}
    # For each node met so far: the condition on each attribute above it, and its words.
    ways: dict[int, tuple[dict[int, Condition], dict[int, str]]] = {0: ({}, {})}
    for node in nodes:
        context.check()
        climbed = [node]
        while climbed[-1] not in ways:
            climbed.append(parents[climbed[-1]])
        conditions, words = ways[climbed.pop()]
        for step in reversed(climbed):
            condition = branch_condition(tree, step)
            if condition.index in conditions:
                condition = conditions[condition.index].narrowed(condition)
            conditions, words = conditions | {condition.index: condition}, words | {condition.index: condition.text()}
            if step != node:
                ways[step] = conditions, words
        texts[node] = " AND ".join(words.values())
    return texts
