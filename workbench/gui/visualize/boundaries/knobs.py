"""A learner and its settings, with a slider for each number."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from workbench.engine.catalogue import Parameter, Spec, Value
from workbench.engine.learners import LEARNERS
from workbench.gui.widgets.basics import STRETCH, column, combo_box, label, plain_tip, row
from workbench.gui.widgets.parameter_form import form_layout, make_editor


class Notches(QWidget):
    """A slider over a parameter's usual values."""

    changed = Signal()

    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self._parameter, self.values = parameter, sorted({*parameter.tried, parameter.default})
        if parameter.lowest_means == "none":
            # No limit lies beyond the highest limit.
            self.values.append(self.values.pop(0))
        self.slider, self._shown = QSlider(Qt.Orientation.Horizontal), label(look="heading")
        self.slider.setRange(0, len(self.values) - 1)
        self.slider.setPageStep(1)
        self.slider.setValue(self.values.index(parameter.default))
        self.slider.setAccessibleName(parameter.label)
        self.setToolTip(plain_tip(parameter.help))
        column(row(label(parameter.label), STRETCH, self._shown), self.slider, on=self, spacing=0)
        self.slider.valueChanged.connect(self.changed)
        self.changed.connect(self._show_value)
        self._show_value()

    @property
    def widget(self) -> QWidget:
        return self

    @property
    def value(self) -> Value:
        return self.values[self.slider.value()]

    def _show_value(self) -> None:
        is_special = self._parameter.lowest_means and self.value == self._parameter.low
        self._shown.setText(self._parameter.lowest_means if is_special else f"{self.value:g}")


class Knobs(QWidget):
    changed = Signal()

    def __init__(self, name: str, learner: str) -> None:
        super().__init__()
        self._is_number = False
        self.chooser, self._form = combo_box(name, letters=18), form_layout()
        for entry in LEARNERS:
            self.chooser.addItem(entry.title, entry.name)
        self.chooser.setCurrentIndex(self.chooser.findData(learner))
        self._form.setVerticalSpacing(3)
        column(self.chooser, self._form, on=self, spacing=4)
        self.chooser.currentIndexChanged.connect(self._fill)
        self.changed.connect(self._hide_what_does_not_apply)
        self._fill()

    def spec(self) -> Spec:
        entry = LEARNERS[self.chooser.currentData()]
        return entry.spec(**{name: knob.value for name, knob in self.knobs.items() if self._applies(name)})

    def suit_class(self, is_number: bool) -> None:
        self._is_number = is_number
        self._hide_what_does_not_apply()

    def _fill(self) -> None:
        while self._form.rowCount():
            self._form.removeRow(0)
        self.knobs = {}
        for parameter in LEARNERS[self.chooser.currentData()].parameters:
            is_slid = bool(parameter.tried) and not isinstance(parameter.default, str)
            if is_slid or (parameter.choices and not parameter.advanced):
                knob = self.knobs[parameter.name] = Notches(parameter) if is_slid else make_editor(parameter)
                if is_slid:
                    self._form.addRow(knob.widget)
                else:
                    self._form.addRow(label(parameter.label, tip=parameter.help), knob.widget)
                knob.changed.connect(self.changed)
        self.changed.emit()

    def _applies(self, name: str) -> bool:
        parameter = LEARNERS[self.chooser.currentData()].parameter(name)
        if parameter.for_numbers and not self._is_number:
            return False
        needs = parameter.only_if
        return needs is None or needs[0] not in self.knobs or self.knobs[needs[0]].value in needs[1]

    def _hide_what_does_not_apply(self) -> None:
        for name, knob in self.knobs.items():
            self._form.setRowVisible(knob.widget, self._applies(name))
