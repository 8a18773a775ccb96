"""AdaBoost, in the form called SAMME, which is the same for two classes and also suits more."""

import math
from dataclasses import replace

import numpy as np

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.ensembles.members import (
    MEMBER_LEARNER,
    member_count,
    member_learner,
    member_seconds,
    member_seeds,
)
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.library.examples import on_usable_rows
from workbench.engine.wording import counted


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.ensembles.committee import Committee, Member, as_member

    learner, options, title = member_learner("adaboost", settings, data)
    classes, total, weights = np.count_nonzero(data.class_counts()), data.weights.sum(), data.weights
    # Taken rows remember their table, so every round uses the same sorting.
    rows = data.take(np.arange(len(data)))
    members: list[Member] = []
    votes, errors = [], []
    for seed in member_seeds(context, settings["rounds"]):
        context.check()
        model = learner.fit(replace(rows, weights=weights), options, replace(context, seed=seed))
        wrong = model.predict(data, context).argmax(axis=1) != data.labels
        error = weights[wrong].sum() / total
        # A member without errors counts as having missed half a row, so that its vote is finite.
        odds = (1 - error) / (error or 0.5 / len(data)) * (classes - 1)
        useless = odds <= 1 + 1e-9
        if useless and members:
            break
        members.append(as_member(model))
        votes.append(1.0 if useless else math.log(odds))
        errors.append(error)
        if useless or error == 0:
            break
        weights = np.where(wrong, weights * odds, weights)
        weights *= total / weights.sum()
    heading, shares = f"AdaBoost of {title}: {counted(len(members), 'round')}", np.array(votes) / sum(votes)
    return Committee(heading, data.input_attributes, data.target, tuple(members), shares, np.array(errors))


def estimate_seconds(data: Dataset, settings: Settings, predicted_rows: int) -> float:
    """Each member also predicts the training rows. It may end sooner."""
    return settings["rounds"] * member_seconds(data, settings, len(data) + predicted_rows)


LEARNER = Learner(
    name="adaboost",
    title="AdaBoost",
    short_title="AdaBoost",
    aliases=("AdaBoostM1",),
    summary="Trains another learner again and again, giving more weight to the rows it got wrong, and takes a vote.",
    fit=fit,
    estimate_seconds=estimate_seconds,
    counterpart="gradient-boosting",
    parameters=(
        MEMBER_LEARNER,
        member_count(
            "rounds", "Most rounds", 20, "It ends sooner if a member makes no errors, or does no better than chance."
        ),
    ),
)
