"""Reasons in the units of the file, since they stand beside its cells, whatever scale the model learned on."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.rules import Condition
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.filters.attribute_edits import Renaming
from workbench.engine.filters.derive import Derivation
from workbench.engine.filters.filter import Transform
from workbench.engine.filters.scaling import Bending, Rescaling
from workbench.engine.learners.learner import Model
from workbench.engine.learners.tree_model import TreeModel
from workbench.engine.trees.kernels.basics import THRESHOLD

_NUDGE = 1e-12


def coded_reasons(pipeline: Pipeline, deciding: np.ndarray, context: Context) -> tuple[np.ndarray, tuple[str, ...]]:
    """For the numbers that `deciding_rules` gave: each row's place among the reasons, and the reasons."""
    met = np.flatnonzero(np.bincount(deciding))
    # Rounding can give two rules the same words, and a nominal attribute lists each value once.
    places: dict[str, int] = {}
    codes = np.zeros(met[-1] + 1, np.int32)
    found = _reasons(pipeline.model, pipeline.transforms, met.tolist(), context)
    codes[met] = [places.setdefault(text, len(places)) for text in found]
    return codes[deciding], tuple(places)


def _reasons(model: Model, transforms: Sequence[Transform], deciding: Sequence[int], context: Context) -> list[str]:
    if isinstance(model, TreeModel):
        tree = model.tree
        thresholds, is_cut = tree.nodes.threshold.copy(), tree.nodes.test == THRESHOLD
        for index in np.unique(tree.nodes.attribute[is_cut]).tolist():
            nodes = is_cut & (tree.nodes.attribute == index)
            thresholds[nodes] = _unscaled(thresholds[nodes], tree.attributes[index].name, transforms)
        unscaled = replace(tree, nodes=tree.nodes._replace(threshold=thresholds))
        return replace(model, tree=unscaled).reasons(deciding, context)

    def restated(condition: Condition) -> Condition:
        ends = {end: limit for end in ("low", "high") if math.isfinite(limit := getattr(condition, end))}
        limits = _unscaled(np.array(list(ends.values())), condition.attribute.name, transforms)
        return replace(condition, **dict(zip(ends, limits.tolist(), strict=True)))

    rules = model.rules() or ()
    met = (replace(rules[place], conditions=tuple(map(restated, rules[place].conditions))) for place in deciding)
    return [rule.conditions_text() or "no other rule applies" for rule in met]


def _unscaled(limits: np.ndarray, name: str, transforms: Sequence[Transform]) -> np.ndarray:
    # How far a nudge moves a limit shows whether it is 0, apart from rounding errors.
    both = np.array([limits, limits + _NUDGE])
    for step in reversed(transforms):
        match step:
            case Rescaling() | Bending() if name in step.names:
                both = step.undo(step.names.index(name), both)
            case Renaming() if name == step.new_name:
                name = step.name
            case Derivation() if name == step.attribute.name:
                break
    plain, nudged = both
    return np.where((plain != limits) & (abs(plain) < abs(nudged - plain)), 0.0, plain)
