"""The notes that reading left."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from workbench.engine.wording import counted

_MOST_NOTES = 200
_MOST_LINES = 6


class NotesView(QPlainTextEdit):
    """As high as its notes, up to a few lines."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName("Notes on reading")
        self.setStyleSheet("QPlainTextEdit { background: transparent; }")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def show_notes(self, notes: Sequence[str]) -> None:
        rest = [f"And {counted(len(notes) - _MOST_NOTES, 'more note')}."] if len(notes) > _MOST_NOTES else []
        self.setPlainText("\n".join(f"•  {note}" for note in (*notes[:_MOST_NOTES], *rest)))

    def sizeHint(self) -> QSize:
        # A plain document measures its height in lines.
        lines = min(round(self.document().size().height()), _MOST_LINES)
        return QSize(
            0, lines * (self.fontMetrics().lineSpacing() + 1) + 2 * round(self.document().documentMargin()) + 4
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
