"""A table before and after a step, side by side."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.summary import Histogram, histogram, only_attributes
from workbench.engine.wording import counted
from workbench.gui.jobs import Lane
from workbench.gui.preprocess.difference import Difference, changed_cells, places
from workbench.gui.widgets.basics import ElidedLabel, column, combo_box, label, row
from workbench.gui.widgets.histogram import HistogramView, class_names
from workbench.gui.widgets.legend import Legend
from workbench.gui.widgets.rows import RowsView

_MOST_COLUMNS = 8
_MOST_ROWS = 200


class _Look(NamedTuple):
    """One side of the preview."""

    whole: Dataset
    # Some rows of the columns that matter, with the attribute whose histogram it is first.
    excerpt: Dataset
    bars: Histogram | None


class _Side(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.size_label, self.name = ElidedLabel(look="muted"), ElidedLabel()
        self.name.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.histogram, self.table = HistogramView(), RowsView(title)
        heading = row(label(title, "heading"), (self.size_label, 1))
        column(heading, (self.histogram, 1), self.name, (self.table, 1), on=self, spacing=4)

    def show_look(self, look: _Look) -> None:
        whole, attribute = look.whole, look.excerpt.attributes[0]
        words = f" · {counted(len(whole.words.attributes), 'word')}" if whole.words else ""
        self.size_label.setText(f"{counted(len(whole), 'row')} · {counted(len(whole.attributes), 'attribute')}{words}")
        self.name.setText(attribute.name)
        self.histogram.show_histogram(attribute, look.bars, class_names(whole))
        self.table.show_rows(look.excerpt)


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._difference: Difference | None = None
        self._counting = Lane(self)
        self.summary, self.legend = label(wrap=True), Legend()
        self.chooser = combo_box("Attribute to show", "The attribute whose histogram is shown.")
        self.before, self.after = _Side("Before"), _Side("After")
        sides = row((self.before, 1), (self.after, 1), spacing=18)
        column(row((self.summary, 1), self.chooser), self.legend, (sides, 1), on=self)
        self.chooser.activated.connect(self._count)

    def show_difference(self, change: Difference) -> None:
        self._difference, chosen = change, self.chooser.currentText()
        names = [*change.added, *change.changed] or [a.name for a in change.after.attributes]
        self.summary.setText(change.text())
        self.chooser.clear()
        self.chooser.addItems(names)
        self.chooser.setVisible(len(names) > 1)
        usual = 0 if change.added or change.changed else change.after.class_index or 0
        self.chooser.setCurrentIndex(names.index(chosen) if chosen in names else usual)
        self.legend.set_classes(class_names(change.after))
        self._count()

    def _count(self) -> None:
        change, name = self._difference, self.chooser.currentText()
        assert change is not None

        def show(looks: tuple[_Look, _Look]) -> None:
            self.before.show_look(looks[0])
            self.after.show_look(looks[1])

        self._counting.start(lambda context: _looks(change, name, context), show)


def _looks(change: Difference, name: str, context: Context) -> tuple[_Look, _Look]:
    before, after = change.before, change.after
    # A new attribute is set against the one that it seems to come from, or else against the class.
    earlier = [name, *(old for old in change.removed if name.startswith(old)), *change.removed, *change.changed]
    first = _indexes(before, earlier, fallback=before.class_index or 0)
    second = _indexes(after, [name, *change.added, *change.changed], fallback=0)
    old_rows, new_rows = np.ones(len(before), bool), np.ones(len(after), bool)
    if not change.same_rows:
        old_rows = ~np.isin(before.row_numbers, after.row_numbers)
    elif name in change.changed:
        old_rows = new_rows = changed_cells(before, first[0], after, second[0])
    return _look(before, first, old_rows, context), _look(after, second, new_rows, context)


def _indexes(data: Dataset, names: list[str], fallback: int) -> list[int]:
    """The named attributes that the table has, and then its first ones."""
    known = places(data)
    found = [known[name] for name in names if name in known] or [fallback]
    return list(dict.fromkeys([*found, *range(len(data.attributes))]))[:_MOST_COLUMNS]


def _look(data: Dataset, indexes: list[int], touched: np.ndarray, context: Context) -> _Look:
    """The rows that the step touches are listed first."""
    context.check()
    rows = np.concatenate([np.flatnonzero(touched)[:_MOST_ROWS], np.flatnonzero(~touched)[:_MOST_ROWS]])
    excerpt = only_attributes(data.take(rows[:_MOST_ROWS]), indexes)
    return _Look(data, excerpt, None if excerpt.attributes[0].kind is Kind.TEXT else histogram(data, indexes[0]))
