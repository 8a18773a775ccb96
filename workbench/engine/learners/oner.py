"""OneR: Holte's rules on a single attribute."""

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners import zeror
from workbench.engine.learners.learner import Learner, Model


def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.rule_lists.one_rule import learn_one_rule

    if not data.input_attributes:
        # The steps can leave a fold without any, as when none of its texts has a word.
        return zeror.fit(data, settings, context)
    return learn_one_rule(data, float(settings["min_bucket"]), context)


LEARNER = Learner(
    name="oner",
    title="OneR rule",
    short_title="OneR",
    aliases=("1R",),
    summary="Predicts from the one attribute that gets most training rows right. Often surprisingly hard to beat.",
    fit=fit,
    parameters=(
        Parameter(
            "min_bucket",
            "Rows a range",
            6,
            "The fewest rows of its commonest class that a range of a number must hold. Higher gives fewer ranges.",
            low=1,
            high=1_000_000,
            tried=(1, 2, 3, 6, 10, 20, 50, 100),
        ),
    ),
)
