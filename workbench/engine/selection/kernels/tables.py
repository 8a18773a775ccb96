"""Tables that count the rows by two attributes, and how strongly those are related.

A table's last line and last column count the missing cells, so that the code -1 leads there.
"""

import math

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel

# The columns of the answers.
GAIN, GAIN_RATIO, CHI_SQUARED, UNCERTAINTY = range(4)


@inner_kernel
def _x_log_x(count: float) -> float:
    return count * math.log2(count) if count > 0 else 0.0


@kernel
def _measure(table: np.ndarray, answers: np.ndarray) -> None:
    """Missing cells are spread over the values in proportion to the values' totals."""
    known = table[:-1, :-1]
    lines, columns, total = table[:-1].sum(axis=1), table[:, :-1].sum(axis=0), known.sum()
    if total <= 0 or min(known.shape) < 2:
        return
    for i in range(len(lines)):
        for j in range(len(columns)):
            known[i, j] *= 1 + table[-1, -1] / total
    line_shares, column_shares = lines / lines.sum(), columns / columns.sum()
    for i in range(len(lines)):
        for j in range(len(columns)):
            known[i, j] += line_shares[i] * table[-1, j] + column_shares[j] * table[i, -1]
    lines, columns, total = known.sum(axis=1), known.sum(axis=0), known.sum()
    first = second = joint = chi_squared = 0.0
    for count in columns:
        second -= _x_log_x(count / total)
    for i in range(len(lines)):
        first -= _x_log_x(lines[i] / total)
        for j in range(len(columns)):
            joint -= _x_log_x(known[i, j] / total)
            expected = lines[i] * columns[j] / total
            if expected > 0:
                chi_squared += (known[i, j] - expected) ** 2 / expected
    gain = first + second - joint
    if gain > 1e-13:
        answers[GAIN], answers[CHI_SQUARED] = gain, chi_squared
        answers[GAIN_RATIO] = gain / first if first >= 1e-6 else 0.0
        answers[UNCERTAINTY] = 2 * gain / (first + second)


@kernel
def relate_lines(lines: np.ndarray, tops: np.ndarray, other: np.ndarray, width: int, weights: np.ndarray) -> np.ndarray:
    """The measures of each line of codes, up to its top, against the other codes, whose tables are this wide."""
    answers = np.zeros((len(lines), 4))
    for place in range(len(lines)):
        if tops[place] > 0:
            codes, table = lines[place], np.zeros((tops[place] + 2, width))
            for row in range(len(codes)):
                table[codes[row], other[row]] += weights[row]
            _measure(table, answers[place])
    return answers


@kernel
def relate_words(
    starts: np.ndarray, rows: np.ndarray, codes: np.ndarray, other: np.ndarray, width: int, weights: np.ndarray
) -> np.ndarray:
    """The same for each column of a CSC array of codes."""
    answers, totals = np.zeros((len(starts) - 1, 4)), np.zeros(width)
    # Where the other codes are a word's, nearly all are 0, and adding to one cell again and again is slow.
    usual = 0.0
    for row in range(len(other)):
        if other[row]:
            totals[other[row]] += weights[row]
        else:
            usual += weights[row]
    totals[0] = usual
    for word in range(len(answers)):
        start, end = starts[word], starts[word + 1]
        if start < end:
            table = np.zeros((codes[start:end].max() + 2, len(totals)))
            for cell in range(start, end):
                table[codes[cell], other[rows[cell]]] += weights[rows[cell]]
            table[0] += np.maximum(totals - table.sum(axis=0), 0.0)
            _measure(table, answers[word])
    return answers
