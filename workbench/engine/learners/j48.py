"""J48: C4.5 release 8, as Weka runs it."""

import sys

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner, Model


def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.tree_model import TreeModel
    from workbench.engine.trees.growing import grow_tree
    from workbench.engine.trees.kernels.training import Growth
    from workbench.engine.trees.pruning import collapsed, pruned
    from workbench.engine.trees.table import training_table

    table = training_table(data, context)
    growth = Growth(float(settings["min_leaf"]), settings["max_depth"] or sys.maxsize, settings["binary_splits"])
    grown = grow_tree(data, table, growth, context)
    tree = collapsed(grown)
    if settings["pruned"]:
        tree = pruned(tree, table, settings["confidence"], settings["subtree_raising"], context)
    return TreeModel(f"J48 {'pruned' if settings['pruned'] else 'unpruned'} tree", tree, grown, settings["laplace"])


LEARNER = Learner(
    name="j48",
    title="J48 decision tree",
    short_title="J48",
    aliases=("C4.5",),
    summary="Asks one question after another, choosing each by gain ratio, then prunes what looks like chance.",
    fit=fit,
    parameters=(
        Parameter(
            "confidence",
            "Confidence",
            0.25,
            "Lower values prune more and give a smaller tree.",
            low=0.0001,
            high=0.5,
            step=0.05,
            only_if=("pruned", (True,)),
        ),
        Parameter(
            "min_leaf",
            "Rows a leaf",
            2,
            "A test must send at least this many rows down two of its branches.",
            low=1,
            high=1_000_000,
        ),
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
        Parameter(
            "max_depth",
            "Depth limit",
            0,
            "The most tests between the root and a leaf; 0 means no limit.",
            low=0,
            high=10_000,
            lowest_means="none",
            advanced=True,
        ),
    ),
)
