"""The text report."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from workbench.engine.evaluation.result import Result
from workbench.gui.appearance import appearance
from workbench.gui.classify.page import ResultPage
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import card, column
from workbench.reports.text import text_report

# A long report goes in by pieces, between which the window answers.
_LETTERS_A_TURN = 40_000


class TextPage(ResultPage):
    title = "Text"

    def __init__(self) -> None:
        super().__init__()
        self._writing = Lane(self)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True, placeholderText="Writing the report…")
        self._report, self._written, self._next_piece = "", 0, QTimer(self)
        self._next_piece.timeout.connect(self._write_piece)
        self.text.setUndoRedoEnabled(False)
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
        self._next_piece.stop()
        self.text.clear()
        self._writing.start(lambda _: text_report(result), self._start_writing)

    def _start_writing(self, report: str) -> None:
        self._report, self._written = report, 0
        self._next_piece.start()
        self._write_piece()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _write_piece(self) -> None:
        end = QTextCursor(self.text.document())
        end.movePosition(QTextCursor.MoveOperation.End)
        end.insertText(self._report[self._written : self._written + _LETTERS_A_TURN])
        self._written += _LETTERS_A_TURN
        if self._written >= len(self._report):
            self._next_piece.stop()
