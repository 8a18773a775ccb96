"""Choosing the attribute whose rows stay together when a table is divided."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox

from workbench.gui.session import Session
from workbench.gui.widgets.basics import plain_tip

_TIP = "Rows with the same value, such as one patient's, are never on both sides of a test. It is not learned from."


class GroupChooser(QComboBox):
    """Follows the session's table, as it is after the steps that are applied once."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(minimumContentsLength=8, maxVisibleItems=24)
        self._session = session
        self._names: list[str] | None = None
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName("Group by")
        self.setToolTip(plain_tip(_TIP))
        self.currentIndexChanged.connect(self.changed)
        session.source_changed.connect(self._drop_absent_group)
        session.data_changed.connect(self._keep_group)
        self.set_group("")

    @property
    def group(self) -> str:
        """The attribute's name, or nothing."""
        return self.currentText() if self.currentIndex() > 0 else ""

    def set_group(self, group: str) -> None:
        before, names = self.group, self._offered()
        if group and group not in names:
            names.append(group)
        with QSignalBlocker(self):
            if names != self._names:
                self._names = names
                self.clear()
                self.addItems(["Nothing", *names])
            self.setCurrentIndex(names.index(group) + 1 if group else 0)
        if group != before:
            self.changed.emit()

    def _offered(self) -> list[str]:
        if (prepared := self._session.prepared) is None:
            return []
        data = prepared.edited
        return [attribute.name for index, attribute in enumerate(data.attributes) if index != data.class_index]

    def _keep_group(self) -> None:
        """A group that a step removes stays chosen: a refusal is better than a score that quietly flatters."""
        self.set_group(self.group)

    def _drop_absent_group(self) -> None:
        self.set_group(self.group if self.group in self._offered() else "")
