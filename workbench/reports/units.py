"""Saying when a model's numbers are not in the file's units, and what they are there."""

from dataclasses import replace

import numpy as np

from workbench.engine.data.rules import Condition
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.filters.scaling import Bending, Rescaling
from workbench.engine.wording import listed

_SHOWN_DIGITS = 6


def _scalings(pipeline: Pipeline) -> list[Rescaling | Bending]:
    return [step for step in pipeline.transforms if isinstance(step, Rescaling | Bending)]


def rescaled_names(pipeline: Pipeline) -> list[str]:
    """The attributes that the model sees normalised, standardised, or as logarithms or square roots."""
    scaled = {name for step in _scalings(pipeline) for name in step.names}
    return [attribute.name for attribute in pipeline.attributes if attribute.name in scaled and not attribute.values]


def units_sentence(pipeline: Pipeline) -> str:
    names = rescaled_names(pipeline)
    quoted = listed([f"“{name}”" for name in names], most=4)
    return f"The steps rescale {quoted}, so the model's numbers are not in the file's units." if names else ""


def in_file_units(pipeline: Pipeline, condition: Condition) -> Condition:
    """The same condition on the attribute as it was before it was rescaled."""
    name, ends = condition.attribute.name, np.array([condition.low, condition.high])
    steps = [step for step in _scalings(pipeline) if name in step.names]
    if not steps or condition.attribute.is_nominal:
        return condition
    is_open = np.isinf(ends)
    for step in reversed(steps):
        ends = np.where(is_open, ends, step.undo(step.names.index(name), np.where(is_open, 0, ends)))
    low, high = (float(f"{end:.{_SHOWN_DIGITS}g}") for end in ends)
    return replace(condition, low=low, high=high)
