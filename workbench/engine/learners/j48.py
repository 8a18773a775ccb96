"""J48: C4.5 release 8, as Weka runs it."""

from functools import partial

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.tree_options import MAX_DEPTH, growing_seconds, growth_of, min_leaf


def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.tree_model import TreeModel
    from workbench.engine.trees.growing import grow_tree
    from workbench.engine.trees.kernels.training import GAIN_RATIO
    from workbench.engine.trees.pruning import collapsed, pruned

    growth = growth_of(settings, GAIN_RATIO)
    grown = context.shared(data, grow_tree, growth)
    confidence, raising = settings["confidence"], settings["subtree_raising"]
    tree = pruned(grown, data, confidence, raising, context) if settings["pruned"] else collapsed(grown)
    heading = f"J48 {'pruned' if settings['pruned'] else 'unpruned'} tree"
    return TreeModel(heading, tree, grown, growth, settings["laplace"])


LEARNER = Learner(
    name="j48",
    title="J48 decision tree",
    short_title="J48",
    aliases=("C4.5",),
    summary="Asks one question after another, choosing each by gain ratio, then prunes what looks like chance.",
    fit=fit,
    estimate_seconds=partial(growing_seconds, spread=0.26),
    parameters=(
        Parameter(
            "confidence",
            "Confidence",
            0.25,
            "Lower values prune more and give a smaller tree.",
            low=0.0001,
            high=0.5,
            step=0.05,
            tried=(0.0001, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5),
            only_if=("pruned", (True,)),
        ),
        min_leaf(2),
        Parameter("pruned", "Prune", True, "Cut back branches that probably fit chance, not a pattern.", advanced=True),
        Parameter(
            "subtree_raising",
            "Subtree raising",
            True,
            "While pruning, let a test's largest branch take its place.",
            advanced=True,
            only_if=("pruned", (True,)),
        ),
        Parameter(
            "binary_splits",
            "Binary splits",
            False,
            "Test a nominal attribute as one value against the rest, not with a branch for each value.",
            advanced=True,
        ),
        Parameter(
            "laplace",
            "Laplace smoothing",
            False,
            "Add one to each class's count at a leaf, so that no probability is 0 or 1.",
            advanced=True,
        ),
        MAX_DEPTH,
    ),
)
