"""The way to test, and the seed."""

from dataclasses import fields
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.catalogue import Parameter
from workbench.engine.evaluation import methods
from workbench.engine.evaluation.experiment import MOST_SEED
from workbench.engine.evaluation.folds import Order
from workbench.engine.evaluation.methods import CrossValidation, Method, SuppliedTest, TrainingSet
from workbench.gui.classify.supplied_file import SuppliedFile
from workbench.gui.session import Session
from workbench.gui.widgets.basics import column, combo_box, disclosure, label, plain_tip
from workbench.gui.widgets.group_chooser import GroupChooser
from workbench.gui.widgets.parameter_form import form_layout, make_editor

_METHODS: dict[type[Method], tuple[str, str]] = {
    CrossValidation: ("Cross-validation", "Tests every row once, with a model built from the other folds."),
    methods.Split: ("Percentage split", "Trains on one part of the rows and tests on the rest."),
    methods.ThreeWaySplit: (
        "Train, validation, test",
        "Scores runs on the validation rows, and hides the test rows until you ask for the final score.",
    ),
    SuppliedTest: ("Test file", "Trains on the whole table and tests on another file with the same columns."),
    methods.LeaveOneOut: ("Leave-one-out", "Tests each row with a model built from all the others."),
    methods.Bootstrap: ("Bootstrap", "Trains on rows drawn with replacement, and tests on those never drawn."),
    TrainingSet: ("Training set", "Tests on the very rows that built the model, which flatters it."),
}
# Each is named for the field that it sets, and is shown for the methods that have it.
_NUMBERS = (
    Parameter("fold_count", "Folds", 10, "How many parts the rows are dealt into.", low=2, high=methods.MOST_FOLDS),
    Parameter("percent", "Training %", 70.0, "The share of the rows that trains.", low=1, high=99, step=5),
    Parameter("training", "Training %", 70.0, "The share of the rows that trains.", low=1, high=98, step=5),
    Parameter("validation", "Validation %", 15.0, "The share that scores runs. The rest is hidden.", 1, 98, step=5),
    Parameter("samples", "Samples", 100, "How many times rows are drawn.", low=1, high=methods.MOST_FOLDS, step=10),
    Parameter("repeats", "Repeats", 1, "How often to shuffle and run again.", 1, methods.MOST_REPEATS, advanced=True),
)
_SEED = Parameter("seed", "Seed", 1, "The same seed shuffles the rows the same way.", low=0, high=MOST_SEED)
_ORDERS = {Order.STRATIFIED: "Stratified", Order.SHUFFLED: "Shuffled", Order.KEPT: "Kept in order"}
_ORDER_TIP = "Stratified parts have the same mix of classes. Keep the order where later rows come later in time."


class MethodPanel(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.chooser, self.file = combo_box("Test", letters=22), SuppliedFile(session)
        for index, (title, tip) in enumerate(_METHODS.values()):
            self.chooser.addItem(title)
            self.chooser.setItemData(index, plain_tip(tip), Qt.ItemDataRole.ToolTipRole)
        self.editors = {parameter.name: make_editor(parameter) for parameter in (*_NUMBERS, _SEED)}
        self.order, self.group = combo_box("Rows", _ORDER_TIP, 8), GroupChooser(session)
        self.order.addItems(list(_ORDERS.values()))
        self.more = disclosure()

        self._form = form_layout()
        *usual, repeats, seed = (editor.widget for editor in self.editors.values())
        for widget in (*usual, repeats, self.order, self.group, seed):
            self._form.addRow(label(widget.accessibleName(), buddy=widget), widget)
        self._form.insertRow(len(usual), self.more)
        column(label("&Test", "heading", buddy=self.chooser), self.chooser, self.file, self._form, on=self, spacing=6)

        for editor in self.editors.values():
            editor.widget.setKeyboardTracking(False)
            editor.changed.connect(self.changed)
        self.order.currentIndexChanged.connect(self.changed)
        self.group.changed.connect(self.changed)
        self.chooser.currentIndexChanged.connect(self._start_method)
        self.more.toggled.connect(self._show_settings)
        self._start_method()

    @property
    def kind(self) -> type[Method]:
        return list(_METHODS)[self.chooser.currentIndex()]

    def method(self) -> Method:
        """Raises an InputError for settings that do not go together."""
        if self.kind is SuppliedTest:
            return self.file.method()
        settings: dict[str, Any] = {name: editor.value for name, editor in self.editors.items()}
        settings |= {"order": list(_ORDERS)[self.order.currentIndex()], "group": self.group.group}
        return self.kind(**{name: settings[name] for name in self._settings() & settings.keys()})

    def seed(self) -> int:
        return int(self.editors["seed"].value)

    def finish_typing(self) -> None:
        for editor in self.editors.values():
            editor.widget.interpretText()

    def set_method(self, method: Method, seed: int) -> None:
        # Half-set methods must not be announced: they would hide other rows.
        with QSignalBlocker(self):
            self.chooser.setCurrentIndex(list(_METHODS).index(type(method)))
            for name in self._settings() & self.editors.keys():
                self.editors[name].set(getattr(method, name))
            self.editors["seed"].set(seed)
            self.order.setCurrentIndex(list(_ORDERS).index(method.row_order))
            self.group.set_group(method.group)
            if isinstance(method, SuppliedTest):
                self.file.set_method(method)
            if method.title != method.name or getattr(method, "repeats", 1) > 1 or seed != _SEED.default:
                self.more.setChecked(True)
        self.changed.emit()

    def _settings(self) -> set[str]:
        return set() if self.kind in (SuppliedTest, TrainingSet) else {field.name for field in fields(self.kind)}

    def _start_method(self) -> None:
        """Each method starts with its usual order, unless the order of the rows was said to matter."""
        if self.order.currentText() != _ORDERS[Order.KEPT]:
            with QSignalBlocker(self):
                self.order.setCurrentIndex(list(_ORDERS).index(getattr(self.kind, "order", Order.STRATIFIED)))
        self.chooser.setToolTip(plain_tip(_METHODS[self.kind][1]))
        self.file.set_in_use(self.kind is SuppliedTest)
        self._show_settings()
        self.changed.emit()

    def _show_settings(self) -> None:
        settings, more = self._settings(), self.more.isChecked()
        for number in _NUMBERS:
            is_shown = number.name in settings and (more or not number.advanced)
            self._form.setRowVisible(self.editors[number.name].widget, is_shown)
        self._form.setRowVisible(self.order, more and "order" in settings)
        self._form.setRowVisible(self.group, more and "group" in settings)
        self._form.setRowVisible(self.editors["seed"].widget, more)
