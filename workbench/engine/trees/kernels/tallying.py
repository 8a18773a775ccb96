"""Counting a node's rows by class and code. A tally has a line for each class, and only those present are kept up."""

import numpy as np

from workbench.engine.compiling import inner_kernel
from workbench.engine.trees.kernels.basics import Rows, class_of, row_of
from workbench.engine.trees.kernels.coding import NO_COLUMN, Codes
from workbench.engine.trees.kernels.training import ATTRIBUTE, Scratch


@inner_kernel
def tally_width(codes: Codes, with_bins: bool) -> int:
    return codes.starts[-1] if with_bins else codes.starts[codes.exact]


@inner_kernel
def start_tally(tally: np.ndarray, width: int, present: np.ndarray, source: np.ndarray, share: float) -> None:
    """Start from a share of another tally, or from nothing if the share is 0."""
    for c in present:
        if share > 0:
            for place in range(width):
                tally[c, place] = share * source[c, place]
        else:
            for place in range(width):
                tally[c, place] = 0.0


@inner_kernel
def add_to_tally(
    tally: np.ndarray,
    width: int,
    codes: Codes,
    slots: np.ndarray,
    rows: Rows,
    sign: float,
    scratch: Scratch,
) -> None:
    """Add the rows for the attributes in `slots`, or take them away if `sign` is -1."""
    columns, starts, used = scratch.columns, scratch.column_starts, 0
    for slot in range(len(slots) if width > 0 and len(rows.entries) > 0 else 0):
        column = codes.column_of[slots[slot, ATTRIBUTE]]
        if column != NO_COLUMN and codes.starts[column] < width:
            columns[used], starts[used] = column, codes.starts[column]
            used += 1
    for i in range(len(rows.entries) if used > 0 else 0):
        entry, weight = rows.entries[i], sign * rows.weights[i]
        own_codes, line = codes.of_rows[row_of(entry)], tally[class_of(entry)]
        for j in range(used):
            line[np.uint64(starts[j]) + np.uint64(own_codes[columns[j]])] += weight


@inner_kernel
def tally_one(codes: Codes, attribute: int, rows: Rows, present: np.ndarray, tally: np.ndarray) -> bool:
    """For a node that tries few of its attributes. Returns whether the rows have two different known values."""
    column, values = np.uint64(codes.column_of[attribute]), 0
    start, end = codes.starts[column], codes.starts[column + np.uint64(1)]
    for c in present:
        for place in range(start, end):
            tally[c, np.uint64(place)] = 0.0
    for i in range(len(rows.entries)):
        entry = rows.entries[i]
        tally[class_of(entry), np.uint64(start + codes.of_rows[row_of(entry), column])] += rows.weights[i]
    for place in range(start + 1, end):
        values += count_at(place, present, tally) > 0
    return values > 1


@inner_kernel
def count_at(place: int, present: np.ndarray, tally: np.ndarray) -> float:
    count = 0.0
    for c in present:
        count += tally[c, np.uint64(place)]
    return count


@inner_kernel
def add_up_known(first: int, end: int, present: np.ndarray, scratch: Scratch) -> float:
    """Fill `scratch.known` from these places of the node's tally, and clear `left`. Returns the known count."""
    total = 0.0
    for c in present:
        known = 0.0
        for count in scratch.tally[c, first:end]:
            known += count
        scratch.known[c], scratch.left[c] = known, 0.0
        total += known
    return total
