"""What was found, as a chart and a table."""

from operator import attrgetter
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.charts.merits import merits_chart
from workbench.engine.wording import score_text
from workbench.gui.widgets.basics import ElidedLabel, column, splitter
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.tables import Field, RecordTable

if TYPE_CHECKING:
    from workbench.engine.selection.assessing import Assessment


_DIGITS = 3
_MERIT = Field("Merit", attrgetter("merit"), lambda merit: score_text(merit, _DIGITS), "Higher is better.")
_SPREAD = Field(
    "Spread",
    attrgetter("deviation"),
    lambda deviation: f"± {score_text(deviation, _DIGITS)}",
    "The standard deviation of the merit over the folds.",
)
_FOLDS = Field("Folds", attrgetter("folds_kept"), str, "How many of the folds, each judging for itself, keep it.")
_FIELDS = (
    Field("#", attrgetter("rank"), str, "Its place, the best first."),
    Field("Attribute", attrgetter("name")),
    Field("Kept", lambda standing: "yes" if standing.kept else "", tip="Whether it is kept when all the rows judge."),
    _MERIT,
    _SPREAD,
    _FOLDS,
)


class StandingsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption = ElidedLabel(look="heading")
        self.chart, self.table = ChartView("Merits of the attributes"), RecordTable("Attributes", _FIELDS, wide=1)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        column(self.caption, (splitter((self.chart, 4), (self.table, 5)), 1), on=self)

    def show_assessment(self, found: "Assessment") -> None:
        self.caption.setText(found.caption)
        self.table.records.set_records(found.standings())
        ranks = not found.measure.is_search
        for field, shown in ((_MERIT, ranks), (_SPREAD, ranks and found.folds), (_FOLDS, found.folds)):
            self.table.setColumnHidden(_FIELDS.index(field), not shown)
        self.chart.show_chart(merits_chart(found))
