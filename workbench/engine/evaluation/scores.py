"""Scores of a classifier over its pooled test rows. A score that is undefined is NaN."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from workbench.engine.evaluation.predictions import Predictions

CONFIDENCE_LEVEL = 0.95


@dataclass(frozen=True, eq=False)
class ClassScores:
    """Each score has a value for each class, taking that class as the positive one."""

    counts: np.ndarray
    precision: np.ndarray
    recall: np.ndarray
    f1: np.ndarray
    false_positive_rate: np.ndarray
    roc_auc: np.ndarray

    def weighted(self, score: np.ndarray) -> float:
        """The average of a score by the classes' counts among the test rows."""
        present = self.counts > 0
        return float(np.average(score[present], weights=self.counts[present]))


@dataclass(frozen=True, eq=False)
class Scores:
    # A line for each actual class and a column for each predicted one.
    confusion: np.ndarray
    accuracy_interval: tuple[float, float]
    kappa: float
    mae: float
    rmse: float
    rae: float
    rrse: float
    baseline_accuracy: float
    # The class that the baseline guessed most often.
    baseline_class: int
    by_class: ClassScores

    @property
    def total(self) -> float:
        return float(self.confusion.sum())

    @property
    def correct(self) -> float:
        return float(self.confusion.trace())

    @property
    def accuracy(self) -> float:
        return self.correct / self.total

    @property
    def error_rate(self) -> float:
        return (self.total - self.correct) / self.total

    @property
    def weighted_roc_auc(self) -> float:
        return self.by_class.weighted(self.by_class.roc_auc)


def score(predictions: Predictions, baseline: Predictions) -> Scores:
    """Score predictions beside those that ZeroR made for the same rows."""
    confusion, baseline_confusion = confusion_matrix(predictions), confusion_matrix(baseline)
    total, weights = confusion.sum(), predictions.weights
    accuracy = confusion.trace() / total
    chance = confusion.sum(axis=1) @ confusion.sum(axis=0) / total**2
    (mae, rmse), (baseline_mae, baseline_rmse) = _mean_errors(predictions), _mean_errors(baseline)
    return Scores(
        confusion,
        # Weights must not pass for more evidence than there are rows: this is Kish's effective sample size.
        accuracy_interval=wilson_interval(accuracy, total**2 / (weights @ weights)),
        kappa=float((accuracy - chance) / (1 - chance)) if chance < 1 else 1.0,
        mae=mae,
        rmse=rmse,
        rae=mae / baseline_mae,
        rrse=rmse / baseline_rmse,
        baseline_accuracy=float(baseline_confusion.trace() / total),
        baseline_class=int(baseline_confusion.sum(axis=0).argmax()),
        by_class=_class_scores(predictions, confusion),
    )


def confusion_matrix(predictions: Predictions) -> np.ndarray:
    classes = predictions.probabilities.shape[1]
    cells = predictions.actual.astype(np.int64) * classes + predictions.predicted
    return np.bincount(cells, predictions.weights, minlength=classes**2).reshape(classes, classes)


def wilson_interval(share: float, rows: float) -> tuple[float, float]:
    z = NormalDist().inv_cdf((1 + CONFIDENCE_LEVEL) / 2)
    middle = share + z * z / (2 * rows)
    spread = z * math.sqrt(max(share * (1 - share), 0) / rows + z * z / (4 * rows * rows))
    scale = 1 + z * z / rows
    return max(0.0, float((middle - spread) / scale)), min(1.0, float((middle + spread) / scale))


def _mean_errors(predictions: Predictions) -> tuple[float, float]:
    errors = predictions.probabilities.copy()
    errors[np.arange(len(errors)), predictions.actual] -= 1
    np.abs(errors, out=errors)
    weights, cells = predictions.weights, predictions.weights.sum() * errors.shape[1]
    absolute, squared = np.einsum("i,ij->", weights, errors), np.einsum("i,ij,ij->", weights, errors, errors)
    return float(absolute / cells), math.sqrt(squared / cells)


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.full(len(part), np.nan), where=whole > 0)


def _class_scores(predictions: Predictions, confusion: np.ndarray) -> ClassScores:
    hits, actual, predicted = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    return ClassScores(
        counts=actual,
        precision=_ratio(hits, predicted),
        recall=_ratio(hits, actual),
        f1=_ratio(2 * hits, actual + predicted),
        false_positive_rate=_ratio(predicted - hits, actual.sum() - actual),
        roc_auc=np.array([_roc_area(predictions, index) for index in range(len(confusion))]),
    )


def _roc_area(predictions: Predictions, positive: int) -> float:
    is_positive = predictions.actual == positive
    probabilities, weights = predictions.probabilities[:, positive], predictions.weights
    positives, negatives = weights[is_positive], weights[~is_positive]
    if not (positives.sum() > 0 and negatives.sum() > 0):
        return math.nan
    others = probabilities[~is_positive]
    if (negatives == negatives[0]).all():
        others.sort()
    else:
        order = np.argsort(others)
        others, negatives = others[order], negatives[order]
    below, own = np.append(0, np.cumsum(negatives)), probabilities[is_positive]
    beaten = below[np.searchsorted(others, own, side="left")] + below[np.searchsorted(others, own, side="right")]
    return float((positives * beaten).sum() / 2 / (positives.sum() * below[-1]))
