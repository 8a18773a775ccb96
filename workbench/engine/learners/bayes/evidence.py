"""What Naive Bayes and the network share: evidence from single attributes, summed into probabilities."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.sharing import in_batches


def smoothed(counts: np.ndarray, added: float) -> np.ndarray:
    """Shares down the first axis, after adding to every count."""
    return (counts + added) / (counts + added).sum(axis=0)


def value_counts(codes: np.ndarray, values: int, data: Dataset) -> np.ndarray:
    """A line for each value and a column for each class."""
    width = len(data.target.values) + 1
    cells = (codes + np.int64(1)) * width + data.labels + 1
    return np.bincount(cells, data.weights, (values + 1) * width).reshape(-1, width)[1:, 1:].copy()


@dataclass(frozen=True, eq=False)
class WordTable:
    """The multinomial model: how often each word (a line) occurs in each class (a column)."""

    words: tuple[str, ...]
    counts: np.ndarray

    @property
    def probabilities(self) -> np.ndarray:
        return smoothed(self.counts, 1)

    def tellingness(self) -> np.ndarray:
        """High for a word that is frequent in a class, and rarer in the other classes together."""
        inside, outside = self.probabilities, smoothed(self.counts.sum(axis=1, keepdims=True) - self.counts, 1)
        return inside * np.log(inside / outside)

    def telling_words(self, most: int) -> list[np.ndarray]:
        """For each class, the places of the words that say most for it."""
        ranked = ((scores, np.argsort(-scores, kind="stable")[:most]) for scores in self.tellingness().T)
        return [best[scores[best] > 0] for scores, best in ranked]


def count_words(data: Dataset) -> WordTable | None:
    if data.words is None or not data.words.attributes:
        return None
    from scipy import sparse

    rows = np.flatnonzero(data.labelled)
    members = sparse.csr_array((data.weights[rows], (data.labels[rows], rows)), (len(data.target.values), len(data)))
    counts = np.ascontiguousarray((members @ data.words.counts).toarray().T)
    return WordTable(tuple(word.name for word in data.words.attributes), counts)


def posterior(
    data: Dataset,
    prior: np.ndarray,
    adders: Sequence[Callable[[slice, np.ndarray], None]],
    words: WordTable | None,
    context: Context,
) -> np.ndarray:
    """Class probabilities. Each adder adds one attribute's log-likelihoods to the scores of a stretch of rows."""
    probabilities = np.empty((len(data), len(prior)))
    word_evidence = np.log(words.probabilities) if words else None

    def fill(rows: slice) -> None:
        scores = probabilities[rows]
        scores[:] = np.log(prior)
        for add in adders:
            context.check()
            add(rows, scores)
        if data.words and word_evidence is not None:
            scores += data.words.counts[rows] @ word_evidence
        scores -= scores.max(axis=1, keepdims=True)
        np.exp(scores, out=scores)
        scores /= scores.sum(axis=1, keepdims=True)

    in_batches(fill, len(data), context)
    return probabilities
