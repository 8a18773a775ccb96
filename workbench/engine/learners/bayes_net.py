"""A Bayesian network with learned structure: Friedman, Geiger and Goldszmidt's tree-augmented Naive Bayes."""

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner, Model


def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.bayes.network import learn_network

    return learn_network(data, settings, context)


LEARNER = Learner(
    name="bayes-net",
    title="Bayesian network (TAN)",
    short_title="Bayes net",
    aliases=("BayesNet", "TAN"),
    summary="Like Naive Bayes, but each attribute may also depend on one other. It learns which from the data.",
    fit=fit,
    parameters=(
        Parameter(
            "links",
            "Links",
            "supported",
            "Link attributes only where the data supports it, or join them all in one tree, as textbooks do.",
            choices=("supported", "all"),
        ),
        Parameter(
            "smoothing",
            "Smoothing",
            5.0,
            "How many imagined rows pull each linked table towards Naive Bayes. More of them suit small tables.",
            low=0.01,
            high=10_000,
            tried=(0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0),
            advanced=True,
        ),
    ),
)
