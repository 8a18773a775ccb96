"""How a node's test divides its rows, as bars coloured by class."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from workbench.drawing.tree_words import branch_values
from workbench.engine.data.attribute import Attribute
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.data.summary import Histogram, histogram
from workbench.engine.trees.kernels.basics import THRESHOLD
from workbench.engine.trees.rules import branch_condition, rows_at
from workbench.engine.trees.text import branch_test
from workbench.engine.trees.tree import Tree
from workbench.gui.appearance import theme
from workbench.gui.widgets.histogram import HistogramView

_MOST_BRANCHES = 30
# How far the axis reaches past the middle half of the rows and the threshold, in lengths of that stretch.
_REACH = 1.5


class SplitBars(NamedTuple):
    attribute: Attribute
    histogram: Histogram
    # For a number or a date: how many bars lie on the first branch, and the threshold as the tree writes it.
    bars_below: int = 0
    threshold: str = ""
    note: str = ""


def split_bars(tree: Tree, training: Dataset, node: int) -> SplitBars:
    """Rows that a missing value has divided count in part, and each bar is rounded to whole rows."""
    asks_for_word = tree.tested(node).is_word and tree.nodes.threshold[node] == 0
    has_scale = tree.nodes.test[node] == THRESHOLD and not asks_for_word
    return _around_threshold(tree, training, node) if has_scale else _by_branch(tree, node)


def _whole(tree: Tree, counts: np.ndarray) -> np.ndarray:
    """A histogram's last column is for rows that have no class colour, as all of a regression tree's."""
    return np.rint(counts if tree.is_regression else np.pad(counts, ((0, 0), (0, 1)))).astype(np.int64)


def _by_branch(tree: Tree, node: int) -> SplitBars:
    children = np.array(tree.children(node))
    drawn = np.sort(children[np.argsort(-tree.totals[children], kind="stable")[:_MOST_BRANCHES]]).tolist()
    labels = tuple(", ".join(branch_values(tree, child)) for child in drawn)
    conditions = tuple(branch_condition(tree, child) for child in drawn)
    note = f"The largest {len(drawn)} of {len(children):,} branches." if len(drawn) < len(children) else ""
    return SplitBars(
        tree.tested(node), Histogram(labels, _whole(tree, tree.nodes.counts[drawn]), conditions), note=note
    )


def _around_threshold(tree: Tree, training: Dataset, node: int) -> SplitBars:
    """The threshold is an edge, and each bar includes its upper edge as the test does, so no bar is on both sides."""
    index, attribute, threshold = int(tree.nodes.attribute[node]), tree.tested(node), float(tree.nodes.threshold[node])
    rows, shares = rows_at(tree, training, node)
    values = training.input_values(index)[rows]
    known = ~np.isnan(values) & training.labelled[rows]
    rows, values, weights = rows[known], values[known], (shares * training.weights[rows])[known]
    edges, below = _edges(attribute, values, threshold)
    bars, classes = np.searchsorted(edges[1:-1], values), tree.nodes.counts.shape[1]
    cells = bars * classes + (0 if tree.is_regression else training.labels[rows])
    counts = np.bincount(cells, weights, minlength=(len(edges) - 1) * classes).reshape(-1, classes)
    limits = pairwise([-math.inf, *edges[1:-1].tolist(), math.inf])
    conditions = tuple(Condition(index, attribute, low=low, high=high) for low, high in limits)
    labels = tuple(condition.text() for condition in conditions)
    beyond = ((values < edges[0]) | (values > edges[-1])).any()
    return SplitBars(
        attribute,
        Histogram(labels, _whole(tree, counts), conditions, edges),
        below,
        branch_test(tree, tree.children(node)[0])[1],
        "The outer bars take in the extreme values." if beyond else "",
    )


def _edges(attribute: Attribute, values: np.ndarray, threshold: float) -> tuple[np.ndarray, int]:
    ordered = np.sort(np.append(values, threshold))
    start, end = min(ordered[len(ordered) // 4], threshold), max(ordered[3 * len(ordered) // 4], threshold)
    reach = _REACH * (end - start) or math.inf
    low, high = ordered[(ordered >= start - reach) & (ordered <= end + reach)][[0, -1]]
    usual = histogram(Dataset.of("", [attribute], [ordered.clip(low, high)]), 0).edges
    assert usual is not None
    width = usual[1] - usual[0]
    below, above = math.floor((threshold - low) / width) + 1, max(math.ceil((high - threshold) / width), 1)
    steps = np.arange(-below, above + 1)
    # Without rounding, 0.3 - 3 × 0.1 would be written as a tiny number and not as 0.
    edges = (threshold + width * steps).round(6 - math.floor(math.log10(width)))
    edges[below] = threshold
    # An axis that starts before the lowest value might show, say, a negative income.
    edges[0] = low if edges[0] < low <= edges[1] else edges[0]
    return edges, below


class SplitView(HistogramView):
    def __init__(self) -> None:
        super().__init__(clickable=True)
        self.bars: SplitBars | None = None

    def show_split(self, bars: SplitBars | None, classes: tuple[str, ...]) -> None:
        """With None it is blank, and keeps its room for the bars that are on their way."""
        self.bars, self.shown = bars, None
        if bars:
            self.show_histogram(bars.attribute, bars.histogram, classes)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(160, 9 * self.fontMetrics().height())

    def plot_area(self) -> QRectF:
        """The threshold is written above the bars and their counts."""
        room = 0.9 * self.fontMetrics().height() if self.bars and self.bars.threshold else 0
        return super().plot_area().adjusted(0, room, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.bars:
            super().paintEvent(event)
        if not (self.bars and self.bars.threshold):
            return
        area, metrics, text = self.plot_area(), self.fontMetrics(), f"≤ {self.bars.threshold}"
        x = area.left() + area.width() * self.bars.bars_below / len(self.bars.histogram.labels)
        width = metrics.horizontalAdvance(text)
        with QPainter(self) as painter:
            painter.setPen(QPen(QColor(theme().text), 1.2, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(x, metrics.height() + 1, x, area.bottom()))
            painter.drawText(round(min(max(x - width / 2, 0), self.width() - width)), metrics.ascent(), text)
