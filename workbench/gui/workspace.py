"""The tabs, with the table's name and its class beside them."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from workbench.engine.wording import counted
from workbench.gui.classify.tab import ClassifyTab
from workbench.gui.compare.tab import CompareTab
from workbench.gui.preprocess.tab import PreprocessTab
from workbench.gui.selection.tab import SelectTab
from workbench.gui.session import Session
from workbench.gui.visualize.tab import VisualizeTab
from workbench.gui.widgets.basics import ElidedLabel, add_action, combo_box, label, row
from workbench.gui.widgets.lazy_tabs import LazyTabs

TABS: dict[str, Callable[[Session], QWidget]] = {
    "Preprocess": PreprocessTab,
    "Classify": ClassifyTab,
    "Compare": CompareTab,
    "Select attributes": SelectTab,
    "Visualize": VisualizeTab,
}


class ClassChooser(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.summary = ElidedLabel(look="muted")
        self.box = combo_box("Class", "The attribute that learners predict.")
        self.box.setPlaceholderText("Choose…")
        row(self.summary, label("  &Class", buddy=self.box), self.box, on=self).setContentsMargins(0, 0, 0, 3)
        self.box.activated.connect(self._choose)
        # A choice that is refused or cancelled must not stay in the box.
        session.changing.busy_changed.connect(self._show_class)
        session.data_changed.connect(self._show_data)
        self._show_data()

    def _show_data(self) -> None:
        if prepared := self._session.prepared:
            data, rows = prepared.data, counted(len(prepared.edited), "row")
            # Balancing and the like change only what a learner trains on.
            rows += f", {len(data):,} for training" if len(data) != len(prepared.edited) else ""
            held = f" ({self._session.held_back:,} more held back)" if self._session.held_back else ""
            words = f" · {counted(len(data.words.attributes), 'word')}" if data.words else ""
            self.summary.setText(f"{rows}{held} · {counted(len(data.attributes), 'attribute')}{words}")
            self.box.clear()
            self.box.addItems([attribute.name for attribute in data.attributes])
            self._show_class()

    def _show_class(self, changing: bool = False) -> None:
        if not changing and (data := self._session.data) is not None:
            self.box.setCurrentIndex(-1 if data.class_index is None else data.class_index)

    def _choose(self) -> None:
        data = self._session.data
        if data is not None and self.box.currentIndex() != data.class_index:
            self._session.choose_class(self.box.currentText())


class Workspace(LazyTabs[QWidget]):
    def __init__(self, session: Session) -> None:
        super().__init__("Tabs", {title: partial(make, session) for title, make in TABS.items()})
        for index, title in enumerate(TABS):
            add_action(self, title, partial(self.go_to, title), f"Ctrl+{index + 1}")
        session.run_wanted_in_sight.connect(self._show_classify)
        self.class_chooser = ClassChooser(session)
        self.setCornerWidget(self.class_chooser)

    @property
    def preprocess(self) -> PreprocessTab:
        return cast(PreprocessTab, self.page("Preprocess"))

    @property
    def classify(self) -> ClassifyTab:
        return cast(ClassifyTab, self.page("Classify"))

    def _show_classify(self) -> None:
        self.open("Classify")
