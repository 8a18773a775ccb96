"""Tables that sort and copy."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.gui.widgets.basics import add_action, plain_tip
from workbench.gui.widgets.copying import copy_cells

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEAST_WIDE_LETTERS = 12


@dataclass(frozen=True)
class Field:
    """A column of a list of records."""

    title: str
    # What the column sorts by.
    value: Callable[[Any], Any]
    # How a number is written. A column without this holds words.
    number_text: Callable[[Any], str] | None = None
    tip: str = ""
    swatch: Callable[[Any], str | None] | None = None

    def text(self, record: Any) -> str:
        return (self.number_text or str)(self.value(record))

    def sort_key(self, record: Any) -> Any:
        value = self.value(record)
        return value.casefold() if isinstance(value, str) else -math.inf if value != value else value


class RecordModel(QAbstractTableModel):
    def __init__(self, fields: Sequence[Field], parent: QObject) -> None:
        super().__init__(parent)
        self.fields = fields
        self.records: list[Any] = []
        self._given: Sequence[Any] = ()
        self._footer: Sequence[Any] = ()
        self._sorting = (-1, Qt.SortOrder.AscendingOrder)

    def set_records(self, records: Sequence[Any], footer: Sequence[Any] = ()) -> None:
        """Footer records, such as an average, stay last however the rest are sorted."""
        self.beginResetModel()
        self._given, self._footer = records, footer
        self.records = self._sorted()
        self.endResetModel()

    def _sorted(self) -> list[Any]:
        column, order = self._sorting
        records = list(self._given)
        if column >= 0:
            records.sort(key=self.fields[column].sort_key, reverse=order == Qt.SortOrder.DescendingOrder)
        return [*records, *self._footer]

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.layoutAboutToBeChanged.emit()
        before, self._sorting = self.records, (column, order)
        self.records = self._sorted()
        places = {id(record): place for place, record in enumerate(self.records)}
        for index in self.persistentIndexList():
            self.changePersistentIndex(index, self.index(places[id(before[index.row()])], index.column()))
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.records)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.fields)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        field, record = self.fields[index.column()], self.records[index.row()]
        if role in (Role.DisplayRole, Role.EditRole):
            return field.text(record)
        if role == Role.TextAlignmentRole:
            return RIGHT if field.number_text else LEFT
        if role == Role.ToolTipRole:
            return plain_tip(field.tip if field.number_text else field.text(record))
        if role == Role.DecorationRole and field.swatch and (colour := field.swatch(record)):
            return QColor(colour)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        field = self.fields[section]
        answers: dict[int, Any] = {
            Role.DisplayRole: field.title,
            Role.ToolTipRole: plain_tip(field.tip),
            Role.TextAlignmentRole: RIGHT if field.number_text else LEFT,
        }
        return answers.get(role)


class _Header(QHeaderView):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setSectionsClickable(True)
        self.setResizeContentsPrecision(50)

    def sectionSizeFromContents(self, section: int) -> QSize:
        """The sort arrow stands above the title, so it needs no width of its own."""
        title = str(self.model().headerData(section, Qt.Orientation.Horizontal) or "")
        return QSize(self.fontMetrics().horizontalAdvance(title) + 16, round(1.55 * self.fontMetrics().height()))


class TableView(QTableView):
    """A calm table whose selection copies, with its headings, as cells for a spreadsheet."""

    _most_rows = 0

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.verticalHeader().hide()
        self.setHorizontalHeader(_Header())
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        add_action(self, "Copy", self.copy)
        self.horizontalScrollBar().rangeChanged.connect(self._refit_height)
        self.fit_to_font()

    def fit_to_font(self) -> None:
        line = self.fontMetrics().height()
        self.verticalHeader().setDefaultSectionSize(round(1.55 * line))
        self.setIconSize(QSize(round(0.65 * line), round(0.65 * line)))

    def sizeHintForColumn(self, column: int) -> int:
        return super().sizeHintForColumn(column) + 8

    def minimumSizeHint(self) -> QSize:
        """The heading, and a row and a half, which shows that there may be more."""
        height = self.horizontalHeader().sizeHint().height() + 1.5 * self.verticalHeader().defaultSectionSize()
        return QSize(super().minimumSizeHint().width(), round(height))

    def fit_height(self, most_rows: int) -> None:
        """Be just as high as the rows need, up to a limit."""
        rows, heading = min(self.model().rowCount(), most_rows), self.horizontalHeader().sizeHint().height()
        self._most_rows = most_rows
        bar = self.horizontalScrollBar()
        below = bar.sizeHint().height() if bar.maximum() else 0
        self.setFixedHeight(heading + rows * self.verticalHeader().defaultSectionSize() + below + 2)

    def _refit_height(self) -> None:
        if self._most_rows:
            self.fit_height(self._most_rows)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.fit_to_font()
            self._refit_height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        copy_cells(self)


class RecordTable(TableView):
    """A sortable list of records, one a row. The `wide` column takes the spare width."""

    record_chosen = Signal(object)
    _wide: int | None = None

    def __init__(
        self, name: str, fields: Sequence[Field], wide: int | None = 0, model: RecordModel | None = None
    ) -> None:
        super().__init__(name)
        self.records = model or RecordModel(fields, self)
        self.setModel(self.records)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        if wide is not None:
            header.setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self.selectionModel().currentRowChanged.connect(self._announce)
        self._wide = wide

    def show_table(self, fields: Sequence[Field], records: Sequence[Any]) -> None:
        """Other columns as well as other rows."""
        self.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        self.records.fields = fields
        self.records.set_records(records)

    def updateGeometries(self) -> None:
        """Qt would squeeze the wide column to nothing before it lets the table scroll sideways."""
        header, wide, modes = self.horizontalHeader(), self._wide, QHeaderView.ResizeMode
        if (
            wide is not None
            and wide < header.count()
            and header.sectionResizeMode(wide) in (modes.Stretch, modes.Fixed)
        ):
            spare = self.viewport().width() - header.length() + header.sectionSize(wide)
            least = _LEAST_WIDE_LETTERS * self.fontMetrics().averageCharWidth()
            if spare < least:
                least = min(least, self.sizeHintForColumn(wide))
            least = max(least, header.sectionSizeHint(wide))
            if header.sectionResizeMode(wide) != (mode := modes.Fixed if spare < least else modes.Stretch):
                header.setSectionResizeMode(wide, mode)
            if spare < least:
                header.resizeSection(wide, least)
        super().updateGeometries()

    @property
    def current(self) -> Any:
        index = self.currentIndex()
        return self.records.records[index.row()] if index.isValid() else None

    def choose(self, record: Any) -> None:
        if record in self.records.records:
            self.setCurrentIndex(self.records.index(self.records.records.index(record), 0))

    def _announce(self) -> None:
        if self.current is not None:
            self.record_chosen.emit(self.current)
