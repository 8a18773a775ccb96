"""The attributes of the loaded table, and a closer look at one."""

from PySide6.QtWidgets import QWidget

from workbench.engine.data.attribute import Role
from workbench.engine.data.summary import Summary, summarise
from workbench.gui.jobs import Lane
from workbench.gui.preprocess.attribute_details import AttributeDetails
from workbench.gui.session import Session
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import SPACING, card, column, label, splitter
from workbench.gui.widgets.tables import Field, RecordTable


class PreprocessTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._summarising = session, Lane(self)
        self.notes = Banner()
        fields = (
            Field("No.", lambda pair: pair[0] + 1, str),
            Field("Name", lambda pair: pair[1].attribute.name),
            Field("Type", self._type_text),
            Field("Missing", lambda pair: pair[1].missing, "{:,}".format, "Rows that have no value here."),
            Field("Distinct", lambda pair: pair[1].distinct, "{:,}".format, "How many different values occur."),
        )
        self.attributes, self.details = RecordTable("Attributes", fields, wide=1), AttributeDetails()
        panes = splitter((card(label("Attributes", "heading"), self.attributes), 2), (self.details, 3))
        column(self.notes, (panes, 1), on=self).setContentsMargins(0, SPACING, 0, 0)
        self.attributes.record_chosen.connect(self._show_details)
        session.data_changed.connect(self._summarise)
        self._summarise()

    def _type_text(self, pair: tuple[int, Summary]) -> str:
        index, attribute = pair[0], pair[1].attribute
        if index == self._data.class_index:
            return f"{attribute.kind}, class"
        return attribute.kind if attribute.role is Role.INPUT else f"{attribute.kind}, {attribute.role}"

    def _summarise(self) -> None:
        data = self._session.data
        assert data is not None

        def show(summaries: list[Summary]) -> None:
            chosen = self.attributes.current and self.attributes.current[1].attribute.name
            self._data, records = data, list(enumerate(summaries))
            self.notes.show_note(" ".join(data.notes))
            self.attributes.records.set_records(records)
            self.attributes.choose(next((pair for pair in records if pair[1].attribute.name == chosen), records[0]))

        indexes = range(len(data.attributes))
        self._summarising.start(lambda context: context.map(lambda index: summarise(data, index), indexes), show)

    def _show_details(self, pair: tuple[int, Summary]) -> None:
        self.details.show_attribute(self._data, *pair)
