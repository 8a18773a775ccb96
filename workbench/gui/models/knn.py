"""The neighbours that voted on a chosen test row."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QWidget

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.evaluation.result import Result
from workbench.engine.learners.neighbours.model import Neighbours, NeighboursModel
from workbench.engine.wording import counted, number_text, percent_text, score_text
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import ElidedLabel, card, column, label, splitter
from workbench.gui.widgets.rows import Extra, RowsView

_NOBODY = Neighbours(np.zeros(0, int), np.zeros(0), np.zeros(0))


@dataclass(frozen=True, eq=False)
class _Fold:
    number: int
    pipeline: Pipeline
    # Its training rows as they were before the steps, like the tested rows: a text says more than its word counts.
    rows: Dataset


def _open_fold(result: Result, number: int, context: Context) -> _Fold:
    numbers, order = result.training_data(number, context).row_numbers, np.argsort(result.data.row_numbers)
    rows = result.data.take(order[np.searchsorted(result.data.row_numbers, numbers, sorter=order)])
    return _Fold(number, result.fold_pipeline(number, context), rows)


def _outcomes(title: str, values: np.ndarray, classes: tuple[str, ...]) -> Extra:
    return Extra(title, values, classes.__getitem__, are_classes=True) if classes else Extra(title, values, number_text)


class View(QWidget):
    _result: Result
    _fold: _Fold | None = None

    def __init__(self) -> None:
        super().__init__()
        self.tested, self.neighbours, self._working = RowsView("Tested rows"), RowsView("Neighbours"), Lane(self)
        self.heading, self.note = ElidedLabel(look="heading"), label(look="muted", wrap=True)
        above = card(label("Choose a tested row to see its neighbours", "heading"), (self.tested, 1))
        column(splitter((above, 1), (card(self.heading, self.note, (self.neighbours, 1)), 1), vertical=True), on=self)
        self.tested.place_chosen.connect(self._choose)

    def show_result(self, result: Result) -> None:
        said, self._result, self._fold = result.predictions, result, None
        extras = [
            _outcomes("Actual", said.actual, result.classes),
            _outcomes("Predicted", said.predicted, result.classes),
        ]
        self.tested.show_rows(result.test_data, said.rows, extras)
        self.neighbours.show_rows(result.data, _NOBODY.positions)
        self.tested.selectRow(0)

    def _choose(self, place: int) -> None:
        result, known = self._result, self._fold
        row, number = result.tested_row(place)

        def find(context: Context) -> tuple[_Fold, Neighbours, np.ndarray]:
            fold = known if known and known.number == number else _open_fold(result, number, context)
            model = fold.pipeline.model
            found = (
                model.neighbours(fold.pipeline.prepare(row), context) if isinstance(model, NeighboursModel) else _NOBODY
            )
            return fold, found, fold.rows.take(found.positions).labels

        self.heading.setText(f"Finding the neighbours of row {row.row_numbers[0]:,}…")
        self._working.start(find, lambda made: self._show(place, *made))

    def _show(self, place: int, fold: _Fold, found: Neighbours, labels: np.ndarray) -> None:
        result, self._fold = self._result, fold
        said, model = result.predictions, result.model
        assert isinstance(model, NeighboursModel)
        write = (lambda code: f"“{result.classes[code]}”") if result.classes else number_text
        self.heading.setText(
            f"Row {said.row_numbers[place]:,} is {write(said.actual[place])}. "
            f"From {counted(len(labels), 'neighbour')}, it was predicted as {write(said.predicted[place])}."
        )
        note = f"They come from the training rows of {result.fold_name(fold.number)}."
        if len(labels) > model.k:
            note += f" There are more than {model.k:,} because the furthest are equally near."
        if fold.pipeline.transforms:
            note += " Distances are taken after the steps; the rows are shown before them."
        self.note.setText(note)
        extras = [
            _outcomes("Says", labels, fold.rows.target.values),
            Extra("Distance", found.distances, score_text),
            Extra("Share of vote", found.shares, percent_text),
        ]
        self.neighbours.show_rows(fold.rows, found.positions, extras)
