"""A run's tree restated on the columns of its file, so that code for it needs none of the steps."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.reading.cells import GAP_MARKS, MISSING_MARKS
from workbench.engine.errors import InputError
from workbench.engine.evaluation.decisions import Decision, Threshold
from workbench.engine.evaluation.result import Result
from workbench.engine.learners import LEARNERS
from workbench.engine.learners.tree_model import TreeModel
from workbench.engine.trees.kernels.basics import EACH_VALUE, SUBSETS, THRESHOLD
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import counted
from workbench.reports.code.tracing import Trace, trace

# The nodes that a row goes on to, and how much of it each gets.
Shares = dict[int, float]
_MOST_LISTED_VALUES = 8
_DEEPEST_INDENT = 20


@dataclass(frozen=True)
class Cut:
    """A number goes to the first node whose limit it does not exceed, or else to the last."""

    column: str
    limits: list[float]
    nodes: list[int]
    missing: Shares


@dataclass(frozen=True)
class Choice:
    column: str
    nodes: dict[str, int]
    # For the column's other values.
    otherwise: int | None
    missing: Shares
    unseen: Shares


@dataclass(frozen=True)
class Leaf:
    # The probabilities of the classes, by their places, without the zeros. A number to predict is at place 0.
    answers: dict[int, float]


@dataclass(frozen=True)
class PortableTree:
    about: str
    table_name: str
    columns: tuple[Attribute, ...]
    # What the reader takes for a missing cell, in lower case: among labels, and among numbers or dates.
    missing_marks: tuple[str, ...]
    gap_marks: tuple[str, ...]
    classes: tuple[str, ...]
    decision: Decision | None
    # In reading order, and numbered so, from 1.
    nodes: dict[int, Cut | Choice | Leaf]
    depths: dict[int, int]

    def indent(self, node: int) -> str:
        return "  " * min(self.depths[node], _DEEPEST_INDENT)


def tree_model(result: Result) -> TreeModel:
    if not isinstance(result.model, TreeModel):
        raise InputError(
            f"{LEARNERS[result.experiment.learner.name].short_title} is not one tree. Use j48, cart or id3."
        )
    return result.model


def portable_tree(result: Result, context: Context) -> PortableTree:
    model, table, pipeline = tree_model(result), result.experiment.data, result.pipeline
    tree, transforms = model.tree, (*result.edits, *pipeline.transforms)
    numbers = (np.argsort(tree.reading_order) + 1).tolist()
    testing = defaultdict(list)
    for node in np.flatnonzero(~tree.is_leaf).tolist():
        testing[int(tree.nodes.attribute[node])].append(node)

    nodes: dict[int, Cut | Choice | Leaf] = {}
    columns = {}
    for index in sorted(testing):
        context.check()
        traced = trace(tree.attributes[index], transforms, table)
        columns[traced.source.name] = traced.source
        restate = _choices if traced.source.is_nominal else _cuts
        nodes.update(zip(testing[index], restate(_Router(tree, numbers), traced, testing[index]), strict=True))

    answers = tree.answers(model.laplace)
    is_kept = (answers > 0) | tree.is_regression
    if isinstance(pipeline.decision, Threshold):
        is_kept[:, pipeline.classes.index(pipeline.decision.positive)] = True
    for node in np.flatnonzero(tree.is_leaf).tolist():
        places = np.flatnonzero(is_kept[node])
        nodes[node] = Leaf(dict(zip(places.tolist(), answers[node, places].tolist(), strict=True)))

    order, asked_marks = tree.reading_order.tolist(), table.source.asked.missing
    own_marks = None if asked_marks is None else {"", *(mark.strip().lower() for mark in asked_marks)}
    return PortableTree(
        about=f"Predicts “{tree.target.name}” with a {LEARNERS[result.experiment.learner.name].short_title} tree that "
        f"Workbench built on {counted(len(result.data), 'row')} of {table.name}.",
        table_name=table.name,
        columns=tuple(columns.values()),
        missing_marks=tuple(sorted(own_marks or MISSING_MARKS)),
        gap_marks=tuple(sorted(own_marks or GAP_MARKS)),
        classes=pipeline.classes,
        decision=pipeline.decision,
        nodes={numbers[node]: nodes[node] for node in order},
        depths={numbers[node]: int(tree.depths[node]) for node in order},
    )


@dataclass(frozen=True)
class _Router:
    tree: Tree
    numbers: list[int]

    def children(self, node: int, values: np.ndarray) -> list[int]:
        """Where these known values of the tested attribute lead."""
        test, threshold = self.tree.nodes.test[node], self.tree.nodes.threshold[node]
        if test == SUBSETS:
            branches = self.tree.sides[(threshold + values).astype(int)]
        else:
            branches = (
                values if test == EACH_VALUE else values > threshold if test == THRESHOLD else values != threshold
            )
        return [self.numbers[child] for child in (branches.astype(int) + self.tree.nodes.first_child[node]).tolist()]

    def shares(self, node: int, value: float) -> Shares:
        if not math.isnan(value):
            return {self.children(node, np.array([value]))[0]: 1.0}
        shares = self.tree.shares
        return {self.numbers[child]: float(shares[child]) for child in self.tree.children(node) if shares[child] > 0}


def _choices(router: _Router, traced: Trace, nodes: list[int]) -> Iterator[Choice]:
    seen = traced.of_labels()
    for node in nodes:
        children = router.children(node, seen[:-2])
        commonest, count = Counter(children).most_common(1)[0]
        otherwise = commonest if count > _MOST_LISTED_VALUES else None
        listed = {
            label: child for label, child in zip(traced.source.values, children, strict=True) if child != otherwise
        }
        yield Choice(
            traced.source.name, listed, otherwise, router.shares(node, seen[-1]), router.shares(node, seen[-2])
        )


def _cuts(router: _Router, traced: Trace, nodes: list[int]) -> Iterator[Cut]:
    name, missing = traced.source.name, traced.of_numbers(np.array([math.nan]))[0]
    if (limits := traced.bin_limits()) is None:
        for node, limit in zip(nodes, traced.limits(router.tree.nodes.threshold[nodes]).tolist(), strict=True):
            children = [router.numbers[child] for child in router.tree.children(node)]
            yield Cut(name, [limit], children, router.shares(node, missing))
        return
    in_bins = traced.of_numbers(np.append(limits, np.nextafter(limits[-1], math.inf)))
    for node in nodes:
        targets = np.array(router.children(node, in_bins))
        changes = targets[:-1] != targets[1:]
        yield Cut(
            name, limits[changes].tolist(), targets[np.append(changes, True)].tolist(), router.shares(node, missing)
        )
