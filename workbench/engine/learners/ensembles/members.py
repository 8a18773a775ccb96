"""Training the members of an ensemble."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError, Remedy
from workbench.engine.learners.learner import Learner
from workbench.engine.learners.table_size import TableSize

if TYPE_CHECKING:
    from workbench.engine.learners.ensembles.committee import Committee, Member

# On smaller tables a member is mostly Python, which threads only slow down.
_LEAST_CELLS_FOR_THREADS = 10_000
_TREE_SECONDS_A_CELL, _TREE_SECONDS_A_WORD = 8e-8, 2e-6
MEMBER_LEARNER = Parameter(
    "learner",
    "Members",
    "j48",
    "The learner that makes each member. Its options may follow, as in j48:max_depth=1. For a numeric class, "
    "plain j48 stands for cart.",
    tried=("j48", "j48:max_depth=1", "cart", "oner", "ripper", "knn", "naive-bayes", "logistic", "svm"),
)


def member_count(name: str, label: str, default: int, explanation: str) -> Parameter:
    tried = tuple(sorted({1, 3, 10, default, 50, 200}))
    return Parameter(name, label, default, explanation, low=1, high=10_000, step=10, tried=tried)


def member_learner(ensemble: str, settings: Settings, data: Dataset) -> tuple[Learner, Settings, str]:
    """The members' learner, its settings, and its name for people."""
    from workbench.engine.learners import LEARNERS

    spec = LEARNERS.parse(settings["learner"])
    if spec == LEARNERS["j48"].spec() and not data.target.is_nominal:
        spec = LEARNERS["cart"].spec()
    learner = LEARNERS[spec.name]
    if not learner.predicts(data):
        other = LEARNERS[learner.counterpart or "cart"]
        raise InputError(
            f"The members are made by {learner.short_title}, which cannot predict a {data.target.kind} class such as "
            f"“{data.target.name}”. Choose other members.",
            Remedy(f"Use {other.short_title} for the members", learner=f"{ensemble}:learner={other.name}"),
        )
    return learner, LEARNERS.settings(spec), learner.short_title + (f" ({spec.changes_text})" if spec.changes else "")


def member_seconds(data: Dataset, settings: Settings, predicted_rows: int) -> float:
    """One member's `estimate_seconds`. A learner that is too quick to have its own counts as a tree."""
    try:
        learner, options, _ = member_learner("", settings, data)
    except InputError:
        return 0.0
    if learner.estimate_seconds:
        return learner.estimate_seconds(data, options, predicted_rows)
    size = TableSize.of(data)
    # A row with a missing value goes down every branch.
    inputs, words = size.inputs * (1 + 5 * size.missing), size.cells - size.inputs
    return size.rows * (_TREE_SECONDS_A_CELL * inputs + _TREE_SECONDS_A_WORD * words)


def member_seeds(context: Context, count: int) -> list[int]:
    return np.random.default_rng(context.seed).integers(2**31, size=count).tolist()


def bagged(
    heading: str, data: Dataset, count: int, train: "Callable[[Dataset, Context], Member]", context: Context
) -> "Committee":
    """Train each member on rows drawn with replacement. The samples share the table's sorting."""
    from workbench.engine.learners.ensembles.committee import Committee

    def train_member(seed: int) -> "Member":
        rows = np.sort(np.random.default_rng(seed).integers(len(data), size=len(data)))
        return train(data.take(rows), replace(context, seed=seed, threads=1))

    worth_threads = len(data) * len(data.input_attributes) >= _LEAST_CELLS_FOR_THREADS
    members = (context if worth_threads else context.with_threads(1)).map(train_member, member_seeds(context, count))
    return Committee(heading, data.input_attributes, data.target, tuple(members), np.full(count, 1 / count))
