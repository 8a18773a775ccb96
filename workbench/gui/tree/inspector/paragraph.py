"""Wrapped text for a narrow panel."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

_LONG_RUN = re.compile(r"\S{28}(?=\S)")
_MAY_BREAK = "\N{ZERO WIDTH SPACE}"


class Paragraph(QLabel):
    """It can be selected, and a very long word in a name is broken instead of widening the panel."""

    def __init__(self, look: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("look", look)
        self.setMinimumWidth(1)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def setText(self, text: str) -> None:
        super().setText(_LONG_RUN.sub(rf"\g<0>{_MAY_BREAK}", text))
