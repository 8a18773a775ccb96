"""ID3: information gain and no pruning. Numbers and missing values are handled as in J48."""

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.tree_options import MAX_DEPTH, growing_seconds, growth_of, min_leaf


def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.tree_model import TreeModel
    from workbench.engine.trees.growing import grow_tree
    from workbench.engine.trees.kernels.training import GAIN

    growth = growth_of(settings, GAIN)
    tree = grow_tree(data, context, growth)
    return TreeModel("ID3 tree", tree, tree, growth)


LEARNER = Learner(
    name="id3",
    title="ID3 decision tree",
    short_title="ID3",
    summary="The textbook's first tree: splits by information gain until the leaves are pure, and never prunes.",
    fit=fit,
    estimate_seconds=growing_seconds,
    parameters=(min_leaf(1), MAX_DEPTH),
)
