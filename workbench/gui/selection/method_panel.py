"""The way to judge attributes, and its options."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.catalogue import Parameter, Spec
from workbench.engine.filters import FILTERS
from workbench.engine.filters.select import MEASURES, MOST_FOLDS, SELECT, USUAL_FOLDS, WITH_A_LEARNER, Measure
from workbench.engine.learners import LEARNERS
from workbench.gui.classify.learner_panel import LearnerPanel
from workbench.gui.session import Session
from workbench.gui.widgets.basics import column, combo_box, label, plain_tip
from workbench.gui.widgets.group_chooser import GroupChooser
from workbench.gui.widgets.parameter_form import ParameterForm, form_layout, make_editor

_FOLDS = Parameter(
    "folds",
    "Folds",
    USUAL_FOLDS,
    "The attributes are judged again this many times, each without another part of the rows, to show what is chance.",
    low=1,
    high=MOST_FOLDS,
    lowest_means="none",
)


class MethodPanel(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.chooser, self.summary = combo_box("Method", letters=22), label(look="muted", wrap=True)
        for index, (name, measure) in enumerate(MEASURES.items()):
            self.chooser.addItem(measure.title, name)
            self.chooser.setItemData(index, plain_tip(measure.summary), Qt.ItemDataRole.ToolTipRole)
        self.forms = {name: ParameterForm(replace(SELECT, parameters=_own_options(name))) for name in MEASURES}
        self.learner, self.folds_box = LearnerPanel(), make_editor(_FOLDS).widget
        folds = form_layout()
        folds.addRow(label("Fol&ds", tip=_FOLDS.help, buddy=self.folds_box), self.folds_box)
        self.group_box = GroupChooser(session)
        folds.addRow(label("&Group by", buddy=self.group_box), self.group_box)
        heading = label("Me&thod", "heading", buddy=self.chooser)
        method = column(heading, self.chooser, self.summary, folds, *self.forms.values(), spacing=6)
        column(method, self.learner, on=self, spacing=14)
        self.chooser.currentIndexChanged.connect(self._show_options)
        self._show_options()

    @property
    def measure(self) -> Measure:
        return MEASURES[self.chooser.currentData()]

    @property
    def folds(self) -> int:
        return self.folds_box.value() if self.folds_box.value() > 1 else 0

    def step(self) -> Spec:
        by = self.chooser.currentData()
        learner = {"learner": str(self.learner.spec())} if by in WITH_A_LEARNER else {}
        return SELECT.spec(by=by, **dict(self.forms[by].spec().changes), **learner)

    def set_step(self, step: Spec) -> None:
        settings = FILTERS.settings(step)
        self.chooser.setCurrentIndex(self.chooser.findData(settings["by"]))
        for name, editor in self.forms[settings["by"]].editors.items():
            editor.set(settings[name])
        if settings["by"] in WITH_A_LEARNER:
            self.learner.set_spec(LEARNERS.parse(settings["learner"]))

    def suit_numeric_class(self) -> None:
        if not self.measure.takes_numeric_class:
            self.chooser.setCurrentIndex(self.chooser.findData("relieff"))
        if not (learner := LEARNERS[self.learner.spec().name]).regresses:
            self.learner.set_spec(Spec(learner.counterpart or "cart"))

    def _show_options(self) -> None:
        by = self.chooser.currentData()
        self.summary.setText(self.measure.summary)
        for name, form in self.forms.items():
            form.setVisible(name == by and bool(form.editors))
        self.learner.setVisible(by in WITH_A_LEARNER)
        # Without folds it would have no held-out rows.
        self.folds_box.setMinimum(2 if by == "permutation" else 1)
        self.folds_box.setSpecialValueText("" if by == "permutation" else _FOLDS.lowest_means)
        self.changed.emit()


def _own_options(by: str) -> tuple[Parameter, ...]:
    """Those that have no other place in the tab."""
    return tuple(
        replace(parameter, only_if=None)
        for parameter in SELECT.parameters
        if parameter.only_if and by in parameter.only_if[1] and parameter.name not in ("top", "learner")
    )
