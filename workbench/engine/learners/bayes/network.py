"""Tree-augmented Naive Bayes: every attribute depends on the class, and on at most one other attribute."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.blocks import by_kind, map_blocks, stacked
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.mdl import MdlCutter
from workbench.engine.learners.bayes import wording
from workbench.engine.learners.bayes.evidence import WordTable, count_words, posterior, smoothed, value_counts
from workbench.engine.learners.bayes.structure import choose_parents
from workbench.engine.learners.kernels.bayes import add_table_evidence, count_pairs
from workbench.engine.learners.learner import Model
from workbench.engine.learners.sharing import each_of
from workbench.engine.wording import counted, date_text, listed, number_text

NO_PARENT = -1
_ADDED_TO_COUNTS = 0.5


@dataclass(frozen=True, eq=False)
class Node:
    # The attribute's place among the inputs, and where a number is cut into ranges.
    index: int
    attribute: Attribute
    cuts: np.ndarray
    # Its parent's place among the nodes.
    parent: int
    # By the parent's value, its own value and the class. The last layer is for a parent that is missing, or none.
    probabilities: np.ndarray

    @property
    def values(self) -> tuple[str, ...]:
        if self.attribute.is_nominal:
            return self.attribute.values
        is_date = self.attribute.kind is Kind.DATE
        cuts = [date_text(cut) if is_date else number_text(cut, 10) for cut in self.cuts.tolist()]
        return (f"≤ {cuts[0]}", *(f"{low} to {high}" for low, high in pairwise(cuts)), f"> {cuts[-1]}")

    def adder(self, codes: np.ndarray, parent_codes: np.ndarray | None) -> Callable[[slice, np.ndarray], None]:
        layers, values, classes = self.probabilities.shape
        evidence = np.log(self.probabilities).reshape(-1, classes)

        def add(rows: slice, scores: np.ndarray) -> None:
            lines = codes[rows]
            if parent_codes is not None:
                lines = np.where(lines < 0, lines, parent_codes[rows] % layers * values + lines)
            add_table_evidence(lines, evidence, scores)

        return add


@dataclass(frozen=True, eq=False)
class NetworkModel(Model):
    view = "bayes_net"

    class_attribute: Attribute
    prior: np.ndarray
    nodes: tuple[Node, ...]
    words: WordTable | None
    # The names of the inputs that have no node, because they have one value or no useful cut.
    unused: tuple[str, ...]

    @property
    def links(self) -> int:
        return sum(node.parent != NO_PARENT for node in self.nodes)

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        context, codes = context or Context(), []
        for node in self.nodes:
            context.check()
            codes.append(_codes(data, node.index, node.cuts))
        adders = [
            node.adder(own, None if node.parent == NO_PARENT else codes[node.parent])
            for node, own in zip(self.nodes, codes, strict=True)
        ]
        return posterior(data, self.prior, adders, self.words, context)

    def validate(self) -> None:
        if any(node.probabilities.shape[2:] != self.prior.shape for node in self.nodes):
            raise ValueError("the nodes' tables do not fit the classes")

    def parents_text(self, node: Node) -> str:
        name = self.class_attribute.name
        return name if node.parent == NO_PARENT else f"{name} and {self.nodes[node.parent].attribute.name}"

    def text(self) -> str:
        lines = [
            f"{node.attribute.name} ({counted(len(node.values), 'value')}) depends on {self.parents_text(node)}"
            for node in self.nodes
        ]
        if self.unused:
            lines += ["", f"Left out, as they say nothing of the class: {listed(self.unused, wording.MOST_LINES)}"]
        words = wording.words_text(self.words, self.class_attribute.values)
        return "\n".join(["Bayesian network (TAN)", "-" * 18, "", *lines]) + words

    def size(self) -> tuple[int, str]:
        arrows = len(self.nodes) + self.links + (self.words is not None)
        return arrows, "arrow" if arrows == 1 else "arrows"


def _codes(data: Dataset, index: int, cuts: np.ndarray) -> np.ndarray:
    column = data.columns[data.inputs[index]]
    if data.input_attributes[index].is_ordered:
        column = np.where(np.isnan(column), -1, np.searchsorted(cuts, column))
    return column.astype(np.int32)


def _single_nodes(data: Dataset, context: Context) -> list[tuple[Node, np.ndarray, np.ndarray]]:
    """A node without a parent for each input that has several values, with its rows' codes and its counts."""
    cutter, ordered = MdlCutter(data.labels, data.weights, len(data.target.values), True), by_kind(data, data.inputs)[0]
    found = map_blocks(lambda block: cutter.cuts(stacked(data, block)), ordered, len(data), context)
    cuts_of = dict(zip(ordered, chain.from_iterable(found), strict=True))

    def single(index: int) -> tuple[Node, np.ndarray, np.ndarray] | None:
        attribute, cuts = data.input_attributes[index], cuts_of.get(data.inputs[index], np.zeros(0))
        values = len(attribute.values) if attribute.is_nominal else len(cuts) + 1
        if values < 2:
            return None
        codes = _codes(data, index, cuts)
        counts = value_counts(codes, values, data)
        return Node(index, attribute, cuts, NO_PARENT, smoothed(counts, _ADDED_TO_COUNTS)[None]), codes, counts

    return list(filter(None, each_of(single, range(len(data.inputs)), len(data), context)))


def learn_network(data: Dataset, settings: Settings, context: Context) -> NetworkModel:
    singles = _single_nodes(data, context)
    nodes, codes, tables = [s[0] for s in singles], [s[1] for s in singles], [s[2] for s in singles]
    labels, weights, smoothing = data.labels.astype(np.int32), data.weights.astype(float), settings["smoothing"]
    for child, parent in choose_parents(codes, tables, data, settings["links"] == "all", context).items():
        context.check()
        alone = nodes[child].probabilities
        shape = (len(tables[parent]), len(tables[child]), len(data.target.values))
        counts = count_pairs(codes[parent], codes[child], labels, weights, shape)
        # Where few rows have a parent's value, lean on what the class alone says.
        given_parent = (counts + smoothing * alone) / (counts.sum(axis=1, keepdims=True) + smoothing)
        nodes[child] = replace(nodes[child], parent=parent, probabilities=np.concatenate([given_parent, alone]))
    used = {node.index for node in nodes}
    unused = tuple(data.input_attributes[index].name for index in range(len(data.inputs)) if index not in used)
    prior = smoothed(data.class_counts(), _ADDED_TO_COUNTS)
    return NetworkModel(data.target, prior, tuple(nodes), count_words(data), unused)
