"""Random forest: bagged unpruned trees, whose every test is chosen among a few attributes drawn at random."""

import math

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.ensembles.members import bagged, member_count
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.library.examples import on_usable_rows
from workbench.engine.learners.tree_options import MAX_DEPTH, growing_seconds, growth_of, min_leaf
from workbench.engine.wording import counted

_MOST_VALUES_FOR_SUBSETS = 50


def _usual_attributes_tried(data: Dataset) -> int:
    count = len(data.input_attributes)
    return math.ceil(math.sqrt(count) if data.target.is_nominal else max(math.sqrt(count), count / 3))


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.ensembles.packed_tree import PackedTree
    from workbench.engine.trees.growing import grow_tree
    from workbench.engine.trees.kernels.training import GAIN, IMPURITY

    tried = min(settings["attributes"] or _usual_attributes_tried(data), len(data.input_attributes))
    # One value against the rest, where a branch for each value, or a subset of very many, would win by chance.
    singly = data.target.is_nominal or any(len(a.values) > _MOST_VALUES_FOR_SUBSETS for a in data.input_attributes)
    growth = growth_of({**settings, "binary_splits": singly}, GAIN if data.target.is_nominal else IMPURITY)

    def train(sample: Dataset, tree_context: Context) -> PackedTree:
        own_growth = growth._replace(attributes_tried=tried, seed=tree_context.seed)
        return PackedTree.of(grow_tree(sample, tree_context, own_growth))

    heading = f"Random forest: {counted(settings['trees'], 'tree')}, {counted(tried, 'attribute')} tried at each test"
    return bagged(heading, data, settings["trees"], train, context)


def _estimate_seconds(data: Dataset, settings: Settings, predicted: int) -> float:
    return growing_seconds(data, settings, predicted) * settings["trees"] / 2


LEARNER = Learner(
    name="random-forest",
    title="Random forest",
    short_title="Random forest",
    aliases=("RandomForest",),
    summary="Averages many trees, each grown on a random sample of the rows with a random choice of attributes.",
    fit=fit,
    estimate_seconds=_estimate_seconds,
    regresses=True,
    parameters=(
        member_count("trees", "Trees", 100, "More trees give steadier answers, and take longer."),
        Parameter(
            "attributes",
            "Attributes tried",
            0,
            "How many attributes are drawn for each test. Automatic is the square root of their number, or a third "
            "of them for a numeric class.",
            low=0,
            high=1_000_000,
            lowest_means="automatic",
            tried=(1, 2, 3, 5, 8, 13, 30),
        ),
        min_leaf(1),
        MAX_DEPTH,
    ),
)
