"""A branch that waits to be grown, and the bench at which that is done."""

from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import inner_kernel, kernel, view_kernel
from workbench.engine.trees.kernels.basics import Rows, new_rows, part_of
from workbench.engine.trees.kernels.partitioning import listed_size, mark_rows, sift
from workbench.engine.trees.kernels.routing import Routes, join, new_routes
from workbench.engine.trees.kernels.tallying import add_to_tally, start_tally, tally_width
from workbench.engine.trees.kernels.training import (
    END,
    START,
    Branch,
    Offers,
    Scratch,
    Training,
    new_offers,
    new_scratch,
)


class Bud(NamedTuple):
    """It holds little of its own: rows, tally and lists may all be shared among siblings."""

    node: int
    depth: int
    whole: bool
    # The parent's rows, grouped. It has a share of the first `unknown`, and those from `low` to `high` are its own.
    grouped: Rows
    unknown: int
    share: float
    low: int
    high: int
    # As for a `Branch`.
    slots: np.ndarray
    entries: np.ndarray
    lender_rows: int
    # The tally of the unknown rows or, if there are none, of its own. It may have no places, or lack the bins.
    tally: np.ndarray


class Bench(NamedTuple):
    """The working space of one thread."""

    scratch: Scratch
    offers: Offers
    room: Rows
    routes: Routes
    # The children that may grow, the one with the most rows first.
    growing: np.ndarray


@kernel
def new_bench(training: Training, most_rows: int, slots: int) -> Bench:
    routes = new_routes(training, most_rows)
    growing = np.empty(training.most_branches, np.int64)
    return Bench(new_scratch(training, most_rows), new_offers(slots), new_rows(most_rows), routes, growing)


def first_bud(branch: Branch) -> Bud:
    rows = len(branch.rows.entries)
    return Bud(0, 0, branch.whole, branch.rows, 0, 0.0, 0, rows, branch.slots, branch.entries, 0, np.zeros((0, 0)))


@inner_kernel
def row_count(bud: Bud) -> int:
    return bud.unknown + bud.high - bud.low


@inner_kernel
def gather_rows(bud: Bud, room: Rows) -> None:
    if bud.unknown > 0:
        join(part_of(bud.grouped, 0, bud.unknown), bud.share, part_of(bud.grouped, bud.low, bud.high), room)


@view_kernel
def opened(bud: Bud, room: Rows) -> Branch:
    """Its rows must have been gathered in the room."""
    rows = part_of(room, 0, row_count(bud)) if bud.unknown > 0 else part_of(bud.grouped, bud.low, bud.high)
    return Branch(bud.depth, bud.whole, rows, bud.slots, bud.entries, bud.lender_rows)


@inner_kernel
def take_tally(
    training: Training, bud: Bud, rows: Rows, present: np.ndarray, with_bins: bool, scratch: Scratch
) -> None:
    width = tally_width(training.codes, with_bins)
    share, done = (bud.share, bud.unknown) if bud.unknown > 0 else (1.0, len(rows.entries))
    if bud.tally.shape[1] < width:
        share, done = 0.0, 0
    if width > 0:
        start_tally(scratch.tally, width, present, bud.tally, share)
        rest = part_of(rows, done, len(rows.entries))
        add_to_tally(scratch.tally, width, training.codes, bud.slots, rest, 1.0, scratch)


@inner_kernel
def _sift_lists(bud: Bud, room: Rows, is_own: np.ndarray, slots: np.ndarray, entries: np.ndarray) -> None:
    rows, size = opened(bud, room).rows, 0
    mark_rows(rows, True, is_own)
    for slot in range(len(slots)):
        borrowed, slots[slot, START] = bud.entries[slots[slot, START] : slots[slot, END]], size
        size += sift(borrowed, is_own, entries[size:])
        slots[slot, END] = size
    mark_rows(rows, False, is_own)


@kernel
def sifted_lists(bud: Bud, room: Rows, is_own: np.ndarray, slots: np.ndarray) -> np.ndarray:
    """The bud's own entries of the borrowed lists in these slots, which are changed to match."""
    entries = np.empty(min(row_count(bud) * len(slots), listed_size(slots)) + 1, np.int64)
    _sift_lists(bud, room, is_own, slots, entries)
    return entries


@kernel
def with_own_lists(bud: Bud, room: Rows, is_own: np.ndarray) -> Bud:
    slots = bud.slots.copy()
    entries = sifted_lists(bud, room, is_own, slots)
    node, depth, whole, grouped, unknown, share, low, high, _, _, _, tally = bud
    return Bud(node, depth, whole, grouped, unknown, share, low, high, slots, entries, 0, tally)
