"""The way to test, and the seed."""

from dataclasses import astuple

from PySide6.QtWidgets import QRadioButton, QWidget

from workbench.engine.catalogue import Parameter
from workbench.engine.evaluation.experiment import MOST_SEED
from workbench.engine.evaluation.methods import CrossValidation, Method, Split, TrainingSet
from workbench.gui.widgets.basics import column, label, plain_tip
from workbench.gui.widgets.parameter_form import Editor, form_layout, make_editor

# Each method's name, its explanation, and its one setting with the unit.
_METHODS: dict[type[Method], tuple[str, str, Parameter | None, str]] = {
    CrossValidation: (
        "Cross-validation",
        "Tests every row once, with a model built from the other folds.",
        Parameter("folds", "Folds", 10, "How many parts the rows are dealt into.", low=2, high=100_000),
        " folds",
    ),
    Split: (
        "Percentage split",
        "Shuffles the rows, trains on the first part and tests on the rest.",
        Parameter("percent", "Percentage", 70.0, "The share of the rows that trains.", low=1, high=99, step=5),
        "%",
    ),
    TrainingSet: ("Training set", "Tests on the very rows that built the model, which flatters it.", None, ""),
}
_SEED = Parameter("seed", "Seed", 1, "The same seed shuffles the rows the same way.", low=0, high=MOST_SEED)


class MethodPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.choices: dict[type[Method], QRadioButton] = {}
        self.editors: dict[type[Method], Editor] = {}
        form = form_layout()
        for kind, (title, tip, parameter, unit) in _METHODS.items():
            choice = self.choices[kind] = QRadioButton(title)
            choice.setToolTip(plain_tip(tip))
            if parameter is None:
                form.addRow(choice)
                continue
            editor = self.editors[kind] = make_editor(parameter)
            editor.widget.setSuffix(unit)
            editor.changed.connect(choice.click)
            choice.setMinimumHeight(editor.widget.sizeHint().height())
            form.addRow(choice, editor.widget)
        self.seed_editor = make_editor(_SEED)
        form.addRow(label(_SEED.label, tip=_SEED.help, buddy=self.seed_editor.widget), self.seed_editor.widget)
        column(label("Test", "heading"), form, on=self, spacing=6)
        self.choices[CrossValidation].setChecked(True)

    def method(self) -> Method:
        kind = next(kind for kind, choice in self.choices.items() if choice.isChecked())
        return kind(*([self.editors[kind].value] if kind in self.editors else []))

    def seed(self) -> int:
        return int(self.seed_editor.value)

    def set_method(self, method: Method, seed: int) -> None:
        self.choices[type(method)].setChecked(True)
        if type(method) in self.editors:
            self.editors[type(method)].set(astuple(method)[0])
        self.seed_editor.set(seed)
