"""One attribute's statistics and histogram."""

from PySide6.QtWidgets import QWidget

from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.summary import Histogram, Summary, histogram, value_text
from workbench.engine.wording import number_text, percent_text
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import ElidedLabel, card, column
from workbench.gui.widgets.facts import Fact, Facts
from workbench.gui.widgets.histogram import HistogramView
from workbench.gui.widgets.legend import Legend
from workbench.gui.widgets.tables import Field, RecordTable

_VALUE_FIELDS = (
    Field("Value", lambda record: record[0]),
    Field("Rows", lambda record: record[1], "{:,}".format),
    Field("Share", lambda record: record[2], percent_text, "Of the rows that have a value."),
)
_MOST_VALUES_IN_SIGHT = 6


class AttributeDetails(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._counting = Lane(self)
        self.name, self.facts = ElidedLabel(look="title"), Facts(per_line=4)
        self.values = RecordTable("Values", _VALUE_FIELDS)
        self.legend, self.histogram = Legend(), HistogramView()
        column(card(self.name, self.facts, self.values, self.legend, (self.histogram, 1), margin=14), on=self)

    def show_attribute(self, data: Dataset, index: int, summary: Summary) -> None:
        attribute = summary.attribute

        def show(bars: Histogram | None) -> None:
            classes = () if data.class_index is None else data.target.values
            self.name.setText(attribute.name)
            self.facts.show_facts(_facts(summary, len(data)))
            self._show_values(summary)
            self.legend.set_classes(classes if bars else ())
            self.histogram.show_histogram(attribute, bars, classes)

        self._counting.start(lambda _: None if attribute.kind is Kind.TEXT else histogram(data, index), show)

    def _show_values(self, summary: Summary) -> None:
        known = max(sum(summary.value_counts), 1)
        counted = zip(summary.attribute.values, summary.value_counts, strict=True)
        self.values.records.set_records([(value, count, count / known) for value, count in counted])
        self.values.setVisible(summary.attribute.is_nominal)
        self.values.fit_height(_MOST_VALUES_IN_SIGHT)


def _facts(summary: Summary, rows: int) -> list[Fact]:
    attribute = summary.attribute
    facts = [
        Fact("Type", attribute.kind),
        Fact("Missing", f"{summary.missing:,} ({percent_text(summary.missing / rows)})", "Rows with no value here."),
        Fact("Distinct", f"{summary.distinct:,}", "How many different values occur."),
    ]
    if not (attribute.is_ordered and summary.distinct):
        return facts
    is_date = attribute.kind is Kind.DATE
    deviation = f"{number_text(summary.deviation / 86400, 4)} days" if is_date else number_text(summary.deviation)
    return [
        *facts,
        Fact("Std. deviation", deviation, "How far values typically lie from the mean."),
        Fact("Minimum", value_text(attribute, summary.minimum)),
        Fact("Median", value_text(attribute, summary.median), "Half of the values are below this."),
        Fact("Mean", value_text(attribute, summary.mean), "The average of the known values."),
        Fact("Maximum", value_text(attribute, summary.maximum)),
    ]
