"""A form for the parameters of any catalogue entry."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from workbench.engine.catalogue import Entry, Parameter, Spec, Value, write_value
from workbench.gui.widgets.basics import NoWheel, combo_box, disclosure, label, plain_tip

_MOST_WHOLE = 2**31 - 1


class _WholeBox(NoWheel, QSpinBox):
    pass


class _NumberBox(NoWheel, QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "f", QLocale.FloatingPointPrecisionOption.FloatingPointShortest.value)


@dataclass(frozen=True)
class Editor:
    """A widget that edits one value, and the name of its Qt property that holds it."""

    widget: Any
    holder: str

    @property
    def value(self) -> Value:
        return self.widget.property(self.holder)

    def set(self, value: Value) -> None:
        self.widget.setProperty(self.holder, value)

    @property
    def changed(self) -> Any:
        return getattr(self.widget, "toggled" if self.holder == "checked" else f"{self.holder}Changed")


def make_editor(parameter: Parameter) -> Editor:
    if isinstance(parameter.default, bool):
        editor = Editor(QCheckBox(parameter.label), "checked")
    elif parameter.choices:
        editor = Editor(combo_box(parameter.label, letters=8), "currentText")
        editor.widget.addItems(parameter.choices)
    elif isinstance(parameter.default, str) and parameter.tried:
        editor = Editor(combo_box(parameter.label, letters=8), "currentText")
        editor.widget.setEditable(True)
        editor.widget.addItems(parameter.tried)
    elif isinstance(parameter.default, str):
        editor = Editor(QLineEdit(placeholderText=parameter.blank_means), "text")
    else:
        whole = isinstance(parameter.default, int)
        editor = Editor(_WholeBox() if whole else _NumberBox(decimals=8), "value")
        number = int if whole else float
        editor.widget.setRange(number(max(parameter.low, -_MOST_WHOLE)), number(min(parameter.high, _MOST_WHOLE)))
        editor.widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        editor.widget.setSingleStep(number(parameter.step))
        editor.widget.setSpecialValueText(parameter.lowest_means)
        editor.widget.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        editor.widget.setMinimumWidth(10 * editor.widget.fontMetrics().averageCharWidth())
    editor.set(parameter.default)
    editor.widget.setAccessibleName(parameter.label)
    editor.widget.setToolTip(plain_tip(parameter.help))
    return editor


def form_layout(on: QWidget | None = None) -> QFormLayout:
    form = QFormLayout(on)
    form.setContentsMargins(0, 0, 0, 0)
    form.setVerticalSpacing(6)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form


class ParameterForm(QWidget):
    changed = Signal()

    def __init__(self, entry: Entry, make: Callable[[Parameter], Editor] = make_editor, stacked: bool = False) -> None:
        """`stacked` puts each label above its editor, which gets the whole width."""
        super().__init__()
        self.entry = entry
        self.editors = {parameter.name: make(parameter) for parameter in entry.parameters}
        self._form = form_layout(self)
        if stacked:
            self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        self.more = disclosure()
        self._add_rows([parameter for parameter in entry.parameters if not parameter.advanced])
        self._form.addRow(self.more)
        self._add_rows([parameter for parameter in entry.parameters if parameter.advanced])
        self._form.setRowVisible(self.more, any(parameter.advanced for parameter in entry.parameters))
        self.more.toggled.connect(self._refresh)
        self.changed.connect(self._refresh)
        self._refresh()

    def spec(self) -> Spec:
        """The settings, less those that do not apply at the moment."""
        applying = [parameter.name for parameter in self.entry.parameters if self._applies(parameter)]
        return self.entry.spec(**{name: self.editors[name].value for name in applying})

    def set_spec(self, spec: Spec) -> None:
        for name, value in (self.entry.defaults | dict(spec.changes)).items():
            self.editors[name].set(value)
        if any(parameter.advanced and parameter.name in dict(spec.changes) for parameter in self.entry.parameters):
            self.more.setChecked(True)

    def _add_rows(self, parameters: list[Parameter]) -> None:
        for parameter in parameters:
            editor = self.editors[parameter.name]
            if isinstance(parameter.default, bool):
                self._form.addRow(editor.widget)
            else:
                self._form.addRow(label(parameter.label, tip=parameter.help, buddy=editor.widget), editor.widget)
            editor.changed.connect(self.changed)

    def _applies(self, parameter: Parameter) -> bool:
        return parameter.only_if is None or self.editors[parameter.only_if[0]].value in parameter.only_if[1]

    def _refresh(self) -> None:
        for parameter in self.entry.parameters:
            widget, tip = self.editors[parameter.name].widget, parameter.help
            self._form.setRowVisible(widget, self.more.isChecked() or not parameter.advanced)
            widget.setEnabled(self._applies(parameter))
            if parameter.only_if and not widget.isEnabled():
                other, values = parameter.only_if
                wanted = " or ".join({"true": "on", "false": "off"}.get(v, v) for v in map(write_value, values))
                tip += f"\nIt applies only when {self.editors[other].widget.accessibleName()} is {wanted}."
            widget.setToolTip(plain_tip(tip))
