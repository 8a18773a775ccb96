"""How one class is told from the rest at every threshold."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from operator import neg

import numpy as np

from workbench.engine.evaluation.predictions import Predictions

Curve = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True, eq=False)
class Ranking:
    """Falling thresholds, from one that no row reaches, and the rows of each kind at or above each."""

    thresholds: np.ndarray
    true_positives: np.ndarray
    false_positives: np.ndarray

    @classmethod
    def of(cls, probabilities: np.ndarray, is_positive: np.ndarray, weights: np.ndarray) -> "Ranking":
        if (weights == weights[0]).all():
            # Sorting values is several times quicker than sorting places.
            everyone, positives = np.sort(probabilities), np.sort(probabilities[is_positive])
            firsts = np.flatnonzero(np.append(True, everyone[1:] != everyone[:-1]))[::-1]
            thresholds = everyone[firsts]
            found = len(positives) - np.searchsorted(positives, thresholds)
            hits, alarms = weights[0] * found, weights[0] * (len(everyone) - firsts - found)
        else:
            order = np.argsort(-probabilities)
            order = order[weights[order] > 0]
            falling, weights, is_positive = probabilities[order], weights[order], is_positive[order]
            lasts = np.flatnonzero(np.append(falling[1:] != falling[:-1], True))
            thresholds = falling[lasts]
            hits, alarms = np.cumsum(weights * is_positive)[lasts], np.cumsum(weights * ~is_positive)[lasts]
        return cls(np.append(np.inf, thresholds), np.append(0.0, hits), np.append(0.0, alarms))

    @classmethod
    def for_class(cls, predictions: Predictions, positive: int) -> "Ranking":
        return cls.of(predictions.probabilities[:, positive], predictions.actual == positive, predictions.weights)

    @property
    def positives(self) -> float:
        return float(self.true_positives[-1])

    @property
    def negatives(self) -> float:
        return float(self.false_positives[-1])

    @property
    def has_both_kinds(self) -> bool:
        return self.positives > 0 and self.negatives > 0

    @property
    def positive_share(self) -> float:
        return self.positives / (self.positives + self.negatives)

    def confusion(self, threshold: float) -> np.ndarray:
        """[[TP, FN], [FP, TN]], found without a pass over the rows."""
        place = bisect_right(self.thresholds, -threshold, key=neg) - 1
        hits, alarms = self.true_positives[place], self.false_positives[place]
        return np.array([[hits, self.positives - hits], [alarms, self.negatives - alarms]])

    def roc(self) -> Curve:
        """False positive rate and true positive rate."""
        return self.false_positives / self.negatives, self.true_positives / self.positives

    def precision_recall(self) -> Curve:
        """Recall and precision."""
        hits = self.true_positives[1:]
        return hits / self.positives, hits / (hits + self.false_positives[1:])

    def lift(self) -> Curve:
        """The share of the rows picked, and how many times richer in positives they are than all the rows."""
        picked = self.true_positives[1:] + self.false_positives[1:]
        return picked / picked[-1], self.true_positives[1:] / picked / self.positive_share

    def calibration(self, bands: int = 10) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each band of probability that has rows: their mean probability, share of positives and count."""
        hits, rows = np.diff(self.true_positives), np.diff(self.true_positives + self.false_positives)
        band = np.searchsorted(np.linspace(0, 1, bands + 1)[1:-1], self.thresholds[1:])
        counts, said, found = (np.bincount(band, part) for part in (rows, rows * self.thresholds[1:], hits))
        filled = counts > 0
        return said[filled] / counts[filled], found[filled] / counts[filled], counts[filled]

    @property
    def roc_area(self) -> float:
        if not self.has_both_kinds:
            return math.nan
        heights = (self.true_positives[1:] + self.true_positives[:-1]) / 2
        return float((np.diff(self.false_positives) * heights).sum() / (self.positives * self.negatives))

    @property
    def prc_area(self) -> float:
        """Average precision: each step in recall counts at the precision that it reaches."""
        if not self.positives:
            return math.nan
        return float((np.diff(self.true_positives) * self.precision_recall()[1]).sum() / self.positives)

    def best_threshold(self, aim: str) -> float:
        """Midway between two probabilities that occur. Of equally good ones, that nearest to a half."""
        if not self.has_both_kinds:
            return 0.5
        hits, alarms = self.true_positives, self.false_positives
        if aim == "f1":
            merits = 2 * hits / (hits + alarms + self.positives)
        else:
            merits = hits - alarms * (1 if aim == "accuracy" else self.positives / self.negatives)
        cuts = (np.append(1, self.thresholds[1:]) + np.append(self.thresholds[1:], 0)) / 2
        if self.thresholds[1] >= 1:
            # No threshold keeps out rows of which the model is certain.
            merits, cuts = merits[1:], cuts[1:]
        best = cuts[merits >= merits.max() - 1e-9]
        return float(np.clip(best[np.abs(best - 0.5).argmin()], 0, 1))
