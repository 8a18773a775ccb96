"""What a learner makes of two attributes, over the whole plane."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.predictions import most_probable
from workbench.engine.filters import FILTERS
from workbench.engine.filters.steps import fit_steps
from workbench.engine.learners import LEARNERS, svm
from workbench.engine.learners.learner import Model
from workbench.engine.learners.library.examples import usable_rows

MOST_ROWS = 3000
FINE_CELLS, DRAFT_CELLS = 150, 50
_MOST_CLASSES_WITH_MARGINS = 3
_LEAST_ROWS_TO_CROP, _TAIL = 100, 0.02
Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Plane:
    """A table of two inputs and the class, with no missing value, and the part of the plane that is shown."""

    table: Dataset
    ranges: tuple[Range, Range]
    # How many rows it stands for: more than it has, if it is a sample.
    source_rows: int

    @property
    def rows_outside(self) -> int:
        """Those that the model learns from, but that lie beyond the shown part."""
        beyond = [
            (self.table.numbers(i) < low) | (self.table.numbers(i) > high) for i, (low, high) in enumerate(self.ranges)
        ]
        return int(np.count_nonzero(beyond[0] | beyond[1]))

    def with_point(self, x: float, y: float, label: int) -> "Plane":
        table = self.table
        cells = (*(_cells(a, np.array([v])) for a, v in zip(table.attributes, (x, y), strict=False)), np.array([label]))
        columns = tuple(np.append(table.columns[i], new).astype(table.columns[i].dtype) for i, new in enumerate(cells))
        numbers = np.append(table.row_numbers, table.row_numbers.max(initial=0) + 1)
        grown = replace(table, columns=columns, weights=np.append(table.weights, 1), row_numbers=numbers)
        return replace(self, table=grown, source_rows=self.source_rows + 1)

    def without_point_near(self, x: float, y: float, within: float = 0.03) -> "Plane":
        """`within` is a share of the shown ranges."""
        offsets = [(self.table.numbers(i) - v) / np.ptp(self.ranges[i]) for i, v in enumerate((x, y))]
        distances = np.hypot(*offsets)
        if not (distances <= within).any():
            return self
        rest = self.table.without(distances.argmin(keepdims=True))
        return replace(self, table=rest, source_rows=self.source_rows - 1)


@dataclass(frozen=True, eq=False)
class Boundary:
    model: Model
    # The centres of the grid's cells, and for each cell, a line for each y: the class and its probability, or a number.
    xs: np.ndarray
    ys: np.ndarray
    predicted: np.ndarray
    confidence: np.ndarray
    # The share of the plane's own rows that the model gets right. NaN for a number.
    training_accuracy: float
    # For an SVM: its support vectors' positions, and each machine's decisions where its two classes meet, else NaN.
    support_rows: np.ndarray
    margins: tuple[np.ndarray, ...]


def plane_of(data: Dataset, x: int, y: int, context: Context) -> Plane:
    """`x` and `y` are places among the `input_attributes`."""
    inputs, values = [data.input_attributes[i] for i in (x, y)], [data.input_values(i) for i in (x, y)]
    rows = np.flatnonzero(data.labelled & ~np.isnan(values[0]) & ~np.isnan(values[1]))
    columns = [*(_cells(a, v[rows]) for a, v in zip(inputs, values, strict=True)), data.labels[rows]]
    table = Dataset(data.name, (*inputs, data.target), tuple(columns), data.weights[rows], data.row_numbers[rows], 2)
    if len(table) > MOST_ROWS:
        table = fit_steps(table, [FILTERS["sample"].spec(rows=MOST_ROWS)], context)[0]
    return Plane(table, (_range(table, 0), _range(table, 1)), len(rows))


def empty_plane(classes: tuple[str, ...] = ("A", "B", "C")) -> Plane:
    attributes = (Attribute("x", Kind.NUMERIC), Attribute("y", Kind.NUMERIC), Attribute("class", Kind.NOMINAL, classes))
    table = Dataset.of("the drawing", attributes, (np.zeros(0), np.zeros(0), np.zeros(0, np.int32)))
    return Plane(replace(table, class_index=2), ((0, 10), (0, 10)), 0)


def _cells(attribute: Attribute, places: np.ndarray) -> np.ndarray:
    """A nominal value owns the stretch of its axis around its code."""
    return np.clip(places.round(), 0, len(attribute.values) - 1).astype(np.int32) if attribute.is_nominal else places


def _range(table: Dataset, index: int) -> Range:
    if table.attributes[index].is_nominal:
        return -0.5, len(table.attributes[index].values) - 0.5
    low, high = (table.columns[index].min(), table.columns[index].max()) if len(table) else (0.0, 1.0)
    if len(table) >= _LEAST_ROWS_TO_CROP:
        # A few far values would squeeze all the others into a corner.
        near_low, near_high = np.quantile(table.columns[index], (_TAIL, 1 - _TAIL))
        if 0 < near_high - near_low < (high - low) / 3:
            low, high = near_low, near_high
    room = 0.06 * (high - low) or max(0.5, 0.06 * abs(high))
    return float(low - room), float(high + room)


def boundary(plane: Plane, spec: Spec, context: Context, cells: int = FINE_CELLS) -> Boundary:
    """The grid has so many cells each way."""
    table, learner = plane.table, LEARNERS[spec.name]
    learner.check(table)
    model = learner.fit(table, LEARNERS.settings(spec), context)
    xs, ys = (low + (high - low) * (np.arange(cells) + 0.5) / cells for low, high in plane.ranges)
    places = [_cells(a, axis.ravel()) for a, axis in zip(table.attributes, np.meshgrid(xs, ys), strict=False)]
    unknown = np.full(len(places[0]), -1 if table.target.is_nominal else np.nan, table.labels.dtype)
    grid = replace(Dataset.of(table.name, table.attributes, (*places, unknown)), class_index=2)
    answers, shape = model.predict(grid, context), (len(ys), len(xs))
    predicted, accuracy = answers[:, 0], np.nan
    if table.target.is_nominal:
        predicted = most_probable(answers)
        accuracy = np.average(most_probable(model.predict(table, context)) == table.labels, weights=table.weights)
    support, margins = np.zeros(0, np.int64), []
    if learner is svm.LEARNER and hasattr(model, "support_rows"):
        support, margins = usable_rows(table)[model.support_rows], _margins(model, grid, answers, context)
    confidence = answers.max(axis=1).reshape(shape)
    return Boundary(
        model,
        xs,
        ys,
        predicted.reshape(shape),
        confidence,
        float(accuracy),
        support,
        tuple(m.reshape(shape) for m in margins),
    )


def _margins(model: Model, grid: Dataset, answers: np.ndarray, context: Context) -> list[np.ndarray]:
    assert isinstance(model, svm.SupportVectorModel)
    classes, machines, matrix = np.array(model.outcome.classes), model.machines, model.encoding.matrix(grid)
    if not 2 <= len(classes) <= _MOST_CLASSES_WITH_MARGINS:
        return []
    decisions = np.concatenate([machines.decisions(matrix[rows]) for rows in machines.batches(len(grid), context)])
    winners, pairs = most_probable(answers), zip(*svm.class_pairs(len(classes)), strict=True)
    return [np.where(np.isin(winners, classes[[*pair]]), decisions[:, i], np.nan) for i, pair in enumerate(pairs)]
