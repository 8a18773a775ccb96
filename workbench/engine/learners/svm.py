"""Support vector machines with a linear, polynomial or RBF kernel."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from workbench.engine import workers
from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError, Remedy
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.library.encoding import Encoding
from workbench.engine.learners.library.examples import Examples, check_size, on_usable_rows
from workbench.engine.learners.library.machine_fitting import all_pairs_at_once, fit_machines
from workbench.engine.learners.library.machines import Machines, class_pairs, class_scores
from workbench.engine.learners.library.outcome import Outcome
from workbench.engine.learners.library.terms import Terms, terms_of, terms_text
from workbench.engine.learners.table_size import TableSize
from workbench.engine.wording import counted

KERNEL_NAMES = {"linear": "linear", "polynomial": "polynomial", "rbf": "RBF"}
_MOST_CLASSES = 300
# Sparse rows are slower to multiply: each word that a text has costs as much as this many inputs.
_INPUTS_A_WORD = 12


@dataclass(frozen=True, eq=False)
class SupportVectorModel(Model):
    view = "svm"

    encoding: Encoding
    outcome: Outcome
    machines: Machines
    # From decisions to log odds.
    sharpness: float
    # For each support vector: its place among the `usable_rows`, and its margin or standardised error.
    support_rows: np.ndarray
    support_margins: np.ndarray

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        classes = len(self.outcome.classes)

        def scores(batch: slice) -> np.ndarray:
            matrix, machines = self.encoding.matrix(data, batch), self.machines
            decided = (machines.decisions(matrix[rows]) for rows in machines.batches(matrix.shape[0], context))
            return np.vstack([class_scores(some, classes, self.sharpness) if classes else some for some in decided])

        return self.outcome.answers(len(data), scores, context)

    @cached_property
    def titles(self) -> list[str]:
        """What each machine decides."""
        names = self.outcome.class_names
        pairs = zip(*class_pairs(len(names)), strict=True)
        return [f"{names[first]} against {names[second]}" for first, second in pairs] or [self.outcome.target.name]

    @cached_property
    def terms(self) -> Terms | None:
        """Each machine's decision as a sum, if the kernel is linear."""
        if self.machines.kernel != "linear":
            return None
        scale, centre = self.outcome.scale, self.outcome.centre
        return terms_of(self.encoding, self.machines.weights * scale, self.machines.intercepts * scale + centre)

    def text(self) -> str:
        machines = self.machines
        lines = [
            f"Support vector machine, {KERNEL_NAMES[machines.kernel]} kernel"
            + (f" of degree {machines.degree}" if machines.kernel == "polynomial" else "")
            + ("" if machines.kernel == "linear" else f", gamma {machines.gamma:.4g}"),
            f"{counted(len(self.titles), 'machine')}, {counted(len(self.support_rows), 'support vector')}",
        ]
        if self.terms:
            lines.append(f"Weights, in the attributes' own units:\n{terms_text(self.terms, self.titles)}")
        return "\n\n".join(lines)

    def facts(self) -> dict[str, Any]:
        return {"svm": {"machines": len(self.titles), "support_vectors": len(self.support_rows)}}

    def size(self) -> tuple[int, str]:
        return len(self.support_rows), "support vector" if len(self.support_rows) == 1 else "support vectors"


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> SupportVectorModel:
    encoding, outcome = Encoding.of(data, context), Outcome.of(data)
    classes = len(outcome.classes)
    if classes > _MOST_CLASSES:
        raise InputError(
            f"An SVM needs a machine for each pair of classes, so it takes at most {_MOST_CLASSES} classes, and "
            f"“{data.target.name}” has {classes:,}. Choose another learner.",
            Remedy("Use logistic regression", learner="logistic"),
        )
    if settings["kernel"] == "linear":
        check_size(encoding.width * classes * (classes - 1) // 2)
    examples = Examples.of(data, encoding, outcome, context)
    machines, support, margins, sharpness = workers.call(
        context, fit_machines, examples, classes, settings, context.seed
    )
    return SupportVectorModel(encoding, outcome, machines, sharpness, support, margins)


def estimate_seconds(data: Dataset, settings: Settings, predicted_rows: int) -> float:
    """Where the classes overlap. A curved kernel compares each pair of rows."""
    size = TableSize.of(data)
    deciding = 1e-8 * size.classes**2 / 2 * (size.rows + predicted_rows)
    if settings["kernel"] == "linear":
        return deciding + size.rows * (size.classes - 1) ** 0.5 * (5e-6 + 3e-7 * min(size.cells, size.rows / 2))
    inputs = size.inputs + _INPUTS_A_WORD * (size.cells - size.inputs)
    pair = 2e-8 + inputs * (6e-11 if all_pairs_at_once(size.rows, size.columns) else 6e-10)
    return deciding + size.rows * (size.rows * pair + predicted_rows * (4e-9 + 6e-11 * inputs))


LEARNER = Learner(
    name="svm",
    title="Support vector machine",
    short_title="SVM",
    aliases=("SMO", "SMOreg", "LibSVM"),
    summary="Finds the boundary that keeps the classes furthest apart: flat, or curved by a kernel.",
    fit=fit,
    regresses=True,
    estimate_seconds=estimate_seconds,
    faster="svm",
    parameters=(
        Parameter(
            "kernel",
            "Kernel",
            "linear",
            "Linear gives a flat boundary. Polynomial and RBF give curved ones, and are slow on very many rows.",
            choices=tuple(KERNEL_NAMES),
        ),
        Parameter(
            "cost",
            "Cost (C)",
            1.0,
            "The price of a row inside the margin. Higher values fit the training rows more closely.",
            low=0.0001,
            high=100_000,
            step=0.5,
            tried=(0.01, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0),
        ),
        Parameter(
            "degree",
            "Degree",
            2,
            "The most attributes that the polynomial multiplies together.",
            low=1,
            high=6,
            only_if=("kernel", ("polynomial",)),
            tried=(1, 2, 3, 4),
        ),
        Parameter(
            "gamma",
            "Gamma",
            0.0,
            "Higher values let the boundary bend more sharply. Automatic suits the spread of the rows.",
            low=0,
            high=100,
            step=0.01,
            lowest_means="automatic",
            advanced=True,
            only_if=("kernel", ("rbf", "polynomial")),
            tried=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0),
        ),
        Parameter(
            "epsilon",
            "Epsilon",
            0.1,
            "For a numeric class: errors up to this many of its standard deviations cost nothing.",
            low=0,
            high=1,
            step=0.05,
            advanced=True,
            for_numbers=True,
            tried=(0.01, 0.03, 0.1, 0.3),
        ),
    ),
)
