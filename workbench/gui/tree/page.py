"""The tree of a result: small beside the matrix, and large on its own page with the panels that explain it."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.evaluation.result import Result
from workbench.engine.learners.tree_model import TreeModel
from workbench.gui.classify.page import ResultPage
from workbench.gui.jobs import Lane
from workbench.gui.tree.inspector.importance import ImportancePanel
from workbench.gui.tree.inspector.node import NodePanel
from workbench.gui.tree.inspector.node_rows import NodeRows
from workbench.gui.tree.inspector.pruning import PruningPanel, Setting
from workbench.gui.tree.inspector.single_leaf import SingleLeafNote
from workbench.gui.tree.inspector.what_if import Case, WhatIfPanel
from workbench.gui.tree.inspector.why import WhyPanel
from workbench.gui.tree.shown import RULES_PAGE, TREE_PAGE, Shown, ShownChooser, Spot, final_fold, load_shown
from workbench.gui.tree.view import TreeView
from workbench.gui.widgets.basics import SPACING, card, column, splitter, tall, tool_button


def _tested_row(result: Result, place: int, known: Shown | None, context: Context) -> tuple[Shown, Dataset]:
    """The tree that predicted a row, and the row as that tree saw it."""
    row, fold = result.tested_row(place)
    is_known = known is not None and known.result is result and known.fold == fold
    shown = known if known and is_known else load_shown(result, fold, context)
    return shown, shown.pipeline.prepare(row)


class TreePreview(QWidget):
    # The Spot at which to open the Tree page.
    open_wanted = Signal(object)
    run_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.shown: Shown | None = None
        self._result: Result | None = None
        self._lane, self.view, self.single_leaf = Lane(self), TreeView(compact=True), SingleLeafNote()
        self.enlarge_button = tool_button("expand", "Open the tree large", self._open)
        self.view.add_to_bar(self.enlarge_button)
        self.single_leaf.run_wanted.connect(self.run_wanted)
        column((self.view, 1), self.single_leaf, on=self)

    def show_result(self, result: Result) -> None:
        self._result, self.shown = result, None
        self.single_leaf.hide()
        self.show_place(None)

    def show_place(self, place: int | None) -> None:
        """Light a tested row's path in the tree that predicted it, or go back to the tree built on all the data."""
        result, known = self._result, self.shown
        assert result is not None

        def find(context: Context) -> tuple[Shown, np.ndarray | None, str]:
            if place is None:
                return load_shown(result, final_fold(result), context), None, ""
            shown, row = _tested_row(result, place, known, context)
            return shown, shown.tree.row_shares(row, 0), f"Row {row.row_numbers[0]} · "

        self._lane.start(find, lambda found: self._show(*found))

    def _show(self, shown: Shown, shares: np.ndarray | None, lead: str) -> None:
        same_tree, self.shown = shown is self.shown, shown
        self.view.show_tree(shown.tree, shown.test_counts, lead + shown.caption, keep_view=same_tree)
        self.view.light_paths(shares)
        self.single_leaf.show_tree(shown)

    def _open(self) -> None:
        if self.shown:
            self.open_wanted.emit(Spot(self.shown, self.view.selected))


class TreePage(ResultPage):
    title = TREE_PAGE

    def __init__(self) -> None:
        super().__init__()
        self.shown: Shown | None = None
        self._result: Result | None = None
        # What each panel was last given. Only the one in sight is kept up to date.
        self._given: dict[QWidget, tuple[Shown, list[int]]] = {}
        self._case: Case | None = None
        self.view, self.chooser, self.single_leaf = TreeView(), ShownChooser("Tree"), SingleLeafNote()
        self.node, self.why, self.what_if, self.pruning = NodePanel(), WhyPanel(), WhatIfPanel(), PruningPanel()
        self.importance, self.rows, self.panels = ImportancePanel(), NodeRows(), QTabWidget()
        self.panels.setStyleSheet("QTabBar::tab { padding-left: 7px; padding-right: 7px; }")
        self.panels.setUsesScrollButtons(True)
        self.panels.setElideMode(Qt.TextElideMode.ElideNone)
        drawing, view_room = QWidget(), QWidget()
        column(self.single_leaf, (splitter((view_room, 3), (self.rows, 2), vertical=True), 1), on=drawing)
        parts = splitter((drawing, 9), (card(self.chooser, (self.panels, 1)), 5))
        parts.setCollapsible(1, True)
        column(tall(parts), on=self)
        # The large parts go in last, since Qt styles a widget again each time that a frame is put round it.
        column(self.view, on=view_room)
        panels = self.node, self.why, self.what_if, self.pruning, self.importance
        for title, panel in zip(("Node", "Why", "What if", "Pruning", "Importance"), panels, strict=True):
            panel.setContentsMargins(0, SPACING, 0, 0)
            self.panels.addTab(panel, title)

        self.chooser.chosen.connect(self._show)
        self.view.node_selected.connect(self._show_node)
        self.panels.currentChanged.connect(self._change_panel)
        self.node.rows_wanted.connect(self._list_rows)
        self.node.rules_wanted.connect(self._open_rules)
        self.node.why_wanted.connect(lambda: self.panels.setCurrentWidget(self.why))
        self.rows.training_row_chosen.connect(self._follow_training_row)
        self.rows.place_chosen.connect(self.show_place)
        self.rows.place_chosen.connect(self.place_chosen.emit)
        self.what_if.paths_changed.connect(self.view.light_paths)
        self.importance.node_wanted.connect(self.view.select)
        self.pruning.previewed.connect(self._preview)
        for part in (self.chooser, self.node, self.why, self.what_if, self.rows):
            part.lane.refused.connect(self.view.banner.show_error)
        for asking in (self.pruning, self.single_leaf):
            asking.run_wanted.connect(lambda experiment: self.session.train(experiment))

    @staticmethod
    def suits(result: Result) -> bool:
        return isinstance(result.model, TreeModel)

    def show_result(self, result: Result) -> None:
        self._result, self.shown, self._case = result, None, None
        self._given.clear()
        self.pruning.forget()
        self.what_if.lane.stop()
        self.rows.hide()
        self.chooser.show_result(result)

    def show_place(self, place: int | None) -> None:
        result, known = self._result, self.shown
        assert result is not None

        def find(context: Context, place: int) -> tuple[Shown, Case]:
            shown, row = _tested_row(result, place, known, context)
            return shown, Case.of(row, 0, "Test row")

        if place is not None:
            self.chooser.lane.start(partial(find, place=place), lambda found: self._follow(*found))

    def show_target(self, target: Spot) -> None:
        if target.node >= 0:
            self._show(target.shown)
            self.panels.setCurrentWidget(self.node)
            self.view.select(target.node)
        elif not self.chooser.lane.busy:
            self._show(target.shown)

    @property
    def _nodes(self) -> list[int]:
        """The root stands in while nothing is selected."""
        return self.view.selected_nodes or [0]

    def _show(self, shown: Shown) -> None:
        self.chooser.mark(shown)
        if shown is not self.shown:
            same_run, self.shown = self.shown is not None, shown
            self.what_if.lane.stop()
            self.view.show_tree(shown.tree, shown.test_counts, shown.caption, keep_view=same_run)
            self.single_leaf.show_tree(shown)
            self._follow_selection()
        self._fill_panel()

    def _show_node(self, node: int) -> None:
        self._follow_selection()
        if node >= 0 and not (self.why.isVisible() or self.importance.table.hasFocus()):
            self.panels.setCurrentWidget(self.node)
        self._fill_panel()

    def _follow_selection(self) -> None:
        if self.shown and not self.rows.isHidden():
            self.rows.show_node(self.shown, self._nodes)

    def _change_panel(self) -> None:
        """Lit paths belong to What if, and go with it. The slider is about the tree built on all the data."""
        if self.panels.currentWidget() is self.pruning and self.shown and not self.shown.previewed:
            self._show_final()
        self.what_if.lane.stop()
        self._given.pop(self.what_if, None)
        self.view.light_paths(None)
        self._fill_panel()

    def _fill_panel(self) -> None:
        shown, panel = self.shown, self.panels.currentWidget()
        if shown is None:
            return
        wanted = shown, self._nodes if panel in (self.node, self.why) else []
        if self._given.get(panel) == wanted:
            return
        self._given[panel] = wanted
        if isinstance(panel, NodePanel | WhyPanel):
            panel.show_node(*wanted)
        elif panel is self.what_if:
            self.what_if.show_tree(shown, self._case)
            self._case = None
            # A selected node's path would be taken for the row's, but the listed rows need it.
            if self.rows.isHidden():
                self.view.select(-1)
        elif isinstance(panel, PruningPanel | ImportancePanel):
            panel.show_tree(shown)

    def _follow(self, shown: Shown, case: Case) -> None:
        self._show(shown)
        self._case = case
        self._given.pop(self.what_if, None)
        self.panels.setCurrentWidget(self.what_if)
        self._fill_panel()

    def _follow_training_row(self, table: Dataset, position: int) -> None:
        shown = self.shown
        assert shown is not None
        self.chooser.lane.start(lambda _: Case.of(table, position, "Training row"), partial(self._follow, shown))

    def _list_rows(self, condition: Condition | None) -> None:
        if self.shown:
            self.rows.show()
            self.rows.show_node(self.shown, self._nodes, condition)

    def _open_rules(self) -> None:
        if self.shown:
            self.page_wanted.emit(RULES_PAGE, Spot(self.shown, max(self.view.selected, 0)))

    def _preview(self, setting: Setting | None) -> None:
        if setting and self.shown:
            self._show(self.shown.preview(setting.model, setting.name))
        else:
            self._show_final()

    def _show_final(self) -> None:
        shown = self.shown
        if shown and (shown.previewed or shown.fold != final_fold(shown.result)):
            self.chooser.lane.start(partial(load_shown, shown.result, final_fold(shown.result)), self._show)
