"""Rows of a table, however many, with any columns of our own in front."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QHeaderView

from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.ordering import sort_keys, sorted_places
from workbench.engine.data.pixels import PixelGrid
from workbench.gui.appearance import theme
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import plain_tip
from workbench.gui.widgets.tables import LEFT, RIGHT, ROOT, Index, Role, TableView
from workbench.style import class_colour

_MOST_COLUMNS_FITTED = 40
_PICTURE_LINES, _PICTURE_MARGIN = 2.3, 2


@dataclass(frozen=True, eq=False)
class Extra:
    """A column in front of the attributes, with a number for each listed row."""

    title: str
    values: np.ndarray
    text: Callable[[Any], str]
    # The values are class codes: they get their colour, and are aligned as words.
    are_classes: bool = False
    is_text: bool = False


class RowsModel(QAbstractTableModel):
    table: Dataset | None = None
    pixels: PixelGrid | None = None
    extras: Sequence[Extra] = ()
    # Positions in the table, and for each line on screen its place among them.
    rows = order = np.zeros(0, int)

    def set_rows(self, table: Dataset, rows: np.ndarray, extras: Sequence[Extra], order: np.ndarray) -> None:
        self.beginResetModel()
        self.pixels = PixelGrid.of(table)
        self.table, self.rows, self.extras, self.order = table, rows, extras, order
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() or self.table is None else len(self.extras) + len(self.table.attributes)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        assert self.table is not None
        place, attribute = self.order[index.row()], index.column() - len(self.extras)
        extra = self.extras[index.column()] if attribute < 0 else None
        if role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role == Role.DecorationRole:
            code = -1
            if extra and extra.are_classes:
                code = extra.values[place]
            elif attribute == self.table.class_index and self.table.target.is_nominal:
                code = self.table.labels[self.rows[place]]
            return QColor(class_colour(int(code))) if code >= 0 else None
        if role not in (Role.DisplayRole, Role.EditRole, Role.ToolTipRole, Role.ForegroundRole):
            return None
        text = extra.text(extra.values[place]) if extra else self.table.cell_text(self.rows[place], attribute)
        if role == Role.ForegroundRole:
            return QColor(theme().muted) if text is None else None
        if role == Role.ToolTipRole:
            return plain_tip("missing" if text is None else text)
        return text if text is not None else "?" if role == Role.DisplayRole else ""

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if self.table is None:
            return None
        if orientation == Qt.Orientation.Vertical:
            number = str(self.table.row_numbers[self.rows[self.order[section]]]) if role == Role.DisplayRole else None
            return RIGHT if role == Role.TextAlignmentRole else number
        attribute = section - len(self.extras)
        title = self.extras[section].title if attribute < 0 else self.table.attributes[attribute].name
        answers: dict[int, Any] = {
            Role.DisplayRole: title,
            Role.ToolTipRole: plain_tip(title),
            Role.TextAlignmentRole: self._alignment(section),
        }
        return answers.get(role)

    def picture(self, line: int) -> QImage:
        assert self.pixels is not None
        greys = self.pixels.picture(self.rows[self.order[line]])
        height, width = greys.shape
        return QImage(greys.data, width, height, width, QImage.Format.Format_Grayscale8).copy()

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        assert self.table is not None
        if column < len(self.extras):
            return LEFT if self.extras[column].are_classes or self.extras[column].is_text else RIGHT
        return RIGHT if self.table.attributes[column - len(self.extras)].is_ordered else LEFT


class _RowHeadings(QHeaderView):
    """The row's number, and after it the row as a picture if it is one."""

    def __init__(self, rows: RowsModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._rows = rows
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def _picture_room(self) -> int:
        return self.defaultSectionSize() if self._rows.pixels else 0

    def sectionSizeFromContents(self, section: int) -> QSize:
        return super().sectionSizeFromContents(section) + QSize(self._picture_room(), 0)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        room, margin = self._picture_room(), _PICTURE_MARGIN
        super().paintSection(painter, rect.adjusted(0, 0, -room, 0), section)
        if room:
            picture, frame = self._rows.picture(section), QRect(rect.right() + 1 - room, rect.top(), room, room)
            side = room - 2 * margin
            place = QRect(frame.topLeft(), picture.size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio))
            place.moveCenter(frame.center())
            painter.setClipping(False)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, picture.height() > side)
            painter.drawImage(place, picture)


class RowsView(TableView):
    """Each line is headed by its row's number in the file. Sorting runs in the background."""

    # The place of the chosen line among the rows that were given.
    place_chosen = Signal(int)

    def __init__(self, name: str, model: RowsModel | None = None) -> None:
        super().__init__(name)
        self.rows = model or RowsModel(self)
        self._sorting = Lane(self)
        self.setVerticalHeader(_RowHeadings(self.rows))
        self.setModel(self.rows)
        self.rows.modelReset.connect(self.fit_to_font)
        self.fit_to_font()
        self.setProperty("look", "rows")
        self.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.verticalHeader().show()
        header = self.horizontalHeader()
        header.sectionPressed.disconnect()
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.selectionModel().currentRowChanged.connect(self._announce)

    def show_rows(self, table: Dataset, rows: np.ndarray | None = None, extras: Sequence[Extra] = ()) -> None:
        """List the rows at these positions of the table, or all of them."""
        rows = np.arange(len(table)) if rows is None else rows
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._sorting.stop()
        self.rows.set_rows(table, rows, extras, np.arange(len(rows)))
        self.fit_columns()

    def fit_to_font(self) -> None:
        super().fit_to_font()
        if isinstance(model := self.model(), RowsModel) and model.pixels:
            self.verticalHeader().setDefaultSectionSize(round(_PICTURE_LINES * self.fontMetrics().height()))

    def fit_columns(self) -> None:
        """Measure a few lines directly, which is far quicker than asking the delegate."""
        metrics, model = self.fontMetrics(), self.rows
        for column in range(min(model.columnCount(), _MOST_COLUMNS_FITTED)):
            texts = [model.data(model.index(line, column)) for line in range(min(model.rowCount(), 12))]
            swatch = metrics.height() if texts and model.data(model.index(0, column), Role.DecorationRole) else 0
            title = metrics.horizontalAdvance(model.headerData(column, Qt.Orientation.Horizontal))
            widest = max([title, *(metrics.horizontalAdvance(text[:100]) + swatch for text in texts)])
            # A text is what there is to read, and such tables have few other columns.
            attribute = column - len(model.extras)
            is_text = model.table and attribute >= 0 and model.table.attributes[attribute].kind is Kind.TEXT
            self.setColumnWidth(column, min(widest + 26, (30 if is_text else 16) * metrics.height()))

    def _sort(self, column: int, direction: Qt.SortOrder) -> None:
        table, rows, extras = self.rows.table, self.rows.rows, self.rows.extras
        if table is None:
            return

        def order(_: object) -> np.ndarray:
            if column < 0:
                return np.arange(len(rows))
            keys = extras[column].values if column < len(extras) else sort_keys(table, column - len(extras))[rows]
            return sorted_places(keys, descending=direction == Qt.SortOrder.DescendingOrder)

        self._sorting.start(order, lambda places: self.rows.set_rows(table, rows, extras, places))

    def _announce(self, current: Index) -> None:
        if current.isValid():
            self.place_chosen.emit(int(self.rows.order[current.row()]))
