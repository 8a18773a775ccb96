"""CART: two-way tests by Gini impurity or squared error, and cost-complexity pruning."""

from functools import partial

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.tree_options import MAX_DEPTH, growing_seconds, growth_of, min_leaf

_LEAST_ROWS_TO_CROSS_VALIDATE = 30


def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.tree_model import TreeModel
    from workbench.engine.trees.cost_complexity import best_complexity, cut_back_tree
    from workbench.engine.trees.growing import grow_tree
    from workbench.engine.trees.kernels.training import IMPURITY

    growth, complexity = growth_of(settings, IMPURITY), settings["complexity"]
    grown = context.shared(data, grow_tree, growth)
    if settings["pruning"] == "none":
        return TreeModel("CART unpruned tree", grown, grown, growth)
    if settings["pruning"] == "cross-validated" and data.labelled.sum() >= _LEAST_ROWS_TO_CROSS_VALIDATE:
        complexity = best_complexity(data, partial(grow_tree, growth=growth), context)
    return TreeModel(
        f"CART tree, pruned at complexity {complexity:.3g}", cut_back_tree(grown, complexity), grown, growth
    )


def _estimate_seconds(data: Dataset, settings: Settings, predicted: int) -> float:
    return growing_seconds(data, settings, predicted, 0.4) * (8 if settings["pruning"] == "cross-validated" else 2)


LEARNER = Learner(
    name="cart",
    title="CART tree",
    short_title="CART",
    aliases=("SimpleCart",),
    summary="A tree of yes-or-no questions, for a category or a number, pruned by weighing errors against leaves.",
    fit=fit,
    estimate_seconds=_estimate_seconds,
    regresses=True,
    parameters=(
        Parameter(
            "pruning",
            "Pruning",
            "cross-validated",
            "Set the complexity by five folds within the training rows (if 30 or more), or by hand, or do not prune.",
            choices=("cross-validated", "fixed", "none"),
        ),
        Parameter(
            "complexity",
            "Complexity",
            0.01,
            "The share of the errors that each further leaf must save. Higher values give a smaller tree.",
            low=0,
            high=1,
            step=0.005,
            only_if=("pruning", ("fixed",)),
            tried=(0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3),
        ),
        min_leaf(2),
        MAX_DEPTH,
    ),
)
