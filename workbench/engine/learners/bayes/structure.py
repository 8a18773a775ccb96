"""Which attribute depends on which: Chow and Liu's tree, given the class."""

from collections.abc import Sequence

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.kernels.bayes import count_pairs, dependence
from workbench.engine.learners.sharing import share_out

# Pairs grow with the square of the attributes, and a table with the product of their values and the classes.
MOST_LINKED = 100
_MOST_CELLS = 250_000


def relevance(counts: np.ndarray) -> float:
    """How much an attribute says about the class, less what chance would give, from its table of values by classes."""
    information, freedom = dependence(counts[:, :, None].copy())
    return information - freedom / 2


def choose_parents(
    codes: Sequence[np.ndarray], tables: Sequence[np.ndarray], data: Dataset, all_links: bool, context: Context
) -> dict[int, int]:
    """The parent of each attribute that gets one. They come as codes, and as tables of values by classes."""
    linked = np.argsort([-relevance(table) for table in tables], kind="stable")[:MOST_LINKED].tolist()
    labels, weights = data.labels.astype(np.int32), data.weights.astype(float)
    worth, pairs = np.full((len(linked),) * 2, -np.inf), np.transpose(np.triu_indices(len(linked), 1)).tolist()

    def weigh(stretch: slice) -> None:
        for one, other in pairs[stretch]:
            first, second = linked[one], linked[other]
            if len(tables[first]) * tables[second].size <= _MOST_CELLS:
                context.check()
                shape = (len(tables[first]), len(tables[second]), len(data.target.values))
                information, freedom = dependence(count_pairs(codes[first], codes[second], labels, weights, shape))
                # Akaike's criterion: a link must gain more than the number of probabilities that it adds.
                if all_links or information > freedom + 1e-9:
                    worth[one, other] = worth[other, one] = information - (0 if all_links else freedom)

    share_out(weigh, len(pairs), len(data), context)
    return {linked[child]: linked[parent] for child, parent in _heaviest_forest(worth).items()}


def _heaviest_forest(worth: np.ndarray) -> dict[int, int]:
    """Prim's method. Each tree has its first member as its root."""
    parents: dict[int, int] = {}
    outside, best, offered_by = list(range(len(worth))), np.full(len(worth), -np.inf), np.zeros(len(worth), int)
    while outside:
        node = outside.pop(int(best[outside].argmax()))
        if best[node] > -np.inf:
            parents[node] = int(offered_by[node])
        offered_by[worth[node] > best] = node
        best = np.maximum(best, worth[node])
    return parents
