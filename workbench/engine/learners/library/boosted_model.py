"""The model of gradient boosting, and its trees in the form that the tree view shows."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.ensembles.ensemble import Ensemble
from workbench.engine.learners.library.boosting_columns import Columns
from workbench.engine.learners.library.kernels.boosting import Steps, add_steps
from workbench.engine.learners.library.outcome import Outcome
from workbench.engine.trees.kernels.basics import EACH_VALUE, LEAF, SUBSETS, THRESHOLD, Nodes
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import counted


@dataclass(frozen=True, eq=False)
class BoostedModel(Ensemble):
    columns: Columns
    outcome: Outcome
    # Where each of the outcome's scores starts from.
    baseline: np.ndarray
    steps: Steps
    # For each column: the loss that its tests removed.
    gains: np.ndarray

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        def scores(rows: slice) -> np.ndarray:
            matrix = self.columns.matrix(data, rows)
            sums = np.tile(self.baseline, (len(matrix), 1))
            add_steps(self.steps, matrix, sums)
            return sums

        return self.outcome.answers(len(data), scores, context)

    def validate(self) -> None:
        steps, size = self.steps, len(self.steps.column)
        tests = np.flatnonzero(steps.column >= 0)
        children, subset_tests = np.stack([steps.left[tests], steps.right[tests]]), tests[steps.subset[tests] >= 0]
        if not (
            len(self.baseline) > 0
            and all(field.shape == (size,) for field in steps[1:-1])
            and ((steps.roots >= 0) & (steps.roots < size)).all()
            and ((children > tests) & (children < size)).all()
            and (steps.column < len(self.columns.sources)).all()
            and (steps.column[subset_tests] < len(self.columns.groups)).all()
            and (steps.subset[subset_tests] < len(steps.subsets)).all()
            and not any(
                ((groups < 0) | (groups >= 32 * steps.subsets.shape[1])).any() for groups in self.columns.groups
            )
        ):
            raise ValueError("the boosted trees' nodes do not fit together")

    @property
    def member_count(self) -> int:
        return len(self.steps.roots)

    def describe(self) -> str:
        rounds = counted(self.member_count // len(self.baseline), "round")
        return f"Gradient boosting: {rounds}" + (", each with a tree for each class" if len(self.baseline) > 1 else "")

    def size(self) -> tuple[int, str]:
        return self.member_count, "tree" if self.member_count == 1 else "trees"

    def importances(self) -> dict[str, float]:
        names = (self.columns.attributes[source].name for source in self.columns.sources)
        return dict(zip(names, (self.gains / (self.gains.sum() or 1)).tolist(), strict=True))

    def member_note(self, member: int) -> str:
        return f"Round {member // len(self.baseline) + 1}. Each leaf is added to {self._score_name(member)}."

    def _score_name(self, member: int) -> str:
        if self.outcome.is_numeric:
            return f"the predicted {self.outcome.target.name}"
        names = self.outcome.class_names
        return f"the log odds of “{names[1]}”" if len(names) == 2 else f"the score of “{names[member % len(names)]}”"

    def member_text(self, member: int) -> str:
        from workbench.engine.trees.text import tree_text

        return tree_text(self.member_tree(member))

    def member_tree(self, member: int) -> Tree:
        """For showing only: its attributes are named so as to say where missing values go."""
        steps, order = self.steps, [int(self.steps.roots[member])]
        for node in order:
            order += [steps.left[node], steps.right[node]] if steps.column[node] >= 0 else []
        tests = [self._test(node) for node in order]
        attributes = {attribute: None for _, attribute, _, _ in tests if attribute}
        numbers = {attribute: number for number, attribute in enumerate(attributes)}
        kinds, sides = np.array([test[0] for test in tests], np.int8), [test[3] for test in tests]
        side_starts = np.cumsum([0, *map(len, sides[:-1])])
        child_counts = 2 * (kinds != LEAF).astype(np.int64)
        nodes = Nodes(
            kinds,
            np.array([numbers.get(test[1], 0) for test in tests], np.int64),
            np.where(kinds == SUBSETS, side_starts, [test[2] for test in tests]).astype(float),
            1 + np.cumsum(child_counts) - child_counts,
            child_counts,
            steps.rows[order].astype(float).reshape(-1, 1),
        )
        means, errors = _spread_upwards(nodes, steps.value[order] * self.outcome.scale)
        target = Attribute(f"change in {self._score_name(member)}", Kind.NUMERIC)
        all_sides, significant_digits = np.concatenate(sides).astype(np.int8), np.ones(len(attributes), bool)
        origins = np.arange(len(order))
        return Tree(tuple(attributes), target, nodes, all_sides, significant_digits, origins, means, errors)

    def _test(self, node: int) -> tuple[int, Any, float, np.ndarray]:
        """A node's kind of test, attribute, threshold and sides."""
        steps, columns, column, no_sides = self.steps, self.columns, self.steps.column[node], np.zeros(0, bool)
        if column < 0:
            return LEAF, None, 0.0, no_sides
        attribute, missing_left = columns.attributes[columns.sources[column]], steps.missing_goes_left[node]
        if attribute.is_nominal:
            if columns.had_missing[column]:
                attribute = replace(attribute, values=(*attribute.values, "missing"))
            groups = columns.groups[column][: len(attribute.values)]
            bits = np.nan_to_num(groups).astype(np.int64)
            in_subset = steps.subsets[steps.subset[node], bits >> 5] >> (bits & 31) & 1 == 1
            return SUBSETS, attribute, 0.0, ~np.where(np.isnan(groups), missing_left, in_subset)
        if np.isinf(steps.threshold[node]):
            return EACH_VALUE, Attribute(attribute.name, Kind.NOMINAL, ("known", "missing")), 0.0, no_sides
        if columns.had_missing[column]:
            attribute = replace(attribute, name=f"{attribute.name} (missing is {'low' if missing_left else 'high'})")
        return THRESHOLD, attribute, steps.threshold[node], no_sides


def _spread_upwards(nodes: Nodes, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From the leaves' values: the mean of what each node's rows get, and their squared distance from it."""
    means, errors, rows = values.copy(), np.zeros(len(values)), nodes.counts[:, 0]
    for node in np.flatnonzero(nodes.child_count)[::-1]:
        children = slice(nodes.first_child[node], nodes.first_child[node] + 2)
        means[node] = rows[children] @ means[children] / rows[node]
        errors[node] = errors[children].sum() + rows[children] @ (means[children] - means[node]) ** 2
    return means, errors
