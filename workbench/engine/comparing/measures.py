"""The scores that learners can be ranked by."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

from workbench.engine.errors import InputError
from workbench.engine.wording import listed, number_text, percent_text, score_text


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    of: Callable[[Any], float]
    text: Callable[[float], str]
    low: float = 0
    high: float = 1
    # 1 where more is better, and -1 where less is.
    direction: int = 1


_ERROR = partial(Measure, text=partial(number_text, digits=4), high=math.inf, direction=-1)
_FOR_CLASSES = (
    Measure("accuracy", "Accuracy", attrgetter("accuracy"), percent_text),
    Measure("balanced_accuracy", "Balanced accuracy", attrgetter("balanced_accuracy"), percent_text),
    Measure("kappa", "Kappa", attrgetter("kappa"), score_text, low=-1),
    Measure("macro_f1", "Macro F1", lambda scores: scores.by_class.macro(scores.by_class.f1), score_text),
    Measure("weighted_roc_auc", "ROC area", attrgetter("weighted_roc_auc"), score_text),
)
_FOR_NUMBERS = (_ERROR("rmse", "RMSE", attrgetter("rmse")), _ERROR("mae", "MAE", attrgetter("mae")))
MEASURE_NAMES = tuple(measure.name for measure in (*_FOR_CLASSES, *_FOR_NUMBERS))


def measures_for(has_classes: bool) -> tuple[Measure, ...]:
    return _FOR_CLASSES if has_classes else _FOR_NUMBERS


def measure_named(name: str, has_classes: bool) -> Measure:
    """The usual one, for a blank name."""
    usable = measures_for(has_classes)
    for measure in usable:
        if name in ("", measure.name):
            return measure
    raise InputError(f"{name} does not suit this class. Choose {listed([m.name for m in usable], conjunction='or')}.")
