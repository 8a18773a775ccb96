"""An exact search through blocks of similar rows, which passes over any block whose box is too far away."""

import math
from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel

BLOCK = 128
# Rounding may put a distance, or a box, this much further away than it is.
_SLACK = 1 + 1e-9


class Blocks(NamedTuple):
    is_nominal: np.ndarray
    # By block, attribute and row: scaled numbers and nominal codes, with NaN for missing.
    cells: np.ndarray
    # By attribute and block: the range of the known cells, or NaN if there are none.
    lows: np.ndarray
    highs: np.ndarray


class Voters(NamedTuple):
    """A row adds its weight to the tally of its label. For a numeric class, tally 1 sums weight times target."""

    labels: np.ndarray
    weights: np.ndarray
    targets: np.ndarray


class Found(NamedTuple):
    """A line for each query."""

    # The nearest rows' places in the blocks, nearest first, and their sums of differences or of squared ones.
    places: np.ndarray
    sums: np.ndarray
    # How many further rows are as near as the last of those, and their votes.
    tied: np.ndarray
    tied_votes: np.ndarray


@inner_kernel
def _add_vote(voters: Voters, place: int, share: float, tallies: np.ndarray, query: int) -> None:
    tallies[query, voters.labels[place]] += share * voters.weights[place]
    if len(voters.targets):
        tallies[query, 1] += share * voters.weights[place] * voters.targets[place]


@inner_kernel
def _without_noise(number: float) -> float:
    """Rounded to 33 bits, so that equal distances tie in whatever order their parts were added."""
    spread = number * (2.0**20 + 1)
    return spread - (spread - number)


@inner_kernel
def _offer(found: Found, query: int, place: int, total: float, voters: Voters) -> None:
    last = found.sums.shape[1] - 1
    limit = found.sums[query, last]
    if total > limit:
        return
    if total < limit:
        slot, dropped = last, found.places[query, last]
        while slot > 0 and found.sums[query, slot - 1] > total:
            found.sums[query, slot], found.places[query, slot] = (
                found.sums[query, slot - 1],
                found.places[query, slot - 1],
            )
            slot -= 1
        found.sums[query, slot], found.places[query, slot] = total, place
        place = dropped
    if found.sums[query, last] == limit < math.inf:
        found.tied[query] += 1
        _add_vote(voters, place, 1.0, found.tied_votes, query)
    elif found.tied[query]:
        found.tied[query] = 0
        for tally in range(found.tied_votes.shape[1]):
            found.tied_votes[query, tally] = 0


@inner_kernel
def _part(difference: float, squared: bool) -> float:
    return difference * difference if squared else abs(difference)


@inner_kernel
def _difference(cell: float, value: float, if_missing: float) -> float:
    return cell - value if cell == cell else if_missing


@inner_kernel
def _add_differences(blocks: Blocks, block: int, values: np.ndarray, squared: bool, sums: np.ndarray) -> None:
    cells = blocks.cells[block]
    for attribute in range(len(values)):
        value = values[attribute]
        if blocks.is_nominal[attribute]:
            for row in range(BLOCK):
                sums[row] += 0.0 if cells[attribute, row] == value else 1.0
        elif math.isnan(value):
            for row in range(BLOCK):
                cell = cells[attribute, row]
                sums[row] += _part(max(cell, 1 - cell), squared) if cell == cell else 1.0
        else:
            if_missing = max(value, 1 - value)
            for row in range(BLOCK):
                sums[row] += _part(_difference(cells[attribute, row], value, if_missing), squared)


@inner_kernel
def _add_gaps(blocks: Blocks, values: np.ndarray, squared: bool, bounds: np.ndarray) -> None:
    """No row of a block is nearer than its box."""
    for attribute in range(len(values)):
        value, lows, highs = values[attribute], blocks.lows[attribute], blocks.highs[attribute]
        nominal = blocks.is_nominal[attribute]
        if math.isnan(value):
            for block in range(len(bounds)):
                gap = max(lows[block], 1 - highs[block], 0.5)
                bounds[block] += 1.0 if nominal or math.isnan(lows[block]) else _part(gap, squared)
        else:
            most, if_missing = (1.0, 1.0) if nominal else (math.inf, max(value, 1 - value))
            for block in range(len(bounds)):
                gap = min(max(lows[block] - value, value - highs[block], 0.0), most)
                bounds[block] += _part(if_missing if math.isnan(lows[block]) else gap, squared)


@inner_kernel
def _scan(
    blocks: Blocks,
    voters: Voters,
    block: int,
    queries: np.ndarray,
    query: int,
    word_distances: np.ndarray,
    squared: bool,
    sums: np.ndarray,
    found: Found,
) -> None:
    first = block * BLOCK
    rows = min(BLOCK, len(voters.weights) - first)
    sums[:] = 0
    if word_distances.size:
        own = word_distances[query, first : first + rows]
        for row in range(rows):
            sums[row] = _part(own[row], squared)
    _add_differences(blocks, block, queries[query], squared, sums)
    limit, near = found.sums[query, -1] * _SLACK, 0
    for row in range(BLOCK):
        near += sums[row] <= limit
    for row in range(rows if near else 0):
        if sums[row] <= limit:
            _offer(found, query, first + row, _without_noise(sums[row]), voters)
            limit = found.sums[query, -1] * _SLACK


@kernel
def search(
    blocks: Blocks,
    voters: Voters,
    queries: np.ndarray,
    word_distances: np.ndarray,
    squared: bool,
    found: Found,
    stop: np.ndarray,
) -> None:
    """Each query starts in its nearest block. Then they all go through the rest together, which suits the cache."""
    bounds, sums = np.zeros((len(queries), len(blocks.cells))), np.empty(BLOCK)
    for query in range(len(queries)):
        _add_gaps(blocks, queries[query], squared, bounds[query])
        nearest = bounds[query].argmin()
        _scan(blocks, voters, nearest, queries, query, word_distances, squared, sums, found)
        bounds[query, nearest] = np.nan
    for block in range(len(blocks.cells)):
        if stop[0]:
            return
        for query in range(len(queries)):
            if bounds[query, block] <= found.sums[query, -1] * _SLACK:
                _scan(blocks, voters, block, queries, query, word_distances, squared, sums, found)


@kernel
def cosine_distances(
    texts: tuple[np.ndarray, np.ndarray, np.ndarray], postings: tuple[np.ndarray, np.ndarray, np.ndarray], rows: int
) -> np.ndarray:
    """From each text (CSR) to each training text (CSC). All have unit length, or no words."""
    starts, words, amounts = texts
    word_starts, places, place_amounts = postings
    distances = np.ones((len(starts) - 1, rows))
    for text in range(len(distances)):
        line = distances[text]
        for entry in range(starts[text], starts[text + 1]):
            amount = amounts[entry]
            for posting in range(np.uint64(word_starts[words[entry]]), np.uint64(word_starts[words[entry] + 1])):
                line[np.uint32(places[posting])] -= amount * place_amounts[posting]
    return distances


@kernel
def count_votes(found: Found, voters: Voters, shares: np.ndarray) -> np.ndarray:
    """`shares` has the say of each row found. The tied rows have that of the last."""
    tallies = np.empty_like(found.tied_votes)
    for query in range(len(shares)):
        for tally in range(tallies.shape[1]):
            tallies[query, tally] = found.tied_votes[query, tally] * shares[query, -1]
        for slot in range(shares.shape[1]):
            _add_vote(voters, found.places[query, slot], shares[query, slot], tallies, query)
    return tallies
