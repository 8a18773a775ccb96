"""The normal curves of Naive Bayes, and the dependence between two attributes of a Bayesian network."""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel
from workbench.engine.learners.kernels.lists import ROW_BITS, Lists, row_of, value_of

LEAST_LIKELIHOOD = 1e-75
_USUAL_PRECISION = 0.01
_REMEMBERED_VALUES = 256


@inner_kernel
def _precision(lists: Lists, attribute: int, entries: np.ndarray, weights: np.ndarray) -> float:
    gaps, count, previous, rank = 0.0, -1, 0.0, -1
    for entry in entries:
        if entry >> ROW_BITS != rank and weights[row_of(entry)] > 0:
            value, rank = value_of(lists, attribute, entry), entry >> ROW_BITS
            gaps += value - previous if count >= 0 else 0.0
            previous, count = value, count + 1
    return gaps / count if count > 0 else _USUAL_PRECISION


@kernel
def fit_normals(
    lists: Lists, attribute: int, labels: np.ndarray, weights: np.ndarray, classes: int
) -> tuple[float, np.ndarray, np.ndarray, np.ndarray]:
    """An attribute's precision, and each class's count, mean and standard deviation."""
    entries = lists.entries[lists.starts[attribute] : lists.starts[attribute + 1]]
    precision = _precision(lists, attribute, entries, weights)
    counts, means, deviations = np.zeros(classes), np.zeros(classes), np.zeros(classes)
    # Sums are in steps of the precision from the class's least value, so that dates lose no digits.
    origins, sums, squares = np.zeros(classes), np.zeros(classes), np.zeros(classes)
    rank, step = -1, 0.0
    for entry in entries:
        label, weight = labels[row_of(entry)], weights[row_of(entry)]
        if weight > 0:
            if entry >> ROW_BITS != rank:
                rank, step = entry >> ROW_BITS, np.rint(value_of(lists, attribute, entry) / precision)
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
    return precision, counts, means, deviations


@inner_kernel
def _normal_below(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


@kernel
def add_normal_evidence(
    values: np.ndarray, precision: float, means: np.ndarray, deviations: np.ndarray, scores: np.ndarray
) -> None:
    """Add the logarithm of each class's likelihood. Rounded values recur, so the latest ones are remembered."""
    steps, evidence = np.full(_REMEMBERED_VALUES, np.nan), np.empty((_REMEMBERED_VALUES, len(means)))
    for row in range(len(values)):
        if math.isnan(values[row]):
            continue
        step = np.rint(values[row] / precision)
        slot = int(step) % _REMEMBERED_VALUES if abs(step) < 1e18 else 0
        if steps[slot] != step:
            steps[slot] = step
            for label in range(len(means)):
                offset = step * precision - means[label]
                upper = _normal_below((offset + precision / 2) / deviations[label])
                likelihood = (upper - _normal_below((offset - precision / 2) / deviations[label])) / precision
                evidence[slot, label] = math.log(likelihood if likelihood > LEAST_LIKELIHOOD else LEAST_LIKELIHOOD)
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
