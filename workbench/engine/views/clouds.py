"""Every row as a point in a plane. Only some may be drawn, but all can be selected."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.result import Result
from workbench.engine.views.variables import Axis, Range, sample_rows

MOST_POINTS = 10_000
View = tuple[Range, Range]


@dataclass(frozen=True, eq=False)
class Cloud:
    data: Dataset
    x: Axis
    y: Axis

    @property
    def whole(self) -> View:
        return self.x.range, self.y.range

    def rows_in(self, view: View) -> np.ndarray:
        (left, right), (bottom, top), x, y = *view, self.x.places, self.y.places
        return np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))

    def rows_inside(self, outline: np.ndarray, context: Context) -> np.ndarray:
        """The rows within an outline, which has a line for each corner: a ray from them crosses it an odd time."""
        (left, bottom), (right, top) = outline.min(axis=0), outline.max(axis=0)
        rows = self.rows_in(((left, right), (bottom, top)))
        # In order of height, so that each edge meets only the rows beside it.
        rows = rows[np.argsort(self.y.places[rows])]
        x, y, inside = self.x.places[rows], self.y.places[rows], np.zeros(len(rows), bool)
        for (x1, y1), (x2, y2) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
            context.check()
            if y1 != y2:
                beside = slice(*np.searchsorted(y, sorted((y1, y2))))
                inside[beside] ^= x[beside] < x1 + (y[beside] - y1) / (y2 - y1) * (x2 - x1)
        return np.sort(rows[inside])

    def sight(self, view: View) -> "Sight":
        rows = self.rows_in(view)
        gaps = np.count_nonzero(np.isnan(self.x.places) | np.isnan(self.y.places))
        return Sight(self, view, sample_rows(self.data, rows, MOST_POINTS), len(rows), int(gaps))


@dataclass(frozen=True, eq=False)
class Sight:
    """The part of a cloud that is in view."""

    cloud: Cloud
    view: View
    drawn: np.ndarray
    rows_in_view: int
    rows_with_gaps: int

    def row_near(self, x: float, y: float, reach: tuple[float, float]) -> int | None:
        """The nearest drawn row that is within reach along the two axes."""
        across, up = self.cloud.x.places[self.drawn] - x, self.cloud.y.places[self.drawn] - y
        distances = np.hypot(across / reach[0], up / reach[1])
        return int(self.drawn[distances.argmin()]) if (distances <= 1).any() else None


def zoomed(view: View, factor: float, about: tuple[float, float] | None = None) -> View:
    """A view that is `factor` times as wide, with one place staying where it is."""
    ends = np.array(view)
    centre = (ends.mean(axis=1) if about is None else np.array(about))[:, None]
    new = centre + (ends - centre) * factor
    if (np.ptp(new, axis=1) <= 1e-11 * np.abs(new).max(axis=1)).any():
        return view
    return (new[0, 0], new[0, 1]), (new[1, 0], new[1, 1])


def tested_rows_of(result: Result, source: Dataset) -> bool:
    """Whether a run's row numbers are those of this table."""
    return result.experiment.data is source and result.test_data is result.data


def wrong_rows(result: Result, data: Dataset) -> np.ndarray:
    """Which rows a run got wrong in at least half of their tests. For a number: the worst tenth of those tested."""
    said = result.predictions
    tests = np.bincount(said.row_numbers)
    tested = np.flatnonzero(tests)
    losses = np.bincount(said.row_numbers, said.losses())[tested] / tests[tested]
    is_wrong = (losses >= np.quantile(losses, 0.9)) & (losses > 0) if said.are_numbers else losses >= 0.5
    return np.isin(data.row_numbers, tested[is_wrong])
