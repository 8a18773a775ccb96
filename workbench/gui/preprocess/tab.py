"""Looking at the table, and changing it step by step."""

from PySide6.QtWidgets import QTabWidget

from workbench.engine.catalogue import Spec
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.filters import FILTERS
from workbench.engine.filters.checks import Finding, check_data, unmended
from workbench.engine.wording import counted
from workbench.gui.importing.strip import NotesStrip
from workbench.gui.preprocess.attribute_details import AttributeDetails
from workbench.gui.preprocess.attribute_list import AttributeList
from workbench.gui.preprocess.check_page import CheckPage
from workbench.gui.preprocess.data_page import DataPage
from workbench.gui.preprocess.histogram_grid import HistogramsPage
from workbench.gui.preprocess.lazy_view import LazyView
from workbench.gui.preprocess.step_dialog import StepDialog
from workbench.gui.preprocess.step_list import StepList
from workbench.gui.session import Session
from workbench.gui.widgets.basics import SPACING, ElidedLabel, column, plain_tip, splitter


class PreprocessTab(LazyView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._checked: Dataset | None = None
        self._findings: list[Finding] = []
        self._noted: Dataset | None = None
        self.notes, self.held_back = NotesStrip(), ElidedLabel(look="caution")
        self.attributes, self.steps = AttributeList(session), StepList(session)
        self.details, self.histograms = AttributeDetails(session), HistogramsPage()
        self.rows, self.check = DataPage(session), CheckPage(session)
        self.pages = QTabWidget()
        self.pages.setAccessibleName("Views of the table")
        self.pages.addTab(self.details, "Attribute")
        self.pages.addTab(self.histograms, "All histograms")
        self.pages.addTab(self.rows, "Data")
        self.pages.addTab(self.check, "Check")
        self.pages.setCornerWidget(self.held_back)
        side = splitter((self.attributes, 5), (self.steps, 2), vertical=True)
        panes = splitter((side, 3), (self.pages, 5))
        column(self.notes, (panes, 1), on=self).setContentsMargins(0, SPACING, 0, 0)

        self.attributes.chosen.connect(self.details.show_attribute)
        self.attributes.listed.connect(self.histograms.show_lines)
        self.details.rows_wanted.connect(self._show_rows)
        self.details.step_wanted.connect(self.ask_for_step)
        self.histograms.grid.bar_chosen.connect(self._show_rows)
        self.histograms.grid.attribute_chosen.connect(self._show_attribute)
        self.steps.add_wanted.connect(self.ask_for_step)
        self.steps.edit_wanted.connect(lambda place: self.ask_for_step(session.steps[place], place))
        session.data_changed.connect(self.invalidate)

    def ask_for_step(self, step: Spec | None = None, place: int | None = None) -> None:
        selected = [line.attribute.name for line in self.attributes.selected]
        StepDialog(self, self.session, step or next(iter(FILTERS)).spec(), place, selected).open()

    def refresh(self) -> None:
        prepared = self.session.prepared
        assert prepared is not None
        if prepared.work.source is not self._noted:
            self._noted = prepared.work.source
            self.notes.show_table(self._noted)
        self.held_back.setText(f"{counted(prepared.held_back, 'test row')} held back" if prepared.held_back else "")
        self.held_back.setToolTip(plain_tip("They stay out of every view until you ask for the final score."))
        if prepared.edited is self._checked:
            self._show_findings(self._findings)
            return

        def show(findings: list[Finding]) -> None:
            self._checked, self._findings = prepared.edited, findings
            self._show_findings(findings)

        self._checked = None
        self._show_findings(None)
        self.lane.start(lambda context: check_data(prepared.edited, context), show)

    def _show_findings(self, findings: list[Finding] | None) -> None:
        findings = findings and unmended(findings, self.session.steps)
        self.check.show_findings(findings)
        self.pages.setTabText(self.pages.indexOf(self.check), f"Check ({len(findings):,})" if findings else "Check")

    def _show_rows(self, condition: Condition) -> None:
        self.rows.show_condition(condition)
        self.pages.setCurrentWidget(self.rows)

    def _show_attribute(self, index: int) -> None:
        self.attributes.choose(index)
        self.pages.setCurrentWidget(self.details)
