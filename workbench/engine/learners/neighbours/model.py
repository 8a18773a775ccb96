"""The vote of the nearest rows."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Model
from workbench.engine.learners.neighbours.kernels.search import Found, count_votes
from workbench.engine.learners.neighbours.memory import Memory
from workbench.engine.wording import counted

_WEIGHTING_TEXTS = {
    "equal": "with equal votes",
    "inverse": "weighted by 1/distance",
    "similarity": "weighted by 1 − distance",
}


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The rows that vote on one row, nearest first."""

    # In the training table.
    positions: np.ndarray
    distances: np.ndarray
    # Their shares of the vote.
    shares: np.ndarray


def _last_search(data: Dataset, context: Context, memory: Memory, squared: bool) -> list[Found]:
    return []


@dataclass(frozen=True, eq=False)
class NeighboursModel(Model):
    view = "knn"

    memory: Memory
    k: int
    distance: str
    weighting: str

    @property
    def _squared(self) -> bool:
        return self.distance == "euclidean"

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        memory, found = self.memory, self._search(data, context or Context())
        tallies = count_votes(found, memory.voters, self._says(found.sums))
        if len(memory.targets):
            mean = np.full((len(data), 1), np.average(memory.targets, weights=memory.weights))
            return np.divide(tallies[:, 1:], tallies[:, :1], out=mean, where=tallies[:, :1] > 0)
        tallies += 1 / len(memory)
        return tallies / tallies.sum(axis=1, keepdims=True)

    def neighbours(self, row: Dataset, context: Context, most: int = 1000) -> Neighbours:
        """Of a table's first row. Of those tied with the k-th, only so many are listed."""
        found = self.memory.nearest(row, max(most, self.k), self._squared, context)
        says = self._says(found.sums)
        total = count_votes(found, self.memory.voters, says)[0, : 1 if len(self.memory.targets) else None].sum()
        voting = found.sums[0] <= found.sums[0, : self.k][-1]
        places, sums = found.places[0, voting], found.sums[0, voting]
        shares = says[0, voting] * self.memory.weights[places] / (total or 1)
        return Neighbours(self.memory.positions[places], np.sqrt(sums) if self._squared else sums, shares)

    def validate(self) -> None:
        if self.k < 1:
            raise ValueError("there are no neighbours to ask")

    def text(self) -> str:
        return (
            f"k-nearest neighbours\n{'-' * 18}\n\n"
            f"Asks the nearest {self.k:,} of {counted(len(self.memory), 'training row')}, "
            f"by {self.distance.capitalize()} distance, {_WEIGHTING_TEXTS[self.weighting]}."
        )

    def size(self) -> tuple[int, str]:
        return len(self.memory), "stored row" if len(self.memory) == 1 else "stored rows"

    def _search(self, data: Dataset, context: Context) -> Found:
        """The last search of these rows also serves any smaller k."""
        last = context.shared(data, _last_search, self.memory, self._squared)
        if not last or last[0].sums.shape[1] < min(self.k, len(self.memory)):
            last[:] = [self.memory.nearest(data, self.k, self._squared, context)]
        return last[0]

    def _says(self, sums: np.ndarray) -> np.ndarray:
        """How much each row found counts: nothing if it is further than the k-th."""
        voting = sums <= sums[:, : self.k][:, -1:]
        if self.weighting == "equal":
            return voting.astype(float)
        # Per attribute, so that it lies between 0 and 1 within the training ranges.
        distances = (sums / max(self.memory.dimensions, 1)) ** (0.5 if self._squared else 1)
        return voting * (1 / (distances + 0.001) if self.weighting == "inverse" else np.maximum(1 - distances, 0))
