"""Why a node has its test, or none: the figures come from the kernels that grew the tree."""

import math
from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.presence import asks_for_presence
from workbench.engine.trees.importance import count_entropy
from workbench.engine.trees.kernels import choosing, splitting
from workbench.engine.trees.kernels.basics import EPSILON, ROW_MASK, Rows
from workbench.engine.trees.kernels.buds import first_bud, new_bench
from workbench.engine.trees.kernels.partitioning import branch_of_rows
from workbench.engine.trees.kernels.training import (
    END,
    GAIN,
    GAIN_RATIO,
    IMPURITY,
    START,
    Growth,
)
from workbench.engine.trees.rules import rows_at
from workbench.engine.trees.sorted_table import Reading
from workbench.engine.trees.table import TrainingTable, training_table
from workbench.engine.trees.text import threshold_text, values_text
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import count_text, counted, number_text, score_text


@dataclass(frozen=True)
class Offer:
    """An attribute's best test at a node. Figures that do not apply are NaN."""

    attribute: Attribute
    # Such as "≤ 75" or "3 branches". Empty where the attribute cannot divide the rows.
    test: str
    # What was compared: bits of information, or the fall in Gini impurity or in variance.
    gain: float = math.nan
    gain_before_penalty: float = math.nan
    split_information: float = math.nan
    gain_ratio: float = math.nan
    # The node's impurity less the gain before any penalty: the branches' weighted impurity.
    impurity_after: float = math.nan
    chosen: bool = False
    verdict: str = ""


@dataclass(frozen=True)
class Explanation:
    # "entropy", "Gini impurity" or "variance", and its value for the node's rows.
    measure: str
    impurity: float
    count: float
    by_gain_ratio: bool
    # One for each attribute, in the table's order. Words that are absent from the node's rows are left out.
    offers: tuple[Offer, ...]
    # Why the winner won, or why this is a leaf.
    reason: str
    # The test was grown further down, on fewer rows, and the figures are from there.
    raised: bool
    # The node had a test until the tree was simplified.
    pruned: bool


def explain(tree: Tree, grown: Tree, growth: Growth, training: Dataset, node: int, context: Context) -> Explanation:
    """`training` holds the rows that the tree learned from, and `grown` is the tree before it was simplified."""
    origin = int(tree.origins[node])
    count, table = float(grown.totals[origin]), context.shared(training, training_table, Reading())
    measure, impurity = _impurity(grown, growth, origin)
    offers, needed = _offers(grown, growth, training, table, origin, impurity) if count >= EPSILON else ((), math.nan)
    pruned = bool(tree.is_leaf[node] and not grown.is_leaf[origin])
    raised = bool(grown.depths[origin] > tree.depths[node])
    if grown.is_leaf[origin]:
        reason = _why_leaf(grown, growth, origin, impurity)
        offers = tuple(replace(offer, chosen=False, verdict="") if offer.chosen else offer for offer in offers)
    else:
        reason = _why_winner(next(offer for offer in offers if offer.chosen), growth, measure, needed)
    if pruned:
        reason = f"{_why_pruned(grown, origin)} As it was grown: {reason}"
    if raised:
        reason += (
            f" Pruning has raised this part of the tree: it now has {counted(round(tree.totals[node], 2), 'row')},"
            f" and these figures are of the {count_text(count)} that it was grown on."
        )
    return Explanation(measure, impurity, count, growth.criterion == GAIN_RATIO, offers, reason, raised, pruned)


def _impurity(tree: Tree, growth: Growth, node: int) -> tuple[str, float]:
    counts, total = tree.nodes.counts[node], max(tree.totals[node], EPSILON)
    if tree.is_regression:
        return "variance", float(tree.errors[node] / total)
    if growth.criterion == IMPURITY:
        return "Gini impurity", float((counts / total) @ (1 - counts / total))
    return "entropy", float(count_entropy(counts) / total)


def _offers(
    grown: Tree, growth: Growth, data: Dataset, table: TrainingTable, node: int, impurity: float
) -> tuple[tuple[Offer, ...], float]:
    training, (rows, shares) = table.training, rows_at(grown, data, node)
    share_of = np.zeros(len(training.in_training))
    share_of[table.positions[rows]] = shares
    entries, weights = table.rows
    shares = share_of[entries & ROW_MASK]
    branch = branch_of_rows(training, Rows(entries[shares > 0], (weights * shares)[shares > 0]))
    bench = new_bench(training, len(branch.rows.entries), len(branch.slots))
    found = bench.offers
    winner, needed = choosing.choose_test_thoroughly(training, growth, first_bud(branch), bench)
    by_presence = set(np.flatnonzero(asks_for_presence(data, np.arange(len(grown.attributes)), 0)).tolist())

    def offer(index: int) -> Offer:
        attribute = grown.attributes[index]
        if found.cut[index] < 0 or not (found.offered[index] or attribute.is_ordered):
            return Offer(attribute, "", verdict="no test gains anything with enough rows on two sides")
        _, threshold, branches, sides = splitting.describe_test(training, growth, branch, bench, index)
        if attribute.is_word and (threshold == 0 or (index in by_presence and threshold < 1)):
            test = "absent or present"
        elif attribute.is_ordered:
            test = f"≤ {threshold_text(grown, index, threshold)}"
        elif len(sides) or growth.binary_splits:
            test = values_text(attribute, np.flatnonzero(sides == 0).tolist() or [int(threshold)])
        else:
            test = counted(branches, "branch", "branches")
        gain, split = float(found.gain[index]) * table.target_scale**2, float(found.split_information[index])
        before = gain + float(found.penalty[index])
        by_ratio, verdict = growth.criterion == GAIN_RATIO, ""
        if not found.offered[index]:
            verdict = "the penalty outweighs its gain"
        elif by_ratio and gain < needed:
            verdict = "its gain is below the average"
        elif index != winner and winner >= 0:
            mine, best = (_merit(growth, found.gain[i], found.split_information[i]) for i in (index, winner))
            verdict = "ties, but comes later" if best - mine <= 1e-9 else f"lower gain{' ratio' * by_ratio}"
        split, ratio = (math.nan, math.nan) if growth.criterion == IMPURITY else (split, gain / split if split else 0.0)
        chosen = index == winner
        return Offer(
            attribute, test, gain, before, split, ratio, impurity - before, chosen, "chosen" * chosen or verdict
        )

    listed = branch.slots[:, END] > branch.slots[:, START]
    listed[: len(training.cells.dense)] = True
    return tuple(map(offer, np.flatnonzero(listed).tolist())), needed


def _merit(growth: Growth, gain: float, split_information: float) -> float:
    return gain / max(split_information, EPSILON) if growth.criterion == GAIN_RATIO else gain


def _why_winner(winner: Offer, growth: Growth, measure: str, needed: float) -> str:
    name = f"“{winner.attribute.name}”"
    if growth.criterion == GAIN_RATIO:
        return (
            f"{name} has the highest gain ratio, {score_text(winner.gain_ratio)}, among the attributes whose gain "
            f"reaches the average of {score_text(needed + choosing.AVERAGE_SLACK)}."
        )
    if growth.criterion == GAIN:
        return f"{name} has the highest information gain, {score_text(winner.gain)}."
    after = number_text(winner.impurity_after, 4) if measure == "variance" else score_text(winner.impurity_after)
    return f"{name} leaves the lowest {measure}, {after}."


def _why_leaf(tree: Tree, growth: Growth, node: int, impurity: float) -> str:
    rows = counted(round(tree.totals[node], 2), "row")
    if tree.is_empty[node]:
        return "No training row came this way, so it answers as its parent would."
    if impurity < 1e-12:
        return f"Its {rows} all have the same {'value' if tree.is_regression else 'class'}, so no test could help."
    if 2 * growth.min_leaf - tree.totals[node] > EPSILON:
        return f"It has {rows}, too few to give two branches {count_text(growth.min_leaf)} each."
    if tree.depths[node] >= growth.max_depth:
        return f"It lies at the depth limit of {growth.max_depth}."
    return f"No test gains enough while giving two branches at least {counted(growth.min_leaf, 'row')} each."


def _why_pruned(grown: Tree, node: int) -> str:
    return (
        f"It was grown with a test on “{grown.tested(node).name}”, but that was cut back: on new rows, a leaf is "
        "expected to do about as well."
    )
