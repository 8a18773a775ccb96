"""SMOTE: made-up rows on the lines between rows and their nearest neighbours in the same class."""

from dataclasses import replace

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset, Words
from workbench.engine.filters.measures import known_cells, mean_and_deviation, standard_scores

# A larger class is dealt at random into groups, and neighbours are sought within them, so time grows with the rows.
_MOST_COMPARED = 1000

Scales = dict[int, tuple[float, float]]


def with_made_rows(
    data: Dataset,
    classes: list[np.ndarray],
    starts: list[np.ndarray],
    neighbours: int,
    rng: np.random.Generator,
    context: Context,
) -> Dataset:
    """The table and a new row for each start. Both lists have the rows of a class as each item."""
    scales = {i: mean_and_deviation(*known_cells(data, i)) for i in data.inputs if data.attributes[i].is_ordered}
    groups = [
        group
        for rows, own_starts in zip(classes, starts, strict=True)
        if len(own_starts)
        for group in np.array_split(rng.permutation(rows), -(-len(rows) // _MOST_COMPARED))
    ]
    nearest, choices = np.zeros((len(data), neighbours), np.int32), np.ones(len(data), int)
    found = context.map(lambda group: _nearest(data, group, scales, neighbours), groups)
    for group, near in zip(groups, found, strict=True):
        nearest[group, : near.shape[1]], choices[group] = near, near.shape[1]
    start = np.concatenate(starts)
    return _between(data, start, nearest[start, rng.integers(choices[start])], rng.random(len(start)))


def _nearest(data: Dataset, rows: np.ndarray, scales: Scales, neighbours: int) -> np.ndarray:
    """For each row, its nearest others. Numbers are in standard units, and labels differ by 0 or 1."""
    scores = [standard_scores(data.columns[i][rows], mean, spread or 1) for i, (mean, spread) in scales.items()]
    points = np.reshape(scores, (len(scales), len(rows)))
    products = points.T @ points
    if data.words:
        counts = data.words.counts[rows]
        products += (counts @ counts.T).toarray()
    # The row's own square is the same along its line, so it is left out of the squared distances.
    distances = np.diagonal(products) - 2 * products
    for index in data.inputs:
        if index not in scales:
            codes = data.columns[index][rows]
            distances += codes[:, None] != codes
    np.fill_diagonal(distances, np.inf)
    count = max(1, min(neighbours, len(rows) - 1))
    return np.sort(rows[np.argpartition(distances, count - 1)[:, :count]])


def _between(data: Dataset, start: np.ndarray, end: np.ndarray, way: np.ndarray) -> Dataset:
    """What cannot be mixed, such as a label, comes from the nearer of the two rows."""
    from scipy import sparse

    grown = data.take(np.concatenate([np.arange(len(data)), np.where(way < 0.5, start, end)]))
    columns = [grown.columns[index] for index in range(len(data.attributes))]
    for index in data.inputs:
        attribute, column = data.attributes[index], data.columns[index]
        if attribute.is_ordered:
            first, second = column[start], column[end]
            mixed = np.where(first == second, first, (1 - way) * first + way * second)
            mixed = mixed.round() if attribute.kind is Kind.DATE else mixed
            columns[index] = np.concatenate([column, np.where(np.isnan(mixed), columns[index][len(data) :], mixed)])
    words = data.words
    if words:
        made = sparse.diags_array(1 - way) @ words.counts[start] + sparse.diags_array(way) @ words.counts[end]
        words = Words(words.attributes, sparse.vstack([words.counts, made.sorted_indices()], format="csr"))
    return replace(grown, columns=tuple(columns), words=words)
