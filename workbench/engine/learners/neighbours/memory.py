"""The training rows, scaled and arranged for the search."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.library.examples import usable_part, usable_rows
from workbench.engine.learners.neighbours.kernels.arranging import fill_blocks, similar_together
from workbench.engine.learners.neighbours.kernels.search import BLOCK, Blocks, Found, Voters, cosine_distances, search
from workbench.engine.learners.sharing import each_of, share_out

_QUERIES_AT_ONCE = 64
_MOST_WORD_DISTANCES = 1_000_000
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
        queries, voters = _scaled(data, self.origins, self.spans, context), self.voters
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


def _scaled(data: Dataset, origins: np.ndarray, spans: np.ndarray, context: Context) -> np.ndarray:
    """A line for each input."""
    lines = np.empty((len(data.inputs), len(data)))

    def scale(stretch: slice) -> None:
        part = np.stack([data.numbers(index) for index in data.inputs[stretch]], out=lines[stretch])
        with np.errstate(over="ignore", invalid="ignore"):
            part -= origins[stretch, None]
            part /= spans[stretch, None]
        np.clip(part, -_FURTHEST, _FURTHEST, out=part)

    share_out(scale, len(lines), len(data), context)
    return lines


def _range(data: Dataset, index: int) -> tuple[float, float]:
    """Nominal codes stay as they are. A constant number gets an endless span, which scales everything to 0."""
    if data.attributes[index].is_nominal:
        return 0, 1
    values = data.columns[index]
    low, high = float(np.fmin.reduce(values, initial=np.inf)), float(np.fmax.reduce(values, initial=-np.inf))
    return (low, high - low) if high > low else (0, np.inf)


def remember(data: Dataset, context: Context) -> Memory:
    rows, usable = usable_rows(data), usable_part(data)
    figures = each_of(partial(_range, usable), data.inputs, len(rows), context)
    origins, spans = np.array(figures, float).reshape(-1, 2).T.copy()
    lines, blocks = _scaled(usable, origins, spans, context), -(-len(rows) // BLOCK)
    order = similar_together(lines, np.frombuffer(context.stop_flag, np.uint8))
    cells, ranges = np.empty((blocks, len(lines), BLOCK)), np.empty((2, len(lines), blocks))
    each_of(lambda place: fill_blocks(lines[place], order, place, cells, ranges), range(len(lines)), len(rows), context)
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
        ranges[0],
        ranges[1],
        rows,
        labels=data.labels[rows].astype(np.int32) if is_class else np.zeros(len(rows), np.int32),
        weights=data.weights[rows].astype(float),
        targets=np.zeros(0) if is_class else data.labels[rows],
        tallies=len(data.target.values) if is_class else 2,
        rarities=rarities,
        texts=texts,
    )
