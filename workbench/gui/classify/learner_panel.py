"""The learner and its options."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from workbench.engine.catalogue import Spec
from workbench.engine.learners import LEARNERS
from workbench.gui.widgets.basics import column, combo_box, label, plain_tip, row
from workbench.gui.widgets.parameter_form import ParameterForm


class LearnerPanel(QWidget):
    changed = Signal()
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chooser = combo_box("Learner", letters=22)
        for index, learner in enumerate(LEARNERS):
            self.chooser.addItem(learner.title, learner.name)
            self.chooser.setItemData(index, plain_tip(learner.summary), Qt.ItemDataRole.ToolTipRole)
        # Learners are also found by their other names, such as Weka's.
        self._names = [f"{e.title} ({', '.join(e.aliases)})" if e.aliases else e.title for e in LEARNERS]
        self.finder = QLineEdit(placeholderText="Find, as SMO or IBk")
        self.finder.setAccessibleName("Find a learner")
        matches = QCompleter(self._names, self, filterMode=Qt.MatchFlag.MatchContains)
        matches.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.finder.setCompleter(matches)
        matches.activated.connect(self._find)
        self.finder.returnPressed.connect(lambda: self._find(self.finder.text()))
        # Each learner keeps its settings while another is chosen.
        self._forms: dict[str, ParameterForm] = {}
        self._layout = column(
            row(label("&Learner", "heading", buddy=self.chooser), self.finder, spacing=24),
            self.chooser,
            on=self,
            spacing=6,
        )
        self.chooser.currentIndexChanged.connect(self._show_form)
        self._show_form()

    @property
    def form(self) -> ParameterForm:
        return self._forms[self.chooser.currentData()]

    def spec(self) -> Spec:
        return self.form.spec()

    def set_spec(self, spec: Spec) -> None:
        self.chooser.setCurrentIndex(self.chooser.findData(spec.name))
        self.form.set_spec(spec)

    def _find(self, text: str) -> None:
        found = [index for index, name in enumerate(self._names) if text and text.casefold() in name.casefold()]
        if found:
            self.chooser.setCurrentIndex(found[0])
            # The completer writes its choice into the box after this.
            QTimer.singleShot(0, self.finder, self.finder.clear)

    def _show_form(self) -> None:
        learner = LEARNERS[self.chooser.currentData()]
        if learner.name not in self._forms:
            form = self._forms[learner.name] = ParameterForm(learner)
            self._layout.addWidget(form)
            form.changed.connect(self.changed)
            form.more.toggled.connect(self.resized)
        for name, form in self._forms.items():
            form.setVisible(name == learner.name)
        self.chooser.setToolTip(plain_tip(learner.summary))
        self.changed.emit()
        self.resized.emit()
