"""The learner and its options."""

from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate, QToolTip, QWidget

from workbench.engine.catalogue import Spec
from workbench.engine.errors import Remedy
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.gui.session import Session
from workbench.gui.widgets.basics import column, combo_box, label, plain_tip, row
from workbench.gui.widgets.parameter_form import ParameterForm


def _listed_title(title: str, aliases: tuple[str, ...]) -> str:
    """With the name that Weka users look for, where the title does not already say it."""
    is_news = aliases and aliases[0][0].isupper() and _letters(aliases[0]) not in _letters(title)
    return f"{title} · {aliases[0]}" if is_news else title


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


_LISTED = {learner.title: _listed_title(learner.title, learner.aliases) for learner in LEARNERS}
_NAMES = [(_LISTED[learner.title], learner.name, learner.short_title, *learner.aliases) for learner in LEARNERS]


def _found(text: str) -> int | None:
    """A whole name wins over a part of one. Of weka.classifiers.lazy.IBk, only the end counts."""
    wanted = _letters(text.rpartition(".")[2] if text.startswith("weka.") else text)
    names = [(index, _letters(name)) for index, own in enumerate(_NAMES) for name in own if wanted in _letters(name)]
    return min(names, key=lambda found: found[1] != wanted)[0] if wanted and names else None


class _WithWekasNames(QStyledItemDelegate):
    def displayText(self, value: Any, locale: Any) -> str:
        return _LISTED[value]


class LearnerPanel(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chooser = combo_box("Learner", letters=22)
        self.chooser.setItemDelegate(_WithWekasNames(self))
        for index, learner in enumerate(LEARNERS):
            self.chooser.addItem(learner.title, learner.name)
            self.chooser.setItemData(index, plain_tip(learner.summary), Qt.ItemDataRole.ToolTipRole)
        self.finder = QLineEdit(placeholderText="Search learners")
        self.finder.setAccessibleName("Search learners")
        self.finder.setToolTip(plain_tip("Type a name and press Enter. Weka's names, such as SMO and IBk, work too."))
        matches = QCompleter(list(_LISTED.values()), self, filterMode=Qt.MatchFlag.MatchContains)
        matches.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.finder.setCompleter(matches)
        self._matches = matches
        matches.activated.connect(self._find)
        self.finder.textEdited.connect(self._widen_matches)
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

    def follow(self, session: Session) -> None:
        """Take the learner that suits the sample that is open, now and whenever another is opened."""
        self._session = session
        session.learner_suggested.connect(self._take_suggestion)
        self._take_suggestion()

    def apply(self, remedy: Remedy) -> None:
        """Its step goes to the session that is followed."""
        if remedy.learner:
            self.set_spec(LEARNERS.parse(remedy.learner))
        if remedy.step:
            self._session.add_step(FILTERS.parse(remedy.step))

    def _take_suggestion(self) -> None:
        self.set_spec(LEARNERS.parse(self._session.suggested_learner or LEARNERS.entries[0].name))

    def _widen_matches(self) -> None:
        popup = self._matches.popup()
        assert popup is not None
        popup.setProperty("look", "popup")
        popup.setMinimumWidth(self.width())

    def _find(self, text: str) -> None:
        if (index := _found(text)) is not None:
            self.chooser.setCurrentIndex(index)
            # The completer writes its choice into the box after this.
            QTimer.singleShot(0, self.finder, self.finder.clear)
        elif text:
            below = self.finder.mapToGlobal(self.finder.rect().bottomLeft())
            QToolTip.showText(below, plain_tip(f"No learner is called “{text}”. The list below has them all."), self)

    def _show_form(self) -> None:
        learner = LEARNERS[self.chooser.currentData()]
        if learner.name not in self._forms:
            form = self._forms[learner.name] = ParameterForm(learner)
            self._layout.addWidget(form)
            form.changed.connect(self.changed)
        for name, form in self._forms.items():
            form.setVisible(name == learner.name)
        self.chooser.setToolTip(plain_tip(learner.summary))
        self.changed.emit()
