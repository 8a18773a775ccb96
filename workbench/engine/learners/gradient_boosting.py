"""Gradient boosting of small trees on binned attributes."""

from typing import Any

import numpy as np

from workbench.engine import workers
from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.presence import asks_for_presence
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.library.boosting_columns import Columns, most_words
from workbench.engine.learners.library.examples import Examples, on_usable_rows
from workbench.engine.learners.library.outcome import Outcome
from workbench.engine.learners.sharing import in_batches
from workbench.engine.learners.table_size import TableSize
from workbench.engine.learners.tree_options import min_leaf

# With fewer cells, threads spend longer waiting for each other than they save.
_LEAST_CELLS_FOR_THREADS = 500_000


def estimator(numeric: bool, nominal_columns: int, settings: Settings, seed: int) -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

    return (HistGradientBoostingRegressor if numeric else HistGradientBoostingClassifier)(
        max_iter=settings["rounds"],
        learning_rate=settings["learning_rate"],
        max_leaf_nodes=settings["leaves"],
        min_samples_leaf=settings["min_leaf"],
        l2_regularization=1.0,
        categorical_features=list(range(nominal_columns)) or None,
        early_stopping=False,
        random_state=seed,
    )


def boost(
    examples: Examples, numeric: bool, nominal_columns: int, settings: Settings, seed: int
) -> tuple[np.ndarray, dict[str, np.ndarray], np.ndarray]:
    """The baseline, the fields of `Steps`, and each column's gain."""
    fitted = estimator(numeric, nominal_columns, settings, seed)
    fitted.fit(examples.matrix, examples.targets, examples.uneven_weights)
    # scikit-learn has no public way to its trees. The tests hold these fields to its own predictions.
    trees = [tree for trees in fitted._predictors for tree in trees]
    nodes, sizes = np.concatenate([tree.nodes for tree in trees]), [len(tree.nodes) for tree in trees]
    roots, subsets = np.cumsum([0, *sizes[:-1]]), [tree.raw_left_cat_bitsets for tree in trees]
    first_subsets, tests = np.cumsum([0, *map(len, subsets[:-1])]), nodes["is_leaf"] == 0
    numbers = {
        "roots": roots,
        "column": np.where(tests, nodes["feature_idx"], -1),
        "left": nodes["left"] + np.repeat(roots, sizes),
        "right": nodes["right"] + np.repeat(roots, sizes),
        "subset": np.where(nodes["is_categorical"], nodes["bitset_idx"] + np.repeat(first_subsets, sizes), -1),
        "rows": nodes["count"],
    }
    steps = {name: field.astype(np.int32) for name, field in numbers.items()} | {
        "threshold": nodes["num_threshold"].copy(),
        "missing_goes_left": nodes["missing_go_to_left"] == 1,
        "value": nodes["value"].copy(),
        "subsets": np.concatenate(subsets),
    }
    gains = np.bincount(nodes["feature_idx"][tests], nodes["gain"][tests], minlength=examples.matrix.shape[1])
    return fitted._baseline_prediction.ravel(), steps, gains


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.library.boosted_model import BoostedModel
    from workbench.engine.learners.library.kernels.boosting import Steps

    columns, outcome = Columns.of(data), Outcome.of(data)
    matrix = np.empty((len(data), len(columns.sources)))
    in_batches(lambda rows: np.copyto(matrix[rows], columns.matrix(data, rows)), len(data), context)
    examples = Examples(matrix, outcome.targets(data), data.weights)
    if examples.matrix.size < _LEAST_CELLS_FOR_THREADS:
        context = context.with_threads(1)
    baseline, steps, gains = workers.call(
        context, boost, examples, outcome.is_numeric, len(columns.groups), settings, context.seed
    )
    inputs = np.asarray(columns.sources)[steps["column"]]
    steps["threshold"][asks_for_presence(data, inputs, steps["threshold"])] = 0
    return BoostedModel(columns, outcome, baseline, Steps(**steps), gains)


def estimate_seconds(data: Dataset, settings: Settings, predicted_rows: int) -> float:
    """Each tree counts every cell, and each leaf tries every column's bins."""
    size = TableSize.of(data)
    columns = size.inputs + min(len(data.input_attributes) - size.inputs, most_words(size.rows))
    tree = settings["leaves"] * (5e-5 + 1.5e-6 * columns) + 3e-9 * size.rows * columns + 2e-8 * predicted_rows
    return settings["rounds"] * size.scores * tree + columns * (4e-4 + 3e-8 * size.rows)


LEARNER = Learner(
    name="gradient-boosting",
    title="Gradient boosting",
    short_title="Gradient boosting",
    aliases=("LogitBoost", "AdditiveRegression"),
    summary="Adds up many small trees, each grown to correct the errors that the earlier ones left.",
    fit=fit,
    estimate_seconds=estimate_seconds,
    regresses=True,
    parameters=(
        Parameter(
            "rounds",
            "Rounds",
            60,
            "Each round adds a tree, or a tree for each class where there are more than two.",
            low=1,
            high=10_000,
            step=10,
            tried=(5, 10, 30, 60, 120, 300),
        ),
        Parameter(
            "learning_rate",
            "Learning rate",
            0.15,
            "The share of each tree's correction that is made. Lower values need more rounds.",
            low=0.001,
            high=1,
            step=0.05,
            tried=(0.01, 0.03, 0.08, 0.15, 0.3, 0.6),
        ),
        Parameter(
            "leaves",
            "Leaves a tree",
            12,
            "Larger trees can combine more attributes.",
            low=2,
            high=1000,
            tried=(2, 4, 8, 12, 24, 64),
        ),
        min_leaf(3),
    ),
)
