"""One node: its rule, its rows, and how its test divides them."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.trees.tree import Tree
from workbench.engine.wording import count_text, counted, number_text, percent_text
from workbench.gui.jobs import Lane
from workbench.gui.tree.inspector.merged import box_conditions
from workbench.gui.tree.inspector.paragraph import Paragraph
from workbench.gui.tree.inspector.shares import ShareTable, largest_first
from workbench.gui.tree.inspector.split_bars import SplitBars, SplitView, split_bars
from workbench.gui.tree.inspector.why import question
from workbench.gui.tree.shown import Shown
from workbench.gui.widgets.basics import STRETCH, ElidedLabel, button, column, row, scrolled
from workbench.reports.units import in_file_units, rescaled_names

_MOST_CLASSES_LISTED = 30


def _rule_text(tree: Tree, nodes: list[int]) -> str:
    conditions = "\nand ".join(condition.text() for condition in box_conditions(tree, nodes))
    if not conditions:
        return "Every row starts here." + " Click any node to look into it." * (len(tree) > 1)
    ending = f"\nthen {tree.target.name} is {'about ' * tree.is_regression}{tree.outcome(nodes[0])}"
    return f"If {conditions}{ending}" if tree.is_leaf[nodes[0]] else f"Rows where {conditions}"


def _file_units_text(shown: Shown, nodes: list[int]) -> str:
    rescaled = set(rescaled_names(shown.pipeline))
    conditions = [c for c in box_conditions(shown.tree, nodes) if c.attribute.name in rescaled]
    texts = [in_file_units(shown.pipeline, condition).text() for condition in conditions]
    return f"\nIn the file's units, {' and '.join(texts)}." if texts else ""


def _counts_text(shown: Shown, nodes: list[int]) -> str:
    tree, node = shown.tree, nodes[0]

    def line(kind: str, counts: np.ndarray) -> str:
        total = float(counts[nodes].sum())
        rows = counted(round(total, 2), f"{kind} row")
        if tree.is_regression or total <= 0:
            return rows
        agreeing = float(counts[nodes, tree.majorities[node]].sum())
        return f"{rows}, {count_text(agreeing)} of them “{tree.outcome(node)}” ({percent_text(agreeing / total, 0)})"

    lines = [line("training", tree.nodes.counts)]
    if tree.is_regression and not tree.is_empty[node]:
        deviation = (tree.errors[node] / tree.totals[node]) ** 0.5
        lines[0] += f", mean {tree.outcome(node)}, standard deviation {number_text(deviation, 3)}"
    if shown.test_counts is not None:
        lines.append(line("test", shown.test_counts))
    return "\n".join(lines)


class NodePanel(QWidget):
    # With the Condition of the bar that was clicked, or None for all the node's rows.
    rows_wanted = Signal(object)
    rules_wanted = Signal()
    why_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lane = Lane(self)
        self.title, self.rule = ElidedLabel(look="heading"), Paragraph()
        self.counts, self.note, self.split = Paragraph("muted"), Paragraph("muted"), SplitView()
        self.mix = ShareTable("Classes at this node", ("Class", "Training rows"), of_classes=True)
        self.why_button = button("", self.why_wanted.emit, look="link")
        self.rows_button = button("Rows", lambda: self.rows_wanted.emit(None), look="link", tip="List its rows.")
        self.rules_button = button("Rules", self.rules_wanted.emit, look="link", tip="Find it among the rules.")
        self.split.bar_chosen.connect(self.rows_wanted)
        about = column(self.title, self.rule, self.counts, spacing=3)
        self._area = scrolled(column(about, column(self.split, self.note, spacing=0), self.mix, STRETCH))
        links = row(self.why_button, STRETCH, self.rows_button, self.rules_button, spacing=4)
        column((self._area, 1), links, on=self, spacing=4)

    def show_node(self, shown: Shown, nodes: list[int]) -> None:
        """Several nodes are sibling leaves that are drawn as one."""
        tree, node = shown.tree, nodes[0]
        is_leaf, kind = bool(tree.is_leaf[node]), "Leaf" if len(nodes) == 1 else f"{len(nodes):,} leaves"
        self.title.setText(f"{kind}: {tree.outcome(node)}" if is_leaf else f"Test on “{tree.tested(node).name}”")
        self.rule.setText(_rule_text(tree, nodes) + _file_units_text(shown, nodes))
        self.counts.setText(_counts_text(shown, nodes))
        self.why_button.setText(question(tree, node))
        mix = [] if tree.is_regression else largest_first(tree.target.values, tree.nodes.counts[nodes].sum(axis=0))
        self.mix.records.set_records(mix)
        self.mix.fit_height(_MOST_CLASSES_LISTED)
        self.mix.setVisible(bool(mix))
        self._area.verticalScrollBar().setValue(0)
        self.note.hide()
        self.split.show_split(None, ())
        self.split.setVisible(not is_leaf)
        self.lane.stop()

        def show(bars: SplitBars) -> None:
            self.split.show_split(bars, tree.target.values)
            self.note.setText(bars.note)
            self.note.setVisible(bool(bars.note))

        if not is_leaf:
            self.lane.start(lambda context: split_bars(tree, shown.training(context), node), show)
