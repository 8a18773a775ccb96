"""The model of bagging, the random forest and AdaBoost: members whose answers are averaged."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.ensembles.ensemble import Ensemble
from workbench.engine.learners.ensembles.packed_tree import PackedTree
from workbench.engine.learners.learner import Model
from workbench.engine.learners.tree_model import TreeModel
from workbench.engine.trees.importance import importances
from workbench.engine.trees.sorted_table import cells_of
from workbench.engine.trees.text import tree_text
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import percent_text

Member = PackedTree | Model


def as_member(model: Model) -> Member:
    return PackedTree.of(model.tree, model.laplace) if isinstance(model, TreeModel) else model


def _as_votes(probabilities: np.ndarray) -> np.ndarray:
    votes = np.zeros_like(probabilities)
    votes[np.arange(len(votes)), probabilities.argmax(axis=1)] = 1
    return votes


@dataclass(frozen=True, eq=False)
class Committee(Ensemble):
    heading: str
    # The training table's `input_attributes`.
    attributes: tuple[Attribute, ...]
    target: Attribute
    members: tuple[Member, ...]
    # Each member's share of the answer.
    shares: np.ndarray
    # For AdaBoost, whose members each vote for one class: their errors on the rows as then weighted.
    errors: np.ndarray | None = None

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        total = np.zeros((len(data), len(self.target.values) or 1))
        cells = cells_of(data) if isinstance(self.members[0], PackedTree) else None
        for member, share in zip(self.members, self.shares, strict=True):
            if context:
                context.check()
            if isinstance(member, PackedTree):
                assert cells is not None
                tree, answers = member.unpack(self.attributes, self.target), np.zeros_like(total)
                tree.add_answers(cells, tree.answers(member.laplace), answers)
            else:
                answers = member.predict(data, context)
            total += share * (answers if self.errors is None else _as_votes(answers))
        return total

    def validate(self) -> None:
        for member in self.members:
            if isinstance(member, PackedTree):
                member.unpack(self.attributes, self.target).validate()

    @property
    def member_count(self) -> int:
        return len(self.members)

    def describe(self) -> str:
        return self.heading

    def size(self) -> tuple[int, str]:
        noun = "tree" if isinstance(self.members[0], PackedTree) else "model"
        return len(self.members), noun if len(self.members) == 1 else f"{noun}s"

    def member_note(self, member: int) -> str:
        if self.errors is None:
            return "Learned from its own random sample of the rows."
        share, error = percent_text(self.shares[member]), percent_text(self.errors[member])
        return f"Has {share} of the vote. Its error on the reweighted rows was {error}."

    def member_tree(self, member: int) -> Tree | None:
        packed = self.members[member]
        return packed.unpack(self.attributes, self.target) if isinstance(packed, PackedTree) else None

    def member_text(self, member: int) -> str:
        model = self.members[member]
        return tree_text(model.unpack(self.attributes, self.target)) if isinstance(model, PackedTree) else model.text()

    def importances(self) -> dict[str, float]:
        return self._importances

    @cached_property
    def _importances(self) -> dict[str, float]:
        sums = np.zeros(len(self.attributes))
        for member, share in enumerate(self.shares):
            if tree := self.member_tree(member):
                sums += share * importances(tree)
        names = (attribute.name for attribute in self.attributes)
        return dict(zip(names, (sums / sums.sum()).tolist(), strict=True)) if sums.any() else {}
