"""Bagging: the average of models that each learn from a bootstrap sample."""

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.ensembles.members import (
    MEMBER_LEARNER,
    bagged,
    member_count,
    member_learner,
    member_seconds,
)
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.library.examples import on_usable_rows
from workbench.engine.wording import counted


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.ensembles.committee import Member, as_member

    learner, options, title = member_learner("bagging", settings, data)

    def train(sample: Dataset, member_context: Context) -> Member:
        return as_member(learner.fit(sample, options, member_context))

    return bagged(f"Bagging of {title}: {counted(settings['size'], 'member')}", data, settings["size"], train, context)


def estimate_seconds(data: Dataset, settings: Settings, predicted_rows: int) -> float:
    return settings["size"] * member_seconds(data, settings, predicted_rows)


LEARNER = Learner(
    name="bagging",
    title="Bagging",
    short_title="Bagging",
    summary="Trains another learner on many random samples of the rows, and averages the answers.",
    fit=fit,
    estimate_seconds=estimate_seconds,
    regresses=True,
    parameters=(
        MEMBER_LEARNER,
        member_count("size", "How many", 20, "More members give steadier answers, and take longer."),
    ),
)
