"""A table with a column for each class, for the Bayesian models."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor

from workbench.engine.data.ordering import sorted_places
from workbench.engine.learners.bayes.evidence import WordTable
from workbench.engine.wording import score_text
from workbench.gui.appearance import theme
from workbench.gui.widgets.basics import plain_tip
from workbench.gui.widgets.tables import LEFT, RIGHT, ROOT, Index, Role, TableView
from workbench.style import blend

_LINES_MEASURED = 30
_MOST_COLUMNS_FITTED = 60


@dataclass(frozen=True, eq=False)
class Grid:
    classes: Sequence[str]
    # The titles of the columns that name a line, and for a line those names.
    titles: Sequence[str]
    names: Callable[[int], Sequence[str]]
    # By line and class.
    numbers: np.ndarray
    # Writes a cell, given its line and class. Without it the numbers are probabilities.
    write: Callable[[int, int], str] | None = None
    # The number that gets the deepest shade, or 0 for no shading.
    deepest: float = 1.0

    def text(self, line: int, column: int) -> str:
        label = column - len(self.titles)
        if label < 0:
            return self.names(line)[column]
        return self.write(line, label) if self.write else score_text(self.numbers[line, label])


def prior_grid(classes: Sequence[str], prior: np.ndarray) -> Grid:
    return Grid(classes, [""], lambda _: ["Probability"], prior[None])


def words_grid(classes: Sequence[str], words: WordTable) -> Grid:
    """The most telling words come first."""
    order = np.argsort(-words.tellingness().max(axis=1), kind="stable")
    numbers = 1000 * words.probabilities[order]

    def write(line: int, label: int) -> str:
        return score_text(numbers[line, label], 2)

    return Grid(classes, ["Word"], lambda line: [words.words[order[line]]], numbers, write, float(numbers.max()))


WORDS_NOTE = "How often each word comes in 1,000 words of each class. The most telling words are first."
PRIOR_NOTE = "How likely each class is before any attribute is looked at."


class _GridModel(QAbstractTableModel):
    grid = Grid((), (), lambda _: (), np.zeros((0, 0)))
    order = np.zeros(0, int)

    def set_grid(self, grid: Grid, order: np.ndarray) -> None:
        self.beginResetModel()
        self.grid, self.order = grid, order
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Values and ranges have an order of their own, which the first columns go by."""
        grid, label = self.grid, column - len(self.grid.titles)
        keys = grid.numbers[:, label] if 0 <= label < len(grid.classes) else np.arange(len(grid.numbers))
        self.set_grid(grid, sorted_places(keys, descending=column >= 0 and order == Qt.SortOrder.DescendingOrder))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.titles) + len(self.grid.classes)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        grid, line, label = self.grid, int(self.order[index.row()]), index.column() - len(self.grid.titles)
        if role == Role.DisplayRole:
            return grid.text(line, index.column())
        if role == Role.ToolTipRole:
            return plain_tip(grid.text(line, index.column()))
        if role == Role.TextAlignmentRole:
            return LEFT if label < 0 else RIGHT
        if role == Role.BackgroundRole and label >= 0 and grid.deepest:
            return QColor(blend(theme().surface, theme().accent, 0.4 * grid.numbers[line, label] / grid.deepest))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical or section >= self.columnCount():
            return None
        label = section - len(self.grid.titles)
        title = self.grid.titles[section] if label < 0 else self.grid.classes[label]
        answers: dict[int, object] = {
            Role.DisplayRole: title,
            Role.ToolTipRole: plain_tip(title),
            Role.TextAlignmentRole: LEFT if label < 0 else RIGHT,
        }
        return answers.get(role)


class ClassTable(TableView):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._cells = _GridModel(self)
        self.setModel(self._cells)
        self.horizontalHeader().setSortIndicatorClearable(True)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setSortingEnabled(True)

    def show_grid(self, grid: Grid) -> None:
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._cells.set_grid(grid, np.arange(len(grid.numbers)))
        self.scrollToTop()
        self._fit_columns()

    def fit_to_font(self) -> None:
        super().fit_to_font()
        if self.model():
            self._fit_columns()

    def _fit_columns(self) -> None:
        grid, metrics = self._cells.grid, self.fontMetrics()
        for column, title in enumerate([*grid.titles, *grid.classes][:_MOST_COLUMNS_FITTED]):
            texts = [title, *(grid.text(line, column) for line in range(min(len(grid.numbers), _LINES_MEASURED)))]
            widest = max(metrics.horizontalAdvance(text[:60]) for text in texts)
            self.setColumnWidth(column, min(widest + 22, 11 * metrics.height()))
