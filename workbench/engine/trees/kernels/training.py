"""The values that the growing kernels pass around."""

from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import kernel
from workbench.engine.trees.kernels.basics import Cells
from workbench.engine.trees.kernels.sorting import SortedLists

# How tests are judged: as by C4.5, by ID3, or by CART.
GAIN_RATIO, GAIN, IMPURITY = range(3)


class Training(NamedTuple):
    """A training set, as some rows of a sorted table."""

    cells: Cells
    lists: SortedLists
    # For each row of the table. Rows without a class are in, since thresholds may drop to their values.
    in_training: np.ndarray
    # For each row of the table, if the class is a number: that number, standardised. Otherwise empty.
    targets: np.ndarray
    # For each attribute: its number of values (0 for numbers), the least gap that a cut needs, and whether its gain
    # counts towards the average.
    value_counts: np.ndarray
    gaps: np.ndarray
    averaged: np.ndarray
    # x·log2(x) for whole x, and the step from each to the next.
    x_log_x: np.ndarray
    x_log_x_steps: np.ndarray
    class_count: int
    most_branches: int


class Growth(NamedTuple):
    """The options that shape a tree as it grows."""

    criterion: int
    min_leaf: float
    max_depth: int
    binary_splits: bool
    # For a forest: how many attributes, drawn at random, each node tries. 0 for all.
    attributes_tried: int = 0
    seed: int = 0


class Branch(NamedTuple):
    """A node that is still to be grown: its rows, and a sorted list for each attribute that may still split them."""

    node: int
    depth: int
    # Every weight is 1.
    whole: bool
    rows: np.ndarray
    weights: np.ndarray
    attributes: np.ndarray
    starts: np.ndarray
    entries: np.ndarray


class Offers(NamedTuple):
    """Each of a branch's attributes' best test, in the order of `Branch.attributes`."""

    offered: np.ndarray
    gain: np.ndarray
    # What a numeric gain has been reduced by, for the number of cuts tried.
    penalty: np.ndarray
    split_information: np.ndarray
    # A numeric test's first entry on the `>` side, or the value that a two-way nominal test singles out.
    cut: np.ndarray
    # The slots in the order in which they were tried.
    order: np.ndarray


class Scratch(NamedTuple):
    # For each class.
    counts: np.ndarray
    present: np.ndarray
    known: np.ndarray
    left: np.ndarray
    whole_known: np.ndarray
    whole_left: np.ndarray
    terms: np.ndarray
    termed: np.ndarray
    # For each row of the table.
    weight_of: np.ndarray
    sides: np.ndarray
    branch_of: np.ndarray
    # For each entry of one list.
    weights: np.ndarray
    bounds: np.ndarray
    # For each value of one attribute.
    value_sides: np.ndarray


@kernel
def new_offers(attributes: int) -> Offers:
    return Offers(
        np.zeros(attributes, np.bool_),
        np.zeros(attributes),
        np.zeros(attributes),
        np.zeros(attributes),
        np.empty(attributes, np.int64),
        np.empty(attributes, np.int64),
    )


@kernel
def new_scratch(classes: int, table_rows: int, branch_rows: int, most_branches: int) -> Scratch:
    return Scratch(
        np.empty(classes),
        np.empty(classes, np.uint32),
        np.empty(classes),
        np.empty(classes),
        np.empty(classes, np.uint32),
        np.empty(classes, np.uint32),
        np.empty(classes),
        np.empty(classes),
        np.empty(table_rows),
        np.empty(table_rows, np.uint8),
        np.empty(table_rows, np.int32),
        np.empty(branch_rows),
        np.empty(branch_rows),
        np.empty(most_branches, np.int8),
    )
