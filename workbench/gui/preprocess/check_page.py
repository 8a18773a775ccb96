"""What the data check found, each with its remedy."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from workbench.engine.filters.checks import Finding
from workbench.engine.filters.steps import describe_step
from workbench.engine.wording import counted
from workbench.gui.session import Session
from workbench.gui.widgets.basics import STRETCH, button, card, column, label, literal, row, scrolled

_LOOKS_FOR = (
    "The check looks for duplicate rows, stray numbers, constant or mostly missing attributes, rare classes, "
    "and attributes that give the class away."
)


class CheckPage(QWidget):
    # A formula.
    rows_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.findings: list[Finding] = []
        self.remedy_buttons: list[QPushButton] = []
        self.title = label(look="title")
        self._entries: list[QWidget] = []
        self._list = column()
        about = label(_LOOKS_FOR, "muted", wrap=True)
        column(card(self.title, about, (scrolled(column(self._list, STRETCH)), 1), margin=14), on=self)
        session.changing.busy_changed.connect(self._allow_remedies)

    def show_findings(self, findings: list[Finding] | None) -> None:
        """None says that the check is running."""
        for entry in self._entries:
            entry.hide()
            entry.deleteLater()
        self.findings, self.remedy_buttons = findings or [], []
        self._entries = [self._entry(finding) for finding in self.findings]
        for entry in self._entries:
            self._list.addWidget(entry)
        found = f"{counted(len(self.findings), 'thing')} to look at" if findings else "Nothing to report"
        self.title.setText("Checking…" if findings is None else found)

    def _entry(self, finding: Finding) -> QWidget:
        entry = QFrame()
        entry.setProperty("look", "note-banner")
        line = row((label(finding.text, wrap=True), 1), on=entry, spacing=16)
        line.setContentsMargins(12, 10, 10, 10)
        if finding.condition:
            line.addWidget(
                button("Show", partial(self.rows_wanted.emit, finding.condition), look="link", tip="List the rows.")
            )
        tip = "\n".join(map(describe_step, finding.steps))
        take = partial(self._session.add_steps, finding.steps, before_folds=finding.is_mended_by_edits)
        self.remedy_buttons.append(button(literal(finding.remedy), take, tip=tip))
        line.addWidget(self.remedy_buttons[-1])
        return entry

    def _allow_remedies(self, busy: bool) -> None:
        for remedy in self.remedy_buttons:
            remedy.setEnabled(not busy)
