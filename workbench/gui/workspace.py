"""The tabs, with the table's name and its class beside them."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.engine.errors import InputError
from workbench.engine.wording import counted
from workbench.gui.classify.tab import ClassifyTab
from workbench.gui.preprocess.tab import PreprocessTab
from workbench.gui.session import Session
from workbench.gui.widgets.basics import ElidedLabel, add_action, combo_box, label, row


class ClassChooser(QWidget):
    refused = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.summary = ElidedLabel(look="muted")
        self.box = combo_box("Class", "The attribute that learners predict.")
        self.box.setPlaceholderText("Choose…")
        row(self.summary, label("  &Class", buddy=self.box), self.box, on=self).setContentsMargins(0, 0, 0, 3)
        self.box.activated.connect(self._choose)
        session.data_changed.connect(self._show_data)
        self._show_data()

    def _show_data(self) -> None:
        if (data := self._session.data) is not None:
            self.summary.setText(f"{counted(len(data), 'row')} · {counted(len(data.attributes), 'attribute')}")
            self.box.clear()
            self.box.addItems([attribute.name for attribute in data.attributes])
            self.box.setCurrentIndex(-1 if data.class_index is None else data.class_index)

    def _choose(self) -> None:
        try:
            self._session.choose_class(self.box.currentText())
        except InputError as error:
            self._show_data()
            self.refused.emit(str(error))


class Workspace(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.preprocess, self.classify = PreprocessTab(session), ClassifyTab(session)
        self.addTab(self.preprocess, "Preprocess")
        self.addTab(self.classify, "Classify")
        for index in range(self.count()):
            add_action(self, self.tabText(index), partial(self.setCurrentIndex, index), f"Ctrl+{index + 1}")
        self.class_chooser = ClassChooser(session)
        self.setCornerWidget(self.class_chooser)
        self.setAccessibleName("Tabs")
