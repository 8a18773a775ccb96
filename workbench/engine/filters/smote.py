"""SMOTE: made-up rows on the lines between rows and their nearest neighbours in the same class."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.blocks import by_kind, map_blocks, stacked
from workbench.engine.data.dataset import Dataset, Words
from workbench.engine.filters.measures import mean_and_deviation, measured, standard_scores

# A larger class is dealt at random into groups, and neighbours are sought within them, so time grows with the rows.
_MOST_COMPARED = 1000


def with_made_rows(
    data: Dataset,
    classes: list[np.ndarray],
    starts: list[np.ndarray],
    neighbours: int,
    rng: np.random.Generator,
    context: Context,
) -> Dataset:
    """The table and a new row for each start. Both lists have the rows of a class as each item."""
    from workbench.engine.filters.kernels.neighbours import nearest_others

    ordered, nominal = by_kind(data, data.inputs)
    means, deviations = measured(mean_and_deviation, data, ordered, context)
    spreads, start, is_start = (
        np.where(deviations > 0, deviations, 1),
        np.concatenate(starts),
        np.zeros(len(data), bool),
    )
    is_start[start] = True
    groups = [
        group
        for rows, own_starts in zip(classes, starts, strict=True)
        if len(own_starts)
        for group in np.array_split(rng.permutation(rows), -(-len(rows) // _MOST_COMPARED))
    ]
    nearest, choices = np.zeros((len(data), neighbours), np.int32), np.ones(len(data), int)

    def search(rows: np.ndarray) -> None:
        """Numbers are in standard units, and labels differ by 0 or 1."""
        rows = np.sort(rows)
        asking = np.flatnonzero(is_start[rows])
        points = standard_scores(stacked(data, ordered, rows).reshape(-1, len(rows)), means, spreads)
        products, squares = points[:, asking].T @ points, np.einsum("ij,ij->j", points, points)
        if data.words:
            counts = data.words.counts[rows]
            products += (counts[asking] @ counts.T).toarray()
            squares += counts.power(2).sum(axis=1)
        codes = stacked(data, nominal, rows).reshape(-1, len(rows)).astype(np.int32)
        count = max(1, min(neighbours, len(rows) - 1))
        nearest[rows[asking], :count] = rows[np.sort(nearest_others(products, squares, codes, asking, count))]
        choices[rows] = count

    context.map(search, groups)
    return _between(data, start, nearest[start, rng.integers(choices[start])], rng.random(len(start)), context)


def _between(data: Dataset, start: np.ndarray, end: np.ndarray, way: np.ndarray, context: Context) -> Dataset:
    """What cannot be mixed, such as a label, comes from the nearer of the two rows."""
    nearer = np.where(way < 0.5, start, end)
    grown, ordered = data.take(np.concatenate([np.arange(len(data)), nearer])), by_kind(data, data.inputs)[0]

    def mix(block: Sequence[int]) -> Iterable[tuple[int, np.ndarray]]:
        lines = stacked(data, block)
        first, second = lines.take(start, axis=1), lines.take(end, axis=1)
        mixed = np.where(first == second, first, (1 - way) * first + way * second)
        dates = [data.attributes[index].kind is Kind.DATE for index in block]
        mixed[dates] = mixed[dates].round()
        mixed = np.where(np.isnan(mixed), np.where(way < 0.5, first, second), mixed)
        return zip(block, np.hstack([lines, mixed]), strict=True)

    mixtures = dict(chain.from_iterable(map_blocks(mix, ordered, len(grown), context)))
    columns = [mixtures[i] if i in mixtures else grown.columns[i] for i in range(len(data.attributes))]
    words = data.words
    if words:
        from scipy import sparse

        made = sparse.diags_array(1 - way) @ words.counts[start] + sparse.diags_array(way) @ words.counts[end]
        words = Words(words.attributes, sparse.vstack([words.counts, made.sorted_indices()], format="csr"))
    return replace(grown, columns=tuple(columns), words=words)
