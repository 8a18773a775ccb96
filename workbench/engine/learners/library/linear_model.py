"""The model of linear and logistic regression."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Model
from workbench.engine.learners.library.encoding import Encoding
from workbench.engine.learners.library.outcome import Outcome
from workbench.engine.learners.library.terms import Terms, terms_of, terms_text


@dataclass(frozen=True, eq=False)
class LinearModel(Model):
    view = "linear"

    encoding: Encoding
    outcome: Outcome
    # A line for each of the encoding's columns, and a column for each of the outcome's scores.
    weights: np.ndarray
    intercepts: np.ndarray
    ridge: float

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        def scores(rows: slice) -> np.ndarray:
            return self.encoding.sums(data, rows, self.weights) + self.intercepts

        return self.outcome.answers(len(data), scores, context)

    @cached_property
    def titles(self) -> list[str]:
        """What each of the sums in `terms` is about."""
        if self.outcome.is_numeric:
            return [self.outcome.target.name]
        *others, last = self.outcome.class_names
        return [f"{name} against {last}" for name in others]

    @cached_property
    def terms(self) -> Terms:
        """The prediction, or the log odds of each class against the last, as Weka gives them."""
        outcome, both = self.outcome, np.vstack([self.weights, self.intercepts])
        if outcome.is_numeric:
            return terms_of(self.encoding, both[:-1] * outcome.scale, both[-1] * outcome.scale + outcome.centre)
        both = -both if both.shape[1] == 1 else both[:, :-1] - both[:, -1:]
        return terms_of(self.encoding, both[:-1], both[-1])

    def text(self) -> str:
        kind, what = ("Linear", "Coefficients") if self.outcome.is_numeric else ("Logistic", "Log odds")
        ridge = f" with a ridge of {self.ridge:g}" if self.ridge else ""
        return (
            f"{kind} regression{ridge}\n\n{what}, in the attributes' own units:\n{terms_text(self.terms, self.titles)}"
        )

    def facts(self) -> dict[str, Any]:
        terms = self.terms
        sums = zip(self.titles, terms.intercepts.tolist(), terms.coefficients.T.tolist(), strict=True)
        return {
            "equations": [
                {"for": title, "intercept": intercept, "coefficients": dict(zip(terms.names, numbers, strict=True))}
                for title, intercept, numbers in sums
            ]
        }

    def size(self) -> tuple[int, str]:
        count = self.terms.coefficients.size
        return count, "coefficient" if count == 1 else "coefficients"
