"""“Why this split?”: every attribute's figures at a node, with the working for the chosen line."""

import math
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.engine.context import Context
from workbench.engine.trees.explaining import Explanation, Offer
from workbench.engine.trees.rules import branch_condition, rows_at
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import counted, number_text, percent_text, score_text
from workbench.gui.appearance import theme
from workbench.gui.jobs import Lane
from workbench.gui.tree.inspector.paragraph import Paragraph
from workbench.gui.tree.shown import Shown
from workbench.gui.widgets.basics import STRETCH, column, label, plain_tip, scrolled
from workbench.gui.widgets.progress import Progress
from workbench.gui.widgets.tables import Field, Index, RecordModel, RecordTable, Role

_LEAST_LINES = 5


def _figure(number: float) -> str:
    """Three decimals, as textbooks have them."""
    return "–" if math.isnan(number) else score_text(number)


def _variance(number: float) -> str:
    return "–" if math.isnan(number) else number_text(number, 4)


def _writer(explanation: Explanation) -> Callable[[float], str]:
    return _variance if explanation.measure == "variance" else _figure


def _field(title: str, name: str, tip: str, text: Callable[[float], str] = _figure) -> Field:
    return Field(title, attrgetter(name), text, tip)


_NAME = Field("Attribute", attrgetter("attribute.name"))
_RAW = _field("Raw", "gain_before_penalty", "The gain before a number's penalty for having many thresholds to try.")
_GAIN = _field("Gain", "gain", "Information gain: the entropy that the test removes, in bits, less any penalty.")
_SPLIT = _field("Split", "split_information", "Split information: the entropy of the branches' sizes.")
_RATIO = _field("Ratio", "gain_ratio", "Gain ratio: the gain divided by the split information.")
_GINI = (
    _field("Gini after", "impurity_after", "The branches' Gini impurity, weighted by their rows."),
    _field("Fall", "gain", "How much the test lowers the Gini impurity."),
)
_VARIANCE = (
    _field("Variance after", "impurity_after", "The branches' variance, weighted by their rows.", _variance),
    _field("Fall", "gain", "How much the test lowers the variance.", _variance),
)


def _fields(explanation: Explanation) -> tuple[Field, ...]:
    if explanation.measure != "entropy":
        return _NAME, *(_VARIANCE if explanation.measure == "variance" else _GINI)
    penalised = any(offer.gain_before_penalty > offer.gain for offer in explanation.offers)
    return _NAME, *[_RAW] * penalised, _GAIN, _SPLIT, _RATIO


def _known_shares(shown: Shown, node: int, context: Context) -> dict[str, float]:
    """For each attribute with gaps among the rows that a node was grown on: the share of them that have a value."""
    data = shown.training(context)
    rows, shares = rows_at(shown.model.grown, data, int(shown.tree.origins[node]))
    weights = shares * data.weights[rows] * data.labelled[rows]
    lacking = {data.attributes[index].name: weights[data.missing(index)[rows]].sum() for index in data.inputs}
    return {name: float(1 - weight / weights.sum()) for name, weight in lacking.items() if weight > 0}


def _working(explanation: Explanation, offer: Offer, known_share: float | None) -> str:
    """An attribute's figures as a sum that can be followed on paper."""
    name, verdict = offer.attribute.name, f"{offer.verdict[:1].upper()}{offer.verdict[1:]}." * bool(offer.verdict)
    if not offer.test:
        return f"{name}\n{verdict}"
    text = _writer(explanation)
    by_entropy, penalty = explanation.measure == "entropy", offer.gain_before_penalty - offer.gain
    lines = [
        f"{name}, {offer.test}",
        f"{'Gain' if by_entropy else 'Fall'}: {text(explanation.impurity)} − {text(offer.impurity_after)} = "
        f"{text(offer.gain_before_penalty)}",
    ]
    if known_share is not None:
        lines[1] = (
            f"{'Gain' if by_entropy else 'Fall'}: {text(offer.gain_before_penalty)}, measured on the "
            f"{percent_text(known_share)} of rows with a value and scaled by that share"
        )
    if penalty > 0:
        lines.append(f"Less the penalty: {text(offer.gain_before_penalty)} − {text(penalty)} = {text(offer.gain)}")
    if explanation.by_gain_ratio:
        lines.append(f"Gain ratio: {text(offer.gain)} ÷ {text(offer.split_information)} = {text(offer.gain_ratio)}")
    return "\n".join([*lines, verdict]).strip()


class _Offers(RecordModel):
    _explanation: Explanation
    _known_shares: dict[str, float]

    def working(self, offer: Offer) -> str:
        return _working(self._explanation, offer, self._known_shares.get(offer.attribute.name))

    def show_explanation(self, explanation: Explanation, known_shares: dict[str, float]) -> None:
        """The winner comes first, and then its rivals from the best down."""
        merit = _RATIO if explanation.by_gain_ratio else _GAIN
        self._explanation, self._known_shares, self.fields = explanation, known_shares, _fields(explanation)
        self.set_records(sorted(explanation.offers, key=lambda o: (o.chosen, merit.sort_key(o)), reverse=True))

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        offer = self.records[index.row()]
        if role == Role.FontRole and offer.chosen:
            font = QFont()
            font.setWeight(QFont.Weight.DemiBold)
            return font
        if role == Role.ForegroundRole and not offer.test:
            return QColor(theme().muted)
        return plain_tip(self.working(offer)) if role == Role.ToolTipRole else super().data(index, role)


def question(tree: Tree, node: int) -> str:
    return "Why is this a leaf?" if tree.is_leaf[node] else "Why this split?"


class WhyPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lane, self.heading, self.impurity = Lane(self), label(look="heading"), Paragraph("muted")
        self.reason, self.working = Paragraph(), Paragraph("note-banner")
        self.working.setMargin(6)
        self._offers = _Offers((_NAME,), self)
        self.table = RecordTable("Why this split?", (), model=self._offers)
        self.table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.table.record_chosen.connect(self._show_working)
        self._figures = QWidget()
        column(self.impurity, (self.table, 1), self.working, on=self._figures, spacing=4)
        parts = column(self.heading, self.reason, Progress(self.lane), (self._figures, 1000), STRETCH, spacing=4)
        column(scrolled(parts), on=self)

    def show_node(self, shown: Shown, nodes: list[int]) -> None:
        """Of sibling leaves that are drawn as one, the largest is explained."""
        tree, node = shown.tree, nodes[int(shown.tree.totals[nodes].argmax())]
        lead = f"The largest of them is where {branch_condition(tree, node).text()}. " if len(nodes) > 1 else ""

        def explain(context: Context) -> tuple[Explanation, dict[str, float]]:
            context.progress(0, "Working out the figures")
            return shown.explain(node, context), _known_shares(shown, node, context)

        self.heading.setText(question(tree, node))
        self.reason.clear()
        self._figures.hide()
        self.lane.start(explain, lambda found: self._show(*found, lead))

    def _show(self, explanation: Explanation, known_shares: dict[str, float], lead: str) -> None:
        self.reason.setText(lead + explanation.reason)
        impurity, rows = _writer(explanation)(explanation.impurity), counted(round(explanation.count, 2), "row")
        self.impurity.setText(f"{rows}, with {explanation.measure} {impurity}")
        header = self.table.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._offers.show_explanation(explanation, known_shares)
        header.setSectionResizeMode(0, header.ResizeMode.Stretch)
        if explanation.impurity > 0 and any(offer.test for offer in explanation.offers):
            self.table.setMinimumHeight(_LEAST_LINES * self.table.verticalHeader().defaultSectionSize())
            self.table.selectRow(0)
            self._figures.show()

    def _show_working(self, offer: Offer) -> None:
        self.working.setText(self._offers.working(offer))
