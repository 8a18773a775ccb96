"""The normal curves of Naive Bayes, and the dependence between two attributes of a Bayesian network."""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel

LEAST_LIKELIHOOD = 1e-75
_USUAL_PRECISION = 0.01
_REMEMBERED_VALUES = 256
# In standard deviations. Within both, a short series is as exact as a difference of two error functions.
_NARROW_STEP, _NEAR_THE_MEAN = 0.05, 4.0


@kernel
def mean_gap(rising: np.ndarray) -> float:
    """Between different values. Missing ones come last."""
    gaps, count = 0.0, 0
    for place in range(1, len(rising)):
        gap = rising[place] - rising[place - 1]
        gaps += gap if gap > 0 else 0.0
        count += gap > 0
    return gaps / count if count else _USUAL_PRECISION


@kernel
def fit_normals(
    values: np.ndarray, precision: float, labels: np.ndarray, weights: np.ndarray, classes: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each class's count, mean and standard deviation."""
    counts, means, deviations = np.zeros(classes), np.zeros(classes), np.zeros(classes)
    # Sums are in steps of the precision from the class's first value, so that dates lose no digits.
    origins, sums, squares = np.zeros(classes), np.zeros(classes), np.zeros(classes)
    for row in range(len(values)):
        label, weight, step = labels[row], weights[row], np.rint(values[row] / precision)
        if not math.isnan(step):
            if counts[label] == 0:
                origins[label] = step
            offset = step - origins[label]
            counts[label] += weight
            sums[label] += weight * offset
            squares[label] += weight * offset * offset
    for label in range(classes):
        count = counts[label] if counts[label] > 0 else 1.0
        mean = sums[label] / count
        means[label] = (origins[label] + mean) * precision
        deviations[label] = max(math.sqrt(abs(squares[label] / count - mean * mean)), 1 / 6) * precision
    return counts, means, deviations


@inner_kernel
def _normal_below(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


@inner_kernel
def _log_likelihood(offset: float, precision: float, deviation: float, log_peak: float) -> float:
    """Of the curve's mean height over a step of the precision, at this offset from its mean."""
    width, distance = (precision / deviation) ** 2, (offset / deviation) ** 2
    if width < _NARROW_STEP**2 and distance < _NEAR_THE_MEAN**2:
        bend = width * ((distance - 1) * (1 / 24) - width * (distance * (distance + 4) - 2) * (1 / 2880))
        return max(log_peak - distance / 2 + bend, math.log(LEAST_LIKELIHOOD))
    upper = _normal_below((offset + precision / 2) / deviation)
    likelihood = (upper - _normal_below((offset - precision / 2) / deviation)) / precision
    return math.log(likelihood if likelihood > LEAST_LIKELIHOOD else LEAST_LIKELIHOOD)


@kernel
def add_normal_evidence(
    values: np.ndarray, precision: float, means: np.ndarray, deviations: np.ndarray, scores: np.ndarray
) -> None:
    """Add the logarithm of each class's likelihood. Rounded values recur, so the latest ones are remembered."""
    steps, evidence = np.full(_REMEMBERED_VALUES, np.nan), np.empty((_REMEMBERED_VALUES, len(means)))
    log_peaks = -np.log(deviations * math.sqrt(2 * math.pi))
    for row in range(len(values)):
        if math.isnan(values[row]):
            continue
        step = np.rint(values[row] / precision)
        slot = int(step) % _REMEMBERED_VALUES if abs(step) < 1e18 else 0
        if steps[slot] != step:
            steps[slot] = step
            for label in range(len(means)):
                offset = step * precision - means[label]
                evidence[slot, label] = _log_likelihood(offset, precision, deviations[label], log_peaks[label])
        for label in range(len(means)):
            scores[row, label] += evidence[slot, label]


@kernel
def add_table_evidence(lines: np.ndarray, evidence: np.ndarray, scores: np.ndarray) -> None:
    """Add to each row's scores its line of the evidence, if it has one."""
    for row in range(len(lines)):
        if 0 <= lines[row] < len(evidence):
            for label in range(scores.shape[1]):
                scores[row, label] += evidence[lines[row], label]


@kernel
def count_pairs(
    first: np.ndarray, second: np.ndarray, labels: np.ndarray, weights: np.ndarray, shape: tuple[int, int, int]
) -> np.ndarray:
    """Counts by two attributes' codes and the class, of the rows where all three are known."""
    counts = np.zeros(shape)
    for row in range(len(labels)):
        if first[row] >= 0 and second[row] >= 0 and labels[row] >= 0:
            counts[np.uint32(first[row]), np.uint32(second[row]), np.uint32(labels[row])] += weights[row]
    return counts


@kernel
def dependence(counts: np.ndarray) -> tuple[float, float]:
    """Two attributes' mutual information given the class, in nats times rows, and its degrees of freedom."""
    information, freedom = 0.0, 0.0
    firsts, seconds = np.empty(counts.shape[0]), np.empty(counts.shape[1])
    for label in range(counts.shape[2]):
        firsts[:], seconds[:], total = 0, 0, 0.0
        for first in range(len(firsts)):
            for second in range(len(seconds)):
                count = counts[first, second, label]
                firsts[first] += count
                seconds[second] += count
                total += count
        for first in range(len(firsts)):
            for second in range(len(seconds)):
                count = counts[first, second, label]
                if count > 0:
                    information += count * math.log(count / firsts[first] * total / seconds[second])
        if total > 0:
            freedom += (np.count_nonzero(firsts) - 1) * (np.count_nonzero(seconds) - 1)
    return information, freedom
