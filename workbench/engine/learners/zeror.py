"""ZeroR, the baseline."""

import math
from dataclasses import dataclass

import numpy as np

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Rule
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.wording import number_text


@dataclass(frozen=True, eq=False)
class ZeroRModel(Model):
    answer: np.ndarray
    rule: Rule

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        return np.tile(self.answer, (len(data), 1))

    def text(self) -> str:
        return f"ZeroR predicts class value: {self.rule.outcome}"

    def rules(self) -> list[Rule]:
        return [self.rule]


def fit(data: Dataset, settings: Settings, context: Context) -> ZeroRModel:
    if data.target.is_nominal:
        counts = data.class_counts()
        best = int(counts.argmax())
        rule = Rule((), data.target.values[best], best, float(counts.sum()), float(counts[best]))
        return ZeroRModel((counts + 1) / (counts + 1).sum(), rule)
    weights = data.weights[data.labelled]
    mean = float(np.average(data.labels[data.labelled], weights=weights)) if weights.sum() > 0 else 0.0
    return ZeroRModel(np.array([mean]), Rule((), number_text(mean), None, float(weights.sum()), math.nan))


LEARNER = Learner(
    name="zeror",
    title="ZeroR baseline",
    short_title="ZeroR",
    summary="Always guesses the commonest class, or the mean. A useful learner must beat it.",
    fit=fit,
    needs_inputs=False,
    regresses=True,
)
