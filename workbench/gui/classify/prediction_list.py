"""Tested rows with what was predicted for them, the worst first."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.writing.files import FORMATS, save
from workbench.engine.evaluation.result import Result
from workbench.engine.wording import number_text, percent_text
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import add_action
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background
from workbench.gui.widgets.rows import Extra, RowsView

# An actual class and a predicted one.
Cell = tuple[int, int]


class PredictionList(RowsView):
    # A place in `result.predictions`.
    prediction_chosen = Signal(object)
    listed = Signal(int)

    def __init__(self) -> None:
        super().__init__("Predictions")
        self._listing = Lane(self)
        self._places = np.zeros(0, int)
        self._classes: tuple[str, ...] = ()
        self._wanted: int | None = None
        self.place_chosen.connect(lambda place: self.prediction_chosen.emit(int(self._places[place])))
        add_action(self, "Save these rows…", self.save)

    def list_rows(self, result: Result, cell: Cell | None = None, errors_only: bool = False) -> None:
        def find(_: Context) -> tuple[np.ndarray, np.ndarray, list[Extra]]:
            said = result.predictions
            places = said.worst_first()
            if cell:
                places = places[((said.actual == cell[0]) & (said.predicted == cell[1]))[places]]
            elif errors_only:
                places = places[(said.actual != said.predicted)[places]]
            return places, said.rows[places], _extras(result, places)

        def show(found: tuple[np.ndarray, np.ndarray, list[Extra]]) -> None:
            self._places, self._classes = found[0], result.classes
            self.show_rows(result.test_data, *found[1:])
            self.setEnabled(True)
            self.mark(self._wanted)
            self.listed.emit(len(self._places))

        # The rows still on screen may be another result's.
        self.setEnabled(False)
        self._wanted = None
        self._listing.start(find, show)

    def mark(self, place: int | None) -> None:
        """Select a prediction that was chosen elsewhere, if it is listed."""
        self._wanted = place
        lines = np.flatnonzero((self._places == place)[self.rows.order]) if place is not None else np.zeros(0)
        with QSignalBlocker(self):
            if len(lines):
                self.selectRow(int(lines[0]))
            else:
                self.selectionModel().clear()

    def save(self) -> None:
        model, classes = self.rows, self._classes
        table, rows, extras, order = model.table, model.rows, list(model.extras), model.order
        kinds = {ending.lstrip("."): title for ending, title in FORMATS.items()}
        if table is not None and (path := ask_save(self, "Save predictions", "predictions", kinds)):
            save_in_background(
                self,
                lambda context: save(_as_table(table, rows, extras, order, classes), path, context=context),
                announce=path,
            )


def _extras(result: Result, places: np.ndarray) -> list[Extra]:
    said, extras = result.predictions, []
    actual, predicted = said.actual[places], said.predicted[places]
    if result.classes:
        extras += [
            Extra("Actual", actual, result.classes.__getitem__, are_classes=True),
            Extra("Predicted", predicted, result.classes.__getitem__, are_classes=True),
            Extra("Probability", said.probabilities[places, predicted], percent_text),
        ]
    else:
        columns = {"Actual": actual, "Predicted": predicted, "Residual": actual - predicted}
        extras += [Extra(title, values, partial(number_text, digits=5)) for title, values in columns.items()]
    return [*extras, Extra("Fold", said.folds[places] + 1, str)] if len(result.folds) > 1 else extras


def _as_table(
    table: Dataset, rows: np.ndarray, extras: list[Extra], order: np.ndarray, classes: tuple[str, ...]
) -> Dataset:
    """What the list shows, in its order."""
    listed, taken = table.take(rows[order]), {attribute.name for attribute in table.attributes}
    attributes, columns = [], []
    for extra in (Extra("Row", table.row_numbers[rows], str), *extras):
        name = extra.title
        while name in taken:
            name += "_"
        attributes.append(
            Attribute(name, Kind.NOMINAL, classes) if extra.are_classes else Attribute(name, Kind.NUMERIC)
        )
        columns.append(extra.values[order].astype(table.labels.dtype if extra.are_classes else float))
    columns += [listed.columns[index] for index in range(len(table.attributes))]
    return replace(listed, attributes=(*attributes, *table.attributes), columns=columns, class_index=None, words=None)
