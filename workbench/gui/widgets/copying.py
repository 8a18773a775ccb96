"""Copying a table view's cells for a spreadsheet."""

import csv
import io
from itertools import chain
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QTableView

from workbench.engine.data.spreadsheet_text import inert
from workbench.gui.widgets.basics import show_message

_MOST_CELLS = 500_000
_SECONDS_A_TURN = 0.03


def _merged(spans: list[tuple[int, int]], size: int) -> list[range]:
    """The places that any span covers, in order, or all places if there are no spans."""
    merged: list[range] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, last + 1))
        else:
            merged.append(range(first, last + 1))
    return merged or [range(size)]


def copy_cells(view: QTableView) -> None:
    """Copy the selected cells, or all if none are, with their headings."""
    model, selected = view.model(), view.selectionModel().selection()
    spans = [selected.at(i) for i in range(selected.count())]
    rows = _merged([(span.top(), span.bottom()) for span in spans], model.rowCount())
    columns = list(chain(*_merged([(span.left(), span.right()) for span in spans], model.columnCount())))
    if (cells := sum(map(len, rows)) * len(columns)) > _MOST_CELLS:
        advice = "Select fewer, or save the table as a file."
        show_message(
            view, "Not copied", f"That is {cells:,} cells, and at most {_MOST_CELLS:,} can be copied. {advice}"
        )
    else:
        _Copying(view, rows, [column for column in columns if not view.isColumnHidden(column)]).take_turn()


class _Copying(QObject):
    """A model may be read only on the window's thread, so a large copy takes turns with the events."""

    def __init__(self, view: QTableView, rows: list[range], columns: list[int]) -> None:
        super().__init__(view)
        self._model, self._rows, self._columns = view.model(), chain(*rows), columns
        self._with_row_headings = not view.verticalHeader().isHidden()
        self._text = io.StringIO()
        self._write("", [self._model.headerData(column, Qt.Orientation.Horizontal) for column in columns])
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.take_turn)
        for changing in (self._model.modelAboutToBeReset, self._model.layoutAboutToBeChanged):
            changing.connect(self._timer.stop)

    def take_turn(self) -> None:
        model, started = self._model, perf_counter()
        for row in self._rows:
            self._write(
                model.headerData(row, Qt.Orientation.Vertical), [model.index(row, c).data() for c in self._columns]
            )
            if perf_counter() - started > _SECONDS_A_TURN:
                self._timer.start()
                return
        QApplication.clipboard().setText(self._text.getvalue())
        self.deleteLater()

    def _write(self, heading: object, cells: list[object]) -> None:
        texts = ("" if cell is None else inert(str(cell)) for cell in [heading] * self._with_row_headings + cells)
        csv.writer(self._text, delimiter="\t", lineterminator="\n").writerow(texts)
