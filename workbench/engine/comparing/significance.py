"""Statistics of scores from folds, whose training sets overlap."""

import math

import numpy as np
from scipy.special import stdtr, stdtrit

from workbench.engine.evaluation.scores import CONFIDENCE_LEVEL


def _corrected_error(values: np.ndarray, test_to_training: float) -> float:
    """Nadeau and Bengio's standard error of the mean. More folds cannot shrink it to nothing."""
    return math.sqrt((1 / len(values) + test_to_training) * values.var(ddof=1))


def corrected_t_test(differences: np.ndarray, test_to_training: float) -> tuple[float, float]:
    """The statistic and its two-sided p-value. `test_to_training` is a fold's test rows over its training rows."""
    differences = differences[~np.isnan(differences)]
    if len(differences) < 2:
        return math.nan, math.nan
    mean, error = float(differences.mean()), _corrected_error(differences, test_to_training)
    t = 0.0 if abs(mean) < 1e-12 else mean / error if error else math.copysign(math.inf, mean)
    return t, float(2 * stdtr(len(differences) - 1, -abs(t)))


def margin_of_error(values: np.ndarray, test_to_training: float) -> float:
    values = values[~np.isnan(values)]
    if len(values) < 2:
        return math.nan
    return float(stdtrit(len(values) - 1, (1 + CONFIDENCE_LEVEL) / 2)) * _corrected_error(values, test_to_training)


def holm(p_values: np.ndarray) -> np.ndarray:
    """p-values adjusted for their number. Those that are NaN stay so."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.minimum(np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)), 1)
    return adjusted
