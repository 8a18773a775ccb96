"""The values that the growing kernels pass around."""

from typing import NamedTuple

import numpy as np

from workbench.engine.compiling import kernel
from workbench.engine.trees.kernels.basics import Cells, Rows
from workbench.engine.trees.kernels.coding import Codes
from workbench.engine.trees.kernels.ranking import MOST_DIGIT_BITS
from workbench.engine.trees.kernels.sorting import SortedLists

# How tests are judged: as by C4.5, by ID3, or by CART.
GAIN_RATIO, GAIN, IMPURITY = range(3)
# What a branch has in each slot: an attribute, and where its list is among the entries.
ATTRIBUTE, START, END = range(3)


class Training(NamedTuple):
    """A training set, as some rows of a sorted table."""

    cells: Cells
    lists: SortedLists
    codes: Codes
    # If lists are made only when they are needed: the rank of each cell. Otherwise it is empty.
    ranks: np.ndarray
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
    """A node that is being grown: its rows, and a slot for each attribute that may still split them."""

    depth: int
    # Every weight is 1.
    whole: bool
    rows: Rows
    slots: np.ndarray
    # The sorted lists of the attributes that are neither counted nor ranked.
    entries: np.ndarray
    # If the lists are those of a node above, and so hold other rows too: how many rows that node has. Otherwise 0.
    lender_rows: int


class Offers(NamedTuple):
    """Each of a branch's attributes' best test, slot by slot."""

    offered: np.ndarray
    # The attribute can offer no test further down either.
    spent: np.ndarray
    gain: np.ndarray
    # What a numeric gain has been reduced by, for the number of cuts tried.
    penalty: np.ndarray
    split_information: np.ndarray
    # The value that a two-way nominal test singles out. For a numeric cut, where the lowest value above it is: in a
    # row, or at a place of the tally if the attribute is counted.
    cut: np.ndarray
    # Where the highest value below it is, or -1 where that is the absence of a word.
    below: np.ndarray
    # Other rows of the table may have values between those two.
    has_values_between: np.ndarray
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
    # Whether it is one of the branch's, while a borrowed list is sifted.
    is_own: np.ndarray
    sides: np.ndarray
    branch_of: np.ndarray
    # For each entry of one list.
    weights: np.ndarray
    bounds: np.ndarray
    own_list: np.ndarray
    spare_list: np.ndarray
    # For each digit of a radix sort.
    digit_places: np.ndarray
    # For each value of one attribute.
    value_sides: np.ndarray
    # For each column of the codes.
    columns: np.ndarray
    column_starts: np.ndarray
    # For each class and code.
    tally: np.ndarray


@kernel
def new_offers(attributes: int) -> Offers:
    return Offers(
        np.zeros(attributes, np.bool_),
        np.zeros(attributes, np.bool_),
        np.zeros(attributes),
        np.zeros(attributes),
        np.zeros(attributes),
        np.empty(attributes, np.int64),
        np.empty(attributes, np.int64),
        np.empty(attributes, np.bool_),
        np.empty(attributes, np.int64),
    )


@kernel
def new_scratch(training: Training, branch_rows: int) -> Scratch:
    classes, table_rows, columns = training.class_count, len(training.in_training), training.codes.of_rows.shape[1]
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
        np.zeros(table_rows, np.uint8),
        np.empty(table_rows, np.uint8),
        np.empty(table_rows, np.int32),
        np.empty(branch_rows),
        np.empty(branch_rows),
        np.empty(branch_rows + 1, np.int64),
        np.empty(branch_rows + 1, np.int64),
        np.empty(1 << MOST_DIGIT_BITS, np.uint32),
        np.empty(training.most_branches, np.int8),
        np.empty(columns, np.uint32),
        np.empty(columns, np.uint32),
        np.empty((classes, training.codes.starts[-1])),
    )
