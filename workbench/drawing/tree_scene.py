"""The words and the place of every node of a drawn tree."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from workbench.engine.trees.kernels.layout import tidy_centres
from workbench.engine.trees.text import branch_test
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import count_text, counted

_OPERATORS = {"=": "", "in": "", "!=": "not ", "<=": "≤ ", ">": "> "}
_WIDEST_LABEL_LINES = 10


class TreeScene:
    """Levels run down the page. An edge's label stands right above the node it leads to, so that the two share one
    slot in the layout and nothing can overlap."""

    def __init__(self, tree: Tree, font: QFont) -> None:
        self.tree = tree
        self.title_font, self.detail_font = QFont(font), QFont(font)
        self.title_font.setWeight(QFont.Weight.DemiBold)
        self.detail_font.setPointSizeF(font.pointSizeF() * 0.9)
        self.line = line = QFontMetricsF(self.title_font).height()
        self.padding, self.bar_height = 0.4 * line, 0.35 * line
        self.box_height = 2 * line + self.bar_height + 2 * self.padding
        self.level_height = self.box_height + 3.2 * line

        nodes = range(len(tree))
        self.titles, title_widths = self._fitted([self.title(node) for node in nodes], self.title_font)
        self.details, detail_widths = self._fitted([self._short_detail(node) for node in nodes], self.detail_font)
        self.edges, self.edge_widths = self._fitted([self.edge(node) for node in nodes], self.detail_font)
        self.box_widths = np.maximum(np.maximum(title_widths, detail_widths), 1.5 * line) + 2 * self.padding
        self.breadths = np.maximum(self.box_widths, self.edge_widths + self.padding)
        self.centres = tidy_centres(tree.nodes.first_child, tree.nodes.child_count, self.breadths, 0.5 * line)
        self.tops = tree.depths * self.level_height
        left, right = (self.centres - self.breadths / 2).min(), (self.centres + self.breadths / 2).max()
        self.bounds = QRectF(left, 0, right - left, self.tops[-1] + self.box_height).adjusted(-line, -line, line, line)

    def title(self, node: int) -> str:
        tree = self.tree
        return tree.target.values[tree.majorities[node]] if tree.is_leaf[node] else tree.tested(node).name

    def edge(self, node: int) -> str:
        if node == 0:
            return ""
        operator, value = branch_test(self.tree, node)
        return _OPERATORS[operator] + value

    def description(self, node: int) -> str:
        """Everything about a node, with nothing shortened."""
        tree = self.tree
        lines = [f"{tree.tested(tree.parents[node]).name} {' '.join(branch_test(tree, node))}"] if node else []
        lines.append(f"{'Predicts' if tree.is_leaf[node] else 'Tests'} {self.title(node)}")
        counts = tree.nodes.counts[node]
        commonest = [c for c in np.argsort(-counts, kind="stable")[:8] if counts[c] > 0]
        lines.append(counted(round(tree.totals[node], 2), "training row"))
        return "\n".join(lines + [f"    {tree.target.values[c]}: {count_text(counts[c])}" for c in commonest])

    def box(self, node: int) -> QRectF:
        width = self.box_widths[node]
        return QRectF(self.centres[node] - width / 2, self.tops[node], width, self.box_height)

    def edge_box(self, node: int) -> QRectF:
        width = self.edge_widths[node] + self.padding
        return QRectF(self.centres[node] - width / 2, self.tops[node] - 1.25 * self.line, width, self.line)

    def nodes_in(self, area: QRectF, with_edges: bool = False) -> np.ndarray:
        """The nodes whose slot touches the area, or else whose edge from the parent does."""
        left, right, top = self.centres - self.breadths / 2, self.centres + self.breadths / 2, self.tops - self.line
        if with_edges:
            parents = self.centres[self.tree.parents]
            left, right, top = np.minimum(left, parents), np.maximum(right, parents), self.tops - self.level_height
        across = (right >= area.left()) & (left <= area.right())
        return np.flatnonzero(across & (self.tops + self.box_height >= area.top()) & (top <= area.bottom()))

    def _short_detail(self, node: int) -> str:
        rows, errors = round(self.tree.totals[node], 1), round(self.tree.errors[node], 1)
        if self.tree.is_leaf[node] and errors:
            return f"{count_text(rows)}, {count_text(errors)} wrong"
        return counted(rows, "row")

    def _fitted(self, labels: list[str], font: QFont) -> tuple[list[str], np.ndarray]:
        metrics = QFontMetricsF(font)

        @cache
        def fit(label: str) -> tuple[str, float]:
            one_line = " ".join(label.split())
            shown = metrics.elidedText(one_line, Qt.TextElideMode.ElideRight, _WIDEST_LABEL_LINES * self.line)
            return shown, metrics.horizontalAdvance(shown)

        shown, widths = zip(*map(fit, labels), strict=True)
        return list(shown), np.array(widths)
