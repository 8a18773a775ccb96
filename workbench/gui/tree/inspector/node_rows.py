"""The rows that reach a node."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.rules import Condition
from workbench.engine.wording import counted, number_text, percent_text
from workbench.gui.jobs import Lane
from workbench.gui.tree.inspector.merged import box_rows
from workbench.gui.tree.shown import Shown
from workbench.gui.widgets.basics import ElidedLabel, card, column, combo_box, row, tool_button
from workbench.gui.widgets.rows import Extra, RowsView


class _Listed(NamedTuple):
    table: Dataset
    rows: np.ndarray
    extras: list[Extra]


def _list_rows(shown: Shown, table: Dataset, nodes: list[int], condition: Condition | None) -> _Listed:
    rows, shares = box_rows(shown.tree, table, nodes)
    kept = table.labelled[rows]
    if condition:
        kept &= condition.holds(table.input_values(condition.index)[rows])
    rows, shares, target = rows[kept], shares[kept], table.target
    text = target.values.__getitem__ if target.is_nominal else number_text
    extras = [Extra("Actual", table.labels[rows], text, are_classes=target.is_nominal)]
    if (shares < 1).any():
        extras.append(Extra("Part here", shares, lambda share: percent_text(share, 0)))
    return _Listed(table, rows, extras)


class NodeRows(QWidget):
    """Lists training rows or, in a tested tree, test rows, with their values as the tree saw them."""

    # A table and a position in it.
    training_row_chosen = Signal(object, int)
    # A place among the run's predictions.
    place_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._asked: tuple[Shown, list[int], Condition | None] | None = None
        self.lane, self.title, self.view = Lane(self), ElidedLabel(look="muted"), RowsView("Rows at this node")
        self.kind = combo_box("Which rows", letters=10)
        self.kind.addItems(["Training rows", "Test rows"])
        self.kind.activated.connect(self._list)
        self.view.place_chosen.connect(self._announce)
        self.close_button = tool_button("close", "Close the rows", self.hide)
        column(card(row((self.title, 1), self.kind, self.close_button), (self.view, 1), margin=6), on=self)
        self.hide()

    def show_node(self, shown: Shown, nodes: list[int], condition: Condition | None = None) -> None:
        self._asked = shown, nodes, condition
        self.kind.setVisible(shown.tested is not None)
        if shown.tested is None or condition:
            self.kind.setCurrentIndex(0)
        self._list()

    def _list(self) -> None:
        assert self._asked is not None
        (shown, nodes, condition), of_test = self._asked, self.kind.currentIndex() == 1

        def find(context: Context) -> _Listed:
            table = shown.tested if of_test and shown.tested is not None else shown.training(context)
            return _list_rows(shown, table, nodes, condition)

        def show(listed: _Listed) -> None:
            rows = counted(len(listed.rows), "test row" if of_test else "training row")
            where = f" where {condition.text()}" if condition else ""
            self.title.setText(f"{rows} at this node{where}." + " Pick one to see its path." * bool(len(listed.rows)))
            self.view.show_rows(*listed)
            self.view.setEnabled(True)

        self.view.setEnabled(False)
        self.lane.start(find, show)

    def _announce(self, line: int) -> None:
        assert self._asked is not None
        shown, table, position = self._asked[0], self.view.rows.table, int(self.view.rows.rows[line])
        if shown.fold is not None and table is shown.tested:
            self.place_chosen.emit(shown.result.predictions.places_of(shown.fold).start + position)
        else:
            self.training_row_chosen.emit(table, position)
