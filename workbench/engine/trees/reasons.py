"""The ways to many nodes in words, sharing the work on the part that they have in common."""

from collections.abc import Iterable
from typing import NamedTuple

from workbench.engine.context import Context
from workbench.engine.data.rules import Condition
from workbench.engine.trees.rules import branch_condition
from workbench.engine.trees.tree import Tree

_MOST_ABSENCES_NAMED = 3


class _Way(NamedTuple):
    # By attribute: the condition so far and its words.
    conditions: dict[int, Condition]
    words: dict[int, str]
    # The absent words that are counted instead of named, and those that are named.
    unnamed: int = 0
    named: int = 0


def path_texts(tree: Tree, nodes: Iterable[int], context: Context, brief: bool = False) -> dict[int, str]:
    """For each node, the `conditions_text` of its rule. A `brief` one only counts absent words after the first few."""
    parents, texts, ways = tree.parents.tolist(), {}, {0: _Way({}, {})}
    # A nominal test recurs all over a tree.
    known: dict[tuple[int, frozenset[int], float, float], str] = {}

    def extended(way: _Way, step: int) -> _Way:
        condition = branch_condition(tree, step)
        index = condition.index
        if index in way.conditions:
            condition = way.conditions[index].narrowed(condition)
        is_absence = brief and condition.is_absence
        if is_absence and way.named == _MOST_ABSENCES_NAMED and index not in way.conditions:
            return way._replace(unnamed=way.unnamed + 1)
        if (key := (index, condition.codes, condition.low, condition.high)) not in known:
            known[key] = condition.text()
        named = min(way.named + is_absence, _MOST_ABSENCES_NAMED)
        return _Way(way.conditions | {index: condition}, way.words | {index: known[key]}, way.unnamed, named)

    for node in nodes:
        context.check()
        climbed = [node]
        while climbed[-1] not in ways:
            climbed.append(parents[climbed[-1]])
        way = ways[climbed.pop()]
        for step in reversed(climbed):
            way = extended(way, step)
            if step != node:
                ways[step] = way
        others = f" AND {way.unnamed:,} other {'word is' if way.unnamed == 1 else 'words are'} absent"
        texts[node] = " AND ".join(way.words.values()) + others * bool(way.unnamed)
    return texts
