"""Scores over pooled test rows. A score that is undefined is NaN."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from workbench.engine.evaluation.curves import Ranking
from workbench.engine.evaluation.predictions import Predictions, most_probable

CONFIDENCE_LEVEL = 0.95


class ClassScores:
    """What a confusion matrix says of each class, taking that class as the positive one."""

    def __init__(self, confusion: np.ndarray) -> None:
        hits, actual, predicted = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
        total = actual.sum()
        self.counts, self.predicted_counts = actual, predicted
        self.precision, self.recall = _ratio(hits, predicted), _ratio(hits, actual)
        self.f1 = _ratio(2 * hits, actual + predicted)
        self.false_positive_rate = _ratio(predicted - hits, total - actual)
        self.specificity = 1 - self.false_positive_rate
        spreads = actual * (total - actual) * predicted * (predicted.sum() - predicted)
        self.mcc = _ratio(hits * total - actual * predicted, np.sqrt(spreads))

    def weighted(self, score: np.ndarray) -> float:
        """The average of a score by the classes' counts among the test rows."""
        present = self.counts > 0
        return float(np.average(score[present], weights=self.counts[present]))

    def macro(self, score: np.ndarray) -> float:
        """The plain average of a score over the classes that the test rows have."""
        return float(score[self.counts > 0].mean())


class RankedClassScores(ClassScores):
    """Also the areas under the curves. They take a sort for each class, so they are worked out when first used."""

    def __init__(self, confusion: np.ndarray, predictions: Predictions) -> None:
        super().__init__(confusion)
        self._predictions = predictions

    @cached_property
    def _areas(self) -> np.ndarray:
        rankings = (Ranking.for_class(self._predictions, code) for code in range(len(self.counts)))
        return np.array([(ranking.roc_area, ranking.prc_area) for ranking in rankings])

    @property
    def roc_auc(self) -> np.ndarray:
        return self._areas[:, 0]

    @property
    def prc_auc(self) -> np.ndarray:
        return self._areas[:, 1]


@dataclass(frozen=True, eq=False)
class Errors:
    """The mean errors of a model, and of the baseline on the same rows."""

    total: float
    mae: float
    rmse: float
    baseline_mae: float
    baseline_rmse: float

    @property
    def rae(self) -> float:
        return _share(self.mae, self.baseline_mae)

    @property
    def rrse(self) -> float:
        return _share(self.rmse, self.baseline_rmse)


@dataclass(frozen=True, eq=False)
class NumberScores(Errors):
    correlation: float
    r2: float


@dataclass(frozen=True, eq=False)
class Scores(Errors):
    # A line for each actual class and a column for each predicted one.
    confusion: np.ndarray
    accuracy_interval: tuple[float, float]
    baseline_accuracy: float
    # The class that the baseline guessed most often.
    baseline_class: int
    by_class: RankedClassScores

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
    def balanced_accuracy(self) -> float:
        return self.by_class.macro(self.by_class.recall)

    @property
    def kappa(self) -> float:
        chance = self.by_class.counts @ self.by_class.predicted_counts / self.total**2
        return float((self.accuracy - chance) / (1 - chance)) if chance < 1 else 1.0

    @property
    def mcc(self) -> float:
        actual, predicted = self.by_class.counts, self.by_class.predicted_counts
        spreads = (actual @ (actual.sum() - actual)) * (predicted @ (predicted.sum() - predicted))
        return _share(self.correct * self.total - float(actual @ predicted), math.sqrt(spreads))

    @property
    def weighted_roc_auc(self) -> float:
        return self.by_class.weighted(self.by_class.roc_auc)

    @property
    def rarest_class(self) -> int:
        """Among those that the test rows have."""
        return int(np.where(self.by_class.counts > 0, self.by_class.counts, np.inf).argmin())

    def commonest_confusions(self, most: int) -> list[tuple[int, int, float]]:
        """The actual class, the predicted class and the count."""
        wrong = self.confusion.copy()
        np.fill_diagonal(wrong, 0)
        actual, predicted = np.nonzero(wrong)
        places = np.argsort(-wrong[actual, predicted], kind="stable")[:most]
        return [(int(actual[i]), int(predicted[i]), float(wrong[actual[i], predicted[i]])) for i in places]


def score(predictions: Predictions, baselines: np.ndarray) -> Scores | NumberScores:
    """`baselines` has a line for each fold: the answer that ZeroR learned from its training rows."""
    return (_score_numbers if predictions.are_numbers else _score_classes)(predictions, baselines)


def _score_numbers(predictions: Predictions, baselines: np.ndarray) -> NumberScores:
    def mean(values: np.ndarray) -> float:
        return float(np.average(values, weights=predictions.weights))

    def centred(values: np.ndarray) -> np.ndarray:
        # Going through the first value leaves a constant column exactly 0.
        return (values - values[0]) - mean(values - values[0])

    errors = predictions.predicted - predictions.actual
    baseline_errors = baselines[predictions.folds, 0] - predictions.actual
    actual, predicted = centred(predictions.actual), centred(predictions.predicted)
    return NumberScores(
        total=float(predictions.weights.sum()),
        mae=mean(np.abs(errors)),
        rmse=math.sqrt(mean(errors**2)),
        baseline_mae=mean(np.abs(baseline_errors)),
        baseline_rmse=math.sqrt(mean(baseline_errors**2)),
        correlation=_share(mean(actual * predicted), math.sqrt(mean(actual**2)) * math.sqrt(mean(predicted**2))),
        r2=1 - _share(mean(errors**2), mean(actual**2)),
    )


def _score_classes(predictions: Predictions, baselines: np.ndarray) -> Scores:
    confusion, weights, actual = confusion_matrix(predictions), predictions.weights, predictions.actual
    total, guesses = float(confusion.sum()), most_probable(baselines)[predictions.folds]
    mae, rmse = _probability_errors(predictions, predictions.probabilities, np.arange(len(predictions)))
    baseline_mae, baseline_rmse = _probability_errors(predictions, baselines, predictions.folds)
    # Weights, repeats and groups must not pass for more evidence than there is: this is Kish's effective sample size.
    evidence = total**2 / (np.bincount(predictions.units, weights) ** 2).sum()
    return Scores(
        total,
        mae,
        rmse,
        baseline_mae,
        baseline_rmse,
        confusion,
        accuracy_interval=wilson_interval(confusion.trace() / total, evidence),
        baseline_accuracy=float(weights[guesses == actual].sum() / total),
        baseline_class=int(np.bincount(guesses, weights).argmax()),
        by_class=RankedClassScores(confusion, predictions),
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


def _probability_errors(predictions: Predictions, answers: np.ndarray, lines: np.ndarray) -> tuple[float, float]:
    """MAE and RMSE, where each prediction got one of the lines of `answers`."""
    right = answers[lines, predictions.actual]
    absolute = np.einsum("ij->i", answers)[lines] + 1 - 2 * right
    squared = np.einsum("ij,ij->i", answers, answers)[lines] + 1 - 2 * right
    mae, mse = (np.average(errors, weights=predictions.weights) / answers.shape[1] for errors in (absolute, squared))
    return max(float(mae), 0.0), math.sqrt(max(mse, 0))


def _share(part: float, whole: float) -> float:
    return part / whole if whole > 0 else math.nan


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.full(len(part), np.nan), where=whole > 0)
