"""The training rows, scaled and arranged for the search."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.neighbours.kernels.search import BLOCK, Blocks, Found, Voters, cosine_distances, search

_QUERIES_AT_ONCE = 64
_MOST_WORD_DISTANCES = 1_000_000
_ROWS_SAMPLED = 48
# Beyond this many ranges away, a square could overflow.
_FURTHEST = 1e100


@dataclass(frozen=True, eq=False)
class Memory:
    # For each input. A cell is scaled by taking away the origin and dividing by the span.
    is_nominal: np.ndarray
    origins: np.ndarray
    spans: np.ndarray
    # As in `Blocks`.
    cells: np.ndarray
    lows: np.ndarray
    highs: np.ndarray
    # For each place in the blocks: the row's position in the training table, and as in `Voters`.
    positions: np.ndarray
    labels: np.ndarray
    weights: np.ndarray
    targets: np.ndarray
    # The classes, or 2 for a number.
    tallies: int
    # Each word's inverse document frequency, and the texts at unit length as a CSC array. None without words.
    rarities: np.ndarray | None
    texts: Any

    def __len__(self) -> int:
        return len(self.positions)

    def validate(self) -> None:
        rows, width, blocks = len(self), len(self.is_nominal), -(-len(self) // BLOCK)
        if not (
            self.cells.shape == (blocks, width, BLOCK)
            and self.lows.shape == self.highs.shape == (width, blocks)
            and len(self.origins) == width
            and len(self.labels) == len(self.weights) == rows > 0
            and (len(self.targets), self.tallies) in ((0, self.tallies), (rows, 2))
            and ((self.labels >= 0) & (self.labels < self.tallies)).all()
            and (self.rarities is None or (self.texts.format, *self.texts.shape) == ("csc", rows, len(self.rarities)))
        ):
            raise ValueError("the stored rows do not fit together")

    @property
    def voters(self) -> Voters:
        return Voters(self.labels, self.weights, self.targets)

    @property
    def dimensions(self) -> int:
        """The words together count as one."""
        return len(self.is_nominal) + (self.rarities is not None)

    def nearest(self, data: Dataset, k: int, squared: bool, context: Context) -> Found:
        k, rows = min(k, len(self)), len(data)
        found = Found(
            np.zeros((rows, k), np.int32),
            np.full((rows, k), np.inf),
            np.zeros(rows, np.int64),
            np.zeros((rows, self.tallies)),
        )
        queries, voters = _scaled(data, None, self.origins, self.spans, context), self.voters
        blocks, stop = (
            Blocks(self.is_nominal, self.cells, self.lows, self.highs),
            np.frombuffer(context.stop_flag, np.uint8),
        )
        texts = _unit_texts(data.words.counts, self.rarities) if data.words and self.rarities is not None else None
        step = (
            _QUERIES_AT_ONCE if texts is None else int(np.clip(_MOST_WORD_DISTANCES // len(self), 1, _QUERIES_AT_ONCE))
        )
        if texts is not None:
            (starts, words, amounts), postings = _arrays(texts), _arrays(self.texts)

        def search_from(first: int) -> None:
            part, word_distances = slice(first, first + step), np.zeros((0, 0))
            if texts is not None:
                word_distances = cosine_distances(
                    (starts[first : first + step + 1], words, amounts), postings, len(self)
                )
            own = Found(*(array[part] for array in found))
            search(blocks, voters, np.ascontiguousarray(queries[:, part].T), word_distances, squared, own, stop)

        context.with_threads(min(context.threads, rows // step)).map(search_from, range(0, rows, step))
        context.check()
        return found


def _arrays(matrix: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), matrix.data


def _unit_texts(counts: Any, rarities: np.ndarray) -> Any:
    texts = counts.astype(float)
    texts.data *= rarities[texts.indices]
    lengths = np.sqrt(texts.power(2).sum(axis=1))
    texts.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(texts.indptr))
    return texts


def _scaled(
    data: Dataset, rows: np.ndarray | None, origins: np.ndarray, spans: np.ndarray, context: Context
) -> np.ndarray:
    """A line for each input."""
    lines = np.empty((len(data.inputs), len(data) if rows is None else len(rows)))
    with np.errstate(over="ignore", invalid="ignore"):
        for line, index, origin, span in zip(lines, data.inputs, origins, spans, strict=True):
            context.check()
            values = data.numbers(index) if rows is None else data.numbers(index)[rows]
            np.clip((values - origin) / span, -_FURTHEST, _FURTHEST, out=line)
    return lines


def _ranges(data: Dataset, rows: np.ndarray, context: Context) -> tuple[np.ndarray, np.ndarray]:
    """Nominal codes stay as they are. A constant number gets an endless span, which scales everything to 0."""
    origins, spans = np.zeros(len(data.inputs)), np.ones(len(data.inputs))
    for place, index in enumerate(data.inputs):
        context.check()
        if data.attributes[index].is_ordered:
            values = data.columns[index][rows]
            low, high = float(np.fmin.reduce(values, initial=np.inf)), float(np.fmax.reduce(values, initial=-np.inf))
            origins[place], spans[place] = (low, high - low) if high > low else (0, np.inf)
    return origins, spans


def _similar_together(lines: np.ndarray, context: Context) -> np.ndarray:
    """An order of the rows, from halving them again and again by the attribute in which they differ most."""
    order = np.arange(lines.shape[1])
    parts = [order] if len(lines) else []
    while parts:
        part = parts.pop()
        if len(part) > BLOCK:
            context.check()
            sample = lines[:, part[:: len(part) // _ROWS_SAMPLED]]
            half = sample.shape[1] // 2
            # fmax takes a missing value as no difference.
            differences = np.fmax(np.minimum(np.abs(sample[:, :half] - sample[:, -half:]), 1), 0)
            middle = (len(part) + 2 * BLOCK - 1) // (2 * BLOCK) * BLOCK
            part[:] = part[np.argpartition(lines[np.square(differences).sum(axis=1).argmax()][part], middle)]
            parts += [part[:middle], part[middle:]]
    return order


def remember(data: Dataset, context: Context) -> Memory:
    rows = np.flatnonzero(data.labelled & (data.weights > 0))
    origins, spans = _ranges(data, rows, context)
    lines = _scaled(data, rows, origins, spans, context)
    order = _similar_together(lines, context)
    # The last block is filled up with copies of its rows, which never vote.
    filled = np.concatenate([order, order[-1:].repeat(-len(order) % BLOCK)]).reshape(-1, BLOCK)
    cells, (lows, highs) = np.empty((len(filled), len(lines), BLOCK)), np.empty((2, len(lines), len(filled)))
    for place, line in enumerate(lines):
        context.check()
        cells[:, place] = blocks = line[filled]
        lows[place], highs[place] = np.fmin.reduce(blocks, axis=1), np.fmax.reduce(blocks, axis=1)
    rows, rarities, texts, is_class = rows[order], None, None, data.target.is_nominal
    if data.words:
        counts = data.words.counts[rows]
        holders = np.bincount(counts.indices[counts.data > 0], minlength=counts.shape[1])
        rarities = np.log((1 + len(rows)) / (1 + holders)) + 1
        texts = _unit_texts(counts, rarities).tocsc()
    return Memory(
        np.array([data.attributes[index].is_nominal for index in data.inputs], bool),
        origins,
        spans,
        cells,
        np.nan_to_num(lows, nan=0),
        np.nan_to_num(highs, nan=1),
        rows,
        labels=data.labels[rows].astype(np.int32) if is_class else np.zeros(len(rows), np.int32),
        weights=data.weights[rows].astype(float),
        targets=np.zeros(0) if is_class else data.labels[rows],
        tallies=len(data.target.values) if is_class else 2,
        rarities=rarities,
        texts=texts,
    )
