"""ReliefF's distances. Numbers are scaled to 0–1, and NaN is missing.

`gaps` has, for a nominal attribute, the difference that a missing value makes, and NaN for a numeric one.
"""

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel


@inner_kernel
def _difference(a: float, b: float, gap: float) -> float:
    if gap == gap:
        return gap if a != a or b != b else 1.0 * (a != b)
    if a != a:
        return 1.0 if b != b else max(b, 1 - b)
    return max(a, 1 - a) if b != b else abs(a - b)


@kernel
def add_distances(lines: np.ndarray, gaps: np.ndarray, first: int, distances: np.ndarray) -> None:
    """From each of the rows that begin at `first` to every row. `lines` has a line for each attribute."""
    for place in range(len(lines)):
        line, gap = lines[place], gaps[place]
        for target in range(len(distances)):
            own, sums = line[first + target], distances[target]
            for row in range(len(line)):
                sums[row] += _difference(own, line[row], gap)


@kernel
def add_word_distances(
    own_words: np.ndarray, starts: np.ndarray, rows: np.ndarray, counts: np.ndarray, distances: np.ndarray
) -> None:
    """|a − b| is a + b − 2·min(a, b). This adds the last term, for which only the words that two rows share count."""
    for target in range(len(distances)):
        for word in np.flatnonzero(own_words[target]):
            for cell in range(starts[word], starts[word + 1]):
                distances[target, rows[cell]] -= 2 * min(own_words[target, word], counts[cell])


@kernel
def nearest(distances: np.ndarray, first: int, groups: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Each target's nearest other rows in each group, the earlier on a tie: pairs of rows, and their group's size."""
    room = len(distances) * min(len(groups), most * (groups.max() + 1))
    pairs, sizes, count = np.empty((room, 2), np.int64), np.empty(room), 0
    rows, found = np.empty((groups.max() + 1, most), np.int64), np.empty(groups.max() + 1, np.int64)
    for target in range(len(distances)):
        away, limits = distances[target], np.full(len(found), np.inf)
        found[:] = 0
        for row in range(len(groups)):
            group = groups[row]
            if away[row] < limits[group] and row != first + target:
                at = min(found[group], most - 1)
                while at > 0 and away[row] < away[rows[group, at - 1]]:
                    rows[group, at] = rows[group, at - 1]
                    at -= 1
                rows[group, at] = row
                found[group] = min(found[group] + 1, most)
                if found[group] == most:
                    limits[group] = away[rows[group, most - 1]]
        for group in range(len(found)):
            for at in range(found[group]):
                pairs[count, 0], pairs[count, 1], sizes[count] = first + target, rows[group, at], found[group]
                count += 1
    return pairs[:count], sizes[:count]


@kernel
def summed_differences(lines: np.ndarray, gaps: np.ndarray, pairs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each attribute, the weighted sum of its differences over the pairs of rows."""
    sums = np.zeros(len(lines))
    for place in range(len(lines)):
        line, gap, total = lines[place], gaps[place], 0.0
        for pair in range(len(pairs)):
            total += weights[pair] * _difference(line[pairs[pair, 0]], line[pairs[pair, 1]], gap)
        sums[place] = total
    return sums
