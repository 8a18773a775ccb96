"""One attribute's statistics and histogram."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from workbench.engine.catalogue import join_names
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind, Role
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.data.summary import Histogram, Summary, histogram, only_attributes, summarise, value_text
from workbench.engine.filters import FILTERS
from workbench.engine.wording import counted, number_text, percent_text
from workbench.gui.preprocess.attribute_lines import Line, why_unused
from workbench.gui.preprocess.lazy_view import LazyView
from workbench.gui.preprocess.selections import hide_selection_from_headers, selected_lines
from workbench.gui.session import Session
from workbench.gui.widgets.basics import STRETCH, ElidedLabel, button, card, column, label, row, scrolled
from workbench.gui.widgets.facts import Fact, Facts
from workbench.gui.widgets.histogram import HistogramView, class_names
from workbench.gui.widgets.legend import Legend
from workbench.gui.widgets.rows import RowsView
from workbench.gui.widgets.tables import Field, RecordTable

_VALUE_FIELDS = (
    Field("Value", lambda record: record[0]),
    Field("Rows", lambda record: record[1], "{:,}".format),
    Field("Share", lambda record: record[2], percent_text, "Of the rows that have a value."),
)
_MOST_VALUES_IN_SIGHT = 5


class AttributeDetails(LazyView):
    # A Condition.
    rows_wanted = Signal(object)
    # A Spec that the user is to complete.
    step_wanted = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted: tuple[Dataset, Line] | None = None
        self._line: Line | None = None
        self.name, self.facts = ElidedLabel(look="title"), Facts(per_line=4)
        self.missing_button = button("", self._show_missing, look="link")
        tip = "Give the selected value another name, or make one value of several."
        self.merge_button = button("Rename or merge values…", self._merge, look="link", tip=tip)
        self.values = RecordTable("Values", _VALUE_FIELDS)
        hide_selection_from_headers(self.values)
        self.legend, self.histogram, self.texts = Legend(), HistogramView(clickable=True), RowsView("Texts")
        self.texts.horizontalHeader().setStretchLastSection(True)

        self.unused, self.why = QFrame(), label(wrap=True)
        self.unused.setProperty("look", "note-banner")
        self.use_button = button("Use it", self._use)
        self.words_button = button("Count its words", lambda: self._add_steps("words"))
        row((self.why, 1), self.words_button, self.use_button, on=self.unused).setContentsMargins(10, 5, 5, 5)

        heading = row((self.name, 1), self.missing_button, self.merge_button)
        parts = self.unused, self.facts, self.values, self.legend, (self.histogram, 99), (self.texts, 99)
        column(card(heading, (scrolled(column(*parts, STRETCH)), 1), margin=14), on=self)
        for part in (self.unused, self.values, self.texts, self.missing_button, self.merge_button):
            part.hide()
        self.histogram.bar_chosen.connect(self.rows_wanted)

    def show_attribute(self, data: Dataset, line: Line) -> None:
        self._wanted = data, line
        self.invalidate()

    def refresh(self) -> None:
        if self._wanted is None:
            return
        data, line = self._wanted

        def count(context: Context) -> tuple[Summary, Histogram | None]:
            summary = summarise(data, line.index)
            context.check()
            return summary, None if line.attribute.kind is Kind.TEXT else histogram(data, line.index)

        self.lane.start(count, lambda counts: self._show(data, line, *counts))

    def _show(self, data: Dataset, line: Line, summary: Summary, bars: Histogram | None) -> None:
        self._line, attribute = line, line.attribute
        self.name.setText(attribute.name)
        self.facts.show_facts(_facts(summary, line.type_text, len(data)))
        self.missing_button.setText(f"Show the {counted(summary.missing, 'row')} without a value")
        self.missing_button.setVisible(summary.missing > 0)
        self.merge_button.setVisible(attribute.is_nominal)
        self.why.setText(why_unused(attribute))
        self.use_button.setText("Use as values" if attribute.kind is Kind.TEXT else "Use it")
        self.words_button.setVisible(attribute.kind is Kind.TEXT)
        self.unused.setVisible(line.is_unused)
        self._show_values(summary)
        self.legend.set_classes(class_names(data) if bars else ())
        self.histogram.show_histogram(attribute, bars, class_names(data))
        self.histogram.setVisible(bars is not None)
        self.texts.setVisible(bars is None)
        if bars is None:
            self.texts.show_rows(only_attributes(data, [line.index]))

    def _show_values(self, summary: Summary) -> None:
        known = max(sum(summary.value_counts), 1)
        counts = zip(summary.attribute.values, summary.value_counts, strict=True)
        self.values.records.set_records([(value, count, count / known) for value, count in counts])
        self.values.setVisible(summary.attribute.is_nominal)
        self.values.fit_height(_MOST_VALUES_IN_SIGHT)

    def _show_missing(self) -> None:
        assert self._line is not None
        self.rows_wanted.emit(Condition(self._line.index, self._line.attribute, missing=True))

    def _merge(self) -> None:
        assert self._line is not None
        name = self._line.attribute.name
        values = [self.values.records.records[place][0] for place in selected_lines(self.values).tolist()]
        if len(values) == 1:
            self.step_wanted.emit(FILTERS["rename-value"].spec(attribute=name, value=values[0]))
        else:
            self.step_wanted.emit(FILTERS["merge-values"].spec(attribute=name, values=join_names(values)))

    def _use(self) -> None:
        assert self._line is not None
        if self._line.attribute.kind is Kind.TEXT:
            self._add_steps("retype", to=Kind.NOMINAL.value)
        else:
            self._add_steps()

    def _add_steps(self, filter_name: str = "", **settings: str) -> None:
        """Bring the attribute back into use, and then apply a filter to it."""
        assert self._line is not None
        names = join_names([self._line.attribute.name])
        steps = [] if self._line.attribute.role is Role.INPUT else [FILTERS["use"].spec(attributes=names)]
        if filter_name:
            steps.append(FILTERS[filter_name].spec(attributes=names, **settings))
        self.session.add_steps(steps)


def _facts(summary: Summary, type_text: str, rows: int) -> list[Fact]:
    attribute = summary.attribute
    facts = [
        Fact("Type", type_text),
        Fact("Missing", f"{summary.missing:,} ({percent_text(summary.missing / rows)})", "Rows with no value here."),
        Fact("Distinct", f"{summary.distinct:,}", "How many different values occur."),
    ]
    if not (attribute.is_ordered and summary.distinct):
        return facts
    is_date = attribute.kind is Kind.DATE
    deviation = (
        f"{number_text(summary.deviation / 86400, 4)} days" if is_date else _figure(attribute, summary.deviation)
    )
    return [
        *facts,
        Fact("Std. deviation", deviation, "How far values typically lie from the mean."),
        Fact("Minimum", _figure(attribute, summary.minimum)),
        Fact("Median", _figure(attribute, summary.median), "Half of the values are below this."),
        Fact("Mean", _figure(attribute, summary.mean), "The average of the known values."),
        Fact("Maximum", _figure(attribute, summary.maximum)),
    ]


def _figure(attribute: Attribute, value: float) -> str:
    """Long numbers have their digits grouped, as the counts beside them do. A year must not."""
    text = value_text(attribute, value)
    is_long = attribute.kind is Kind.NUMERIC and 10_000 <= abs(value) < 1e15
    return f"{float(text):,.15g}" if is_long else text
