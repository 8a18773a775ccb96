"""Where one of an SVM's machines puts the training rows."""

from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.charts.figures import Chart
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.library.encoding import Matrix
from workbench.engine.learners.library.machines import ON_THE_MARGIN, Machines, class_pairs
from workbench.engine.learners.svm import SupportVectorModel
from workbench.engine.wording import shortened
from workbench.style import Theme, class_colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_POINTS = 1500
_GRID = 80
_MARGIN_STYLES = ("--", "-", "--")


def _decisions(machine: Machines, matrix: Matrix, context: Context) -> np.ndarray:
    return np.concatenate([machine.decisions(matrix[rows])[:, 0] for rows in machine.batches(matrix.shape[0], context)])


def _points(axes: "Axes", x: np.ndarray, y: np.ndarray, support: np.ndarray, colour: str, marker: str = "o") -> None:
    """Support vectors are solid, and the other rows faint."""
    axes.plot(x[~support], y[~support], marker, color=colour, markeredgewidth=0, markersize=4, alpha=0.3)
    axes.plot(x[support], y[support], marker, color=colour, markeredgewidth=0, markersize=5)


def margin_chart(model: SupportVectorModel, training: Dataset, chosen: int, context: Context) -> Chart:
    """`training` holds the usable rows. Call this in the background: it works out the decisions."""
    outcome, machine, rng = model.outcome, model.machines.only(chosen), np.random.default_rng(1)
    codes = [] if outcome.is_numeric else [outcome.classes[side[chosen]] for side in class_pairs(len(outcome.classes))]
    rows = np.flatnonzero(np.isin(training.labels, codes)) if codes else np.arange(len(training))
    data = training.take(rng.permutation(rows)[:MOST_POINTS])
    matrix = model.encoding.matrix(data)
    decisions = _decisions(machine, matrix, context)
    if outcome.is_numeric:
        support = np.isin(data.row_numbers, training.row_numbers[model.support_rows])
        return _errors_chart(outcome.target.name, outcome.numbers(decisions), data.labels, support)
    support = np.where(data.labels == codes[0], decisions, -decisions) <= 1 + ON_THE_MARGIN
    kinds = [attribute.kind for attribute in model.encoding.attributes]
    in_plane = kinds == [Kind.NUMERIC] * 2 and not model.encoding.has_words and model.encoding.scales.all()
    if in_plane:
        ticks = np.linspace(matrix.min(axis=0) - 0.3, matrix.max(axis=0) + 0.3, _GRID)
        grid = np.stack(np.meshgrid(*ticks.T), axis=-1)
        heights = _decisions(machine, grid.reshape(-1, 2), context).reshape(_GRID, _GRID)
        grid, places = (cells * model.encoding.scales + model.encoding.centres for cells in (grid, matrix))
    else:
        places = np.column_stack([decisions, (data.labels == codes[0]) + rng.uniform(-0.35, 0.35, len(data))])

    def draw(figure: "Figure", theme: Theme) -> None:
        axes = figure.add_subplot()
        for code, marker in zip(codes, "os", strict=True):
            own = data.labels == code
            _points(axes, places[own, 0], places[own, 1], support[own], class_colour(code), marker=marker)
        if in_plane:
            lines: dict[str, Any] = {"colors": theme.muted, "linestyles": _MARGIN_STYLES, "linewidths": 1}
            axes.contour(grid[..., 0], grid[..., 1], heights, [-1, 0, 1], **lines)
            across, up = (shortened(attribute.name, 40) for attribute in model.encoding.attributes)
            axes.set(xlabel=across, ylabel=up)
        else:
            for place, style in zip((-1, 0, 1), _MARGIN_STYLES, strict=True):
                axes.axvline(place, color=theme.muted, linestyle=style, linewidth=1)
            axes.set(xlabel="Decision", yticks=[])
            axes.spines.left.set_visible(False)
        names = [shortened(outcome.target.values[code]) for code in codes]
        figure.legend(
            axes.lines[1:4:2],
            names,
            loc="outside upper left",
            ncols=2 if len("".join(names)) < 20 else 1,
            handletextpad=0,
        )

    return draw


def _errors_chart(target: str, predicted: np.ndarray, actual: np.ndarray, support: np.ndarray) -> Chart:
    def draw(figure: "Figure", theme: Theme) -> None:
        axes = figure.add_subplot()
        _points(axes, predicted, actual - predicted, support, theme.accent)
        axes.axhline(0, color=theme.muted, linewidth=1)
        axes.set(xlabel=f"Predicted {shortened(target)}", ylabel="Actual minus predicted")

    return draw
