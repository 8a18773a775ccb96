"""The text report."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from workbench.engine.evaluation.result import Result
from workbench.gui.appearance import appearance
from workbench.gui.classify.page import ResultPage
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import card, column
from workbench.reports.text import text_report


class TextPage(ResultPage):
    title = "Text"

    def __init__(self) -> None:
        super().__init__()
        self._writing = Lane(self)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True, placeholderText="Writing the report…")
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setAccessibleName("Text report")
        column(card(self.text), on=self)
        appearance().changed.connect(self._set_font)
        self._set_font()

    def _set_font(self) -> None:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(QApplication.font().pointSizeF())
        self.text.setFont(font)

    def show_result(self, result: Result) -> None:
        self.text.clear()
        self._writing.start(lambda _: text_report(result), self.text.setPlainText)
