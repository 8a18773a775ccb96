"""Looking at the table, and changing it step by step."""

from typing import cast

from PySide6.QtWidgets import QWidget

from workbench.engine.catalogue import Spec
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.filters import FILTERS
from workbench.engine.filters.checks import Checked, Finding, check_data, unmended
from workbench.engine.wording import counted
from workbench.gui.importing.strip import NotesStrip
from workbench.gui.preprocess.attribute_details import AttributeDetails
from workbench.gui.preprocess.attribute_lines import Line
from workbench.gui.preprocess.attribute_list import AttributeList
from workbench.gui.preprocess.check_page import CheckPage
from workbench.gui.preprocess.data_page import DataPage
from workbench.gui.preprocess.histogram_grid import HistogramsPage
from workbench.gui.preprocess.lazy_view import LazyView
from workbench.gui.preprocess.step_dialog import StepDialog
from workbench.gui.preprocess.step_list import StepList
from workbench.gui.session import Session
from workbench.gui.widgets.basics import SPACING, ElidedLabel, column, plain_tip, splitter
from workbench.gui.widgets.lazy_tabs import LazyTabs

_ATTRIBUTE, _HISTOGRAMS, _DATA, _CHECK = "Attribute", "All histograms", "Data", "Check"


class PreprocessTab(LazyView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._checked: Checked | None = None
        # None while the check is running.
        self._findings: list[Finding] | None = None
        self._noted: Dataset | None = None
        self.notes, self.held_back = NotesStrip(), ElidedLabel(look="caution")
        self.attributes, self.steps = AttributeList(session), StepList(session)
        self.details = AttributeDetails(session)
        makers = {
            _ATTRIBUTE: lambda: self.details,
            _HISTOGRAMS: self._make_histograms,
            _DATA: lambda: DataPage(session),
            _CHECK: self._make_check,
        }
        self.pages = LazyTabs[QWidget]("Views of the table", makers)
        self.pages.setCornerWidget(self.held_back)
        side = splitter((self.attributes, 5), (self.steps, 2), vertical=True)
        panes = splitter((side, 3), (self.pages, 5))
        column(self.notes, (panes, 1), on=self).setContentsMargins(0, SPACING, 0, 0)

        self.attributes.chosen.connect(self.details.show_attribute)
        self.details.rows_wanted.connect(self._show_rows)
        self.details.step_wanted.connect(self.ask_for_step)
        self.steps.add_wanted.connect(self.ask_for_step)
        self.steps.edit_wanted.connect(lambda place: self.ask_for_step(session.steps[place], place))
        session.data_changed.connect(self.invalidate)

    @property
    def histograms(self) -> HistogramsPage:
        return cast(HistogramsPage, self.pages.page(_HISTOGRAMS))

    @property
    def rows(self) -> DataPage:
        return cast(DataPage, self.pages.page(_DATA))

    @property
    def check(self) -> CheckPage:
        return cast(CheckPage, self.pages.page(_CHECK))

    def _make_histograms(self) -> HistogramsPage:
        page = HistogramsPage()
        page.show_lines(*self.attributes.listing)
        self.attributes.listed.connect(page.show_lines)
        page.grid.bar_chosen.connect(self._show_rows)
        page.grid.attribute_chosen.connect(self._show_attribute)
        return page

    def _make_check(self) -> CheckPage:
        page = CheckPage(self.session)
        page.show_findings(self._findings)
        page.rows_wanted.connect(self._show_found_rows)
        return page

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
        table, earlier = prepared.edited, self._checked
        if earlier and earlier.data is table:
            self.lane.stop()
            self._show_check(earlier)
        else:
            self._show_findings(None)
            self.lane.start(lambda context: Checked(table, check_data(table, context, earlier)), self._show_check)

    def _show_check(self, checked: Checked) -> None:
        self._checked = checked
        self._show_findings(unmended(checked.findings, self.session.steps))

    def _show_findings(self, findings: list[Finding] | None) -> None:
        self._findings = findings
        self.pages.setTabText(self.pages.titles.index(_CHECK), f"{_CHECK} ({len(findings)})" if findings else _CHECK)
        if _CHECK in self.pages.built:
            self.check.show_findings(findings)

    def _show_rows(self, condition: Condition) -> None:
        self.rows.show_condition(condition)
        self.pages.go_to(_DATA)

    def _show_found_rows(self, formula: str) -> None:
        self.rows.show_unprepared(formula)
        self.pages.go_to(_DATA)

    def _show_attribute(self, line: Line) -> None:
        self.attributes.choose(line)
        self.pages.go_to(_ATTRIBUTE)
