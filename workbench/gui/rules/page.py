"""The result page that lists a model's rules."""

import numpy as np
from PySide6.QtCore import QByteArray, QItemSelection, QItemSelectionModel, QStringListModel, Qt
from PySide6.QtWidgets import QApplication

from workbench.engine.context import Context
from workbench.engine.evaluation.result import Result
from workbench.engine.learners.tree_model import TreeModel
from workbench.engine.trees.rules import TreeRules
from workbench.gui.classify.page import ResultPage
from workbench.gui.jobs import Lane
from workbench.gui.rules.table import IF, THEN, RuleList, RulesModel
from workbench.gui.tree.inspector.paragraph import Paragraph
from workbench.gui.tree.shown import RULES_PAGE, TREE_PAGE, Shown, ShownChooser, Spot
from workbench.gui.widgets.basics import ElidedLabel, button, card, column, row, scrolled
from workbench.gui.widgets.progress import Progress
from workbench.gui.widgets.tables import RecordTable

_LINES_OF_A_RULE = 3


def _places_under(rules: TreeRules, node: int) -> tuple[int, int]:
    """The first and the last of the rules whose leaves lie under a node."""

    def outermost(side: int) -> int:
        leaf = node
        while children := rules.tree.children(leaf):
            leaf = children[side]
        return int(np.argmax(rules.leaves == leaf))

    return outermost(0), outermost(-1)


class RulesPage(ResultPage):
    title = RULES_PAGE

    def __init__(self) -> None:
        super().__init__()
        self._listing, self._copying = Lane(self), Lane(self)
        self.caption, self.chooser = ElidedLabel(look="muted"), ShownChooser("Rules")
        self.rules = RulesModel(self)
        self.table = RecordTable("Rules", (), wide=IF, model=self.rules)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.whole_rule = Paragraph()
        self.whole_rule.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._rule_area = scrolled(column(self.whole_rule))
        self.tree_button = button("Show in the tree", self._open_tree, tip="Or double-click a rule.")
        self.tree_button.setEnabled(False)
        tip = "Copy the selected rules, or all of them, as IF–THEN lines."
        self.copy_button = button("Copy as text", self._copy, tip=tip, icon_name="copy")
        top = row((self.caption, 1), self.chooser, self.copy_button)
        bottom = row((self._rule_area, 1), self.tree_button)
        column(card(top, (self.table, 1), bottom, Progress(self._copying)), on=self)

        self.chooser.lane.refused.connect(lambda error: self.whole_rule.setText(str(error)))
        self.chooser.chosen.connect(self._list)
        self.table.record_chosen.connect(self._show_rule)
        self.table.activated.connect(self._open_tree)
        self.rules.modelReset.connect(self._show_advice)

    @staticmethod
    def suits(result: Result) -> bool:
        # Asking a large tree for its rules takes a moment.
        return isinstance(result.model, TreeModel) or result.model.rules() is not None

    def show_result(self, result: Result) -> None:
        self._listing.stop()
        self.chooser.show_result(result)

    def show_target(self, target: Spot) -> None:
        self._list(*target)

    def _list(self, shown: Shown, node: int = -1) -> None:
        self.chooser.mark(shown)
        self._listing.start(lambda _: RuleList.of(shown), lambda listed: self._show(listed, node))

    def _show(self, listed: RuleList, node: int) -> None:
        header, line = self.table.horizontalHeader(), self.fontMetrics().height()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.rules.show_rules(listed)
        for place in range(self.rules.columnCount()):
            self.table.setColumnHidden(place, place not in listed.figures)
        header.setSectionResizeMode(IF, header.ResizeMode.Stretch)
        header.setSectionResizeMode(THEN, header.ResizeMode.Interactive)
        header.resizeSection(THEN, min(max(self.table.sizeHintForColumn(THEN), 4 * line), 10 * line))
        self._rule_area.setFixedHeight(_LINES_OF_A_RULE * line)
        self.caption.setText(listed.shown.caption)
        self.tree_button.setVisible(isinstance(listed.rules, TreeRules))
        if node >= 0 and isinstance(listed.rules, TreeRules):
            first, last = (self.rules.index(place, 0) for place in _places_under(listed.rules, node))
            flags = QItemSelectionModel.SelectionFlag
            self.table.setCurrentIndex(first)
            self.table.selectionModel().select(QItemSelection(first, last), flags.ClearAndSelect | flags.Rows)
            self.table.scrollTo(first, self.table.ScrollHint.PositionAtCenter)

    def _show_advice(self) -> None:
        order = "Order matters: the first rule that a row meets decides. " * self.rules.listed.is_ordered
        self.whole_rule.setText(f"{order}Pick a rule to read it in full.")
        self.tree_button.setEnabled(False)

    def _show_rule(self, place: int) -> None:
        listed = self.rules.listed
        self.whole_rule.setText(
            listed.text(place) + "\nIt applies only if no earlier rule does." * (listed.is_ordered and place > 0)
        )
        self.tree_button.setEnabled(True)

    def _open_tree(self) -> None:
        listed, place = self.rules.listed, self.table.current
        if place is not None and isinstance(listed.rules, TreeRules):
            self.page_wanted.emit(TREE_PAGE, Spot(listed.shown, int(listed.rules.leaves[place])))

    def _copy(self) -> None:
        if not self.rules.records:
            return
        listed, records, selected = self.rules.listed, self.rules.records, self.table.selectionModel().selection()
        spans = sorted((selected.at(i).top(), selected.at(i).bottom() + 1) for i in range(selected.count()))
        places = [place for start, stop in spans for place in records[start:stop]] or records

        def write(context: Context) -> QByteArray:
            """Line by line, as turning one long string into Qt's would hold up the window."""
            text = QByteArray()
            # Rules that depend on their order would be wrong in any other.
            for line in listed.texts(sorted(places) if listed.is_ordered else places, context):
                context.check()
                text.append(f"{line}\n".encode())
            text.chop(1)
            return text

        self._copying.start(write, _put_on_clipboard)


def _put_on_clipboard(text: QByteArray) -> None:
    # Qt must make it: a clipboard may outlive Python, and then crashes on deleting a QMimeData that Python made.
    maker = QStringListModel([""])
    content = maker.mimeData([maker.index(0)])
    content.clear()
    content.setData("text/plain", text)
    QApplication.clipboard().setMimeData(content)
