"""Naive Bayes, which is multinomial on word counts."""

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner, Model


def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.bayes.naive import learn_naive_bayes

    return learn_naive_bayes(data, context)


LEARNER = Learner(
    name="naive-bayes",
    title="Naive Bayes",
    short_title="Naive Bayes",
    aliases=("NaiveBayes", "NaiveBayesMultinomial"),
    summary="Multiplies the evidence of each attribute or word as if they were independent. Quick, and good on texts.",
    fit=fit,
)
