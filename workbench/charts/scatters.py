"""One scatter plot, and a matrix of them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations, product
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.charts.figures import Chart, letters_in
from workbench.charts.points import Colouring, add_note, sample_note, ticks
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.views.clouds import Sight
from workbench.engine.views.summaries import bar_heights
from workbench.engine.views.variables import Axis, axis_of, has_jittered_numbers, jittered, sample_rows
from workbench.engine.wording import counted, shortened
from workbench.style import NO_CLASS_COLOUR, Theme, blend, class_colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MATRIX_POINTS, _MATRIX_ROWS = 60_000, 5000
# The share of a matrix's cell that is left empty at each side.
_GAP = 0.025
_LETTERS_BESIDE = 22
_LINES_FOR_WHOLE_DOTS = 32
_JITTERED = "Equal numbers are jittered apart."


def scatter_chart(sight: Sight, selected: np.ndarray, wrong: np.ndarray | None = None, wrong_note: str = "") -> Chart:
    """`selected` holds positions in the table, and `wrong` has a flag for each row."""
    cloud, rows, colouring = sight.cloud, sight.drawn, Colouring(sight.cloud.data)
    x, y = cloud.x.places, cloud.y.places
    is_lit = np.isin(rows, selected) | (len(selected) == 0)
    usual_size = float(np.interp(np.log10(len(rows) + 1), (2.2, 3, 4), (7, 5.5, 3.2)))
    gaps = f"Left out for a missing value: {counted(sight.rows_with_gaps, 'row')}." if sight.rows_with_gaps else ""
    notes = (
        sample_note(len(rows), sight.rows_in_view, " in view"),
        gaps,
        _JITTERED * has_jittered_numbers((cloud.x, cloud.y)),
    )

    def draw(figure: "Figure", theme: Theme) -> None:
        axes, size = figure.add_subplot(), usual_size * _dot_scale(figure)
        for part, alpha in ((rows[~is_lit], 0.2), (rows[is_lit], 0.9)):
            colouring.plot(axes, theme, x[part], y[part], part, markersize=size, markeredgewidth=size / 16, alpha=alpha)
        if wrong is not None:
            ringed = rows[wrong[rows]]
            rings: dict[str, Any] = {"markersize": 1.9 * size, "markeredgewidth": size / 7, "fillstyle": "none"}
            axes.plot(x[ringed], y[ringed], "o", color=theme.text, zorder=4, **rings)
        colouring.add_key(axes, theme)
        for line, axis, ends in zip((axes.xaxis, axes.yaxis), (cloud.x, cloud.y), sight.view, strict=True):
            places, texts = ticks(
                axis.attribute, ends, 8 if line is axes.xaxis else min(8, int(letters_in(figure)[1] / 3) + 1)
            )
            line.set_ticks(places, texts)
            line.set_label_text(shortened(axis.attribute.name, 50))
            if line is axes.xaxis and len(texts) * max(map(len, texts), default=0) > 0.7 * letters_in(figure)[0]:
                line.set_ticks(places, texts, rotation=30, ha="right", rotation_mode="anchor")
        axes.set(xlim=sight.view[0], ylim=sight.view[1])
        axes.tick_params(length=0, pad=3)
        axes.grid(linewidth=0.6)
        add_note(figure, theme, "\n".join(filter(None, (" ".join(filter(None, notes)), wrong_note))))

    return draw


def _dot_scale(figure: "Figure") -> float:
    """Dots shrink in a plot that has little room."""
    return min(1.0, letters_in(figure)[1] / _LINES_FOR_WHOLE_DOTS) ** 0.6


def _in_cell(axis: Axis, places: Any) -> np.ndarray:
    low, high = axis.range
    return _GAP + (1 - 2 * _GAP) * (np.asarray(places) - low) / (high - low)


def matrix_chart(data: Dataset, chosen: Sequence[int], context: Context) -> Chart:
    """All the cells share one pair of axes, which is far quicker. Each is a unit square, the first at the top left."""
    count, colouring = len(chosen), Colouring(data)
    sides = context.map(lambda variable: axis_of(data, variable), chosen)
    bars = context.map(lambda side: bar_heights(data, side), sides)
    pairs = list(permutations(range(count), 2))
    rows = sample_rows(data, np.arange(len(data)), min(_MATRIX_ROWS, _MATRIX_POINTS // max(len(pairs), 1)))
    drawn = jittered([replace(side, places=side.places[rows]) for side in sides])
    cells = [_in_cell(side, side.places) for side in drawn]
    note = f"{sample_note(len(rows), len(data))} {_JITTERED * has_jittered_numbers(drawn)}".strip()
    x = np.ravel([across + cells[across] for across, _ in pairs])
    y = np.ravel([count - 1 - down + cells[down] for _, down in pairs])
    usual_size = float(np.clip(70 / count**0.6 / len(rows) ** 0.38, 2, 6))

    def draw(figure: "Figure", theme: Theme) -> None:
        from matplotlib.patches import Rectangle

        axes = figure.add_subplot(xlim=(0, count), ylim=(0, count), frame_on=False)
        size = usual_size * _dot_scale(figure)
        tint, side = blend(theme.surface, theme.muted, 0.07), 1 - 2 * _GAP
        for left, bottom in product(range(count), repeat=2):
            axes.add_artist(Rectangle((left + _GAP, bottom + _GAP), side, side, color=tint, linewidth=0, zorder=0))
        colouring.plot(axes, theme, x, y, np.tile(rows, len(pairs)), markersize=size, markeredgewidth=0, alpha=0.8)
        _draw_diagonal(axes, bars, NO_CLASS_COLOUR if len(bars[0]) > 1 else blend(theme.surface, theme.accent, 0.7))
        colouring.add_key(axes, theme)
        _label_cells(figure, axes, sides, theme)
        add_note(figure, theme, note if pairs else "")

    return draw


def _draw_diagonal(axes: "Axes", bars: list[np.ndarray], classless_colour: str) -> None:
    from matplotlib.collections import PolyCollection

    for place, heights in enumerate(bars):
        tops = heights.cumsum(axis=0)
        lines, steps = np.nonzero(heights)
        scale, width, floor = 0.85 / (tops.max() or 1), (1 - 2 * _GAP) / heights.shape[1], len(bars) - 1 - place + _GAP
        top, left = floor + scale * tops[lines, steps], place + _GAP + width * (steps + 0.06)
        bottom, right = top - scale * heights[lines, steps], left + 0.88 * width
        corners = np.array([(left, bottom), (left, top), (right, top), (right, bottom)]).transpose(2, 0, 1)
        colours = [class_colour(line - 1) if line else classless_colour for line in lines.tolist()]
        axes.add_collection(PolyCollection(list(corners), facecolors=colours, linewidths=0), autolim=False)


def _label_cells(figure: "Figure", axes: "Axes", sides: list[Axis], theme: Theme) -> None:
    """Names go above and to the left, and values below and to the right."""
    count = len(sides)
    letters = int((letters_in(figure)[0] - _LETTERS_BESIDE) / count)
    for line, order in ((axes.xaxis, sides), (axes.yaxis, sides[::-1])):
        is_across = line is axes.xaxis
        names = [shortened(side.attribute.name, max(letters, 4) if is_across else 20) for side in order]
        line.set_ticks(np.arange(count) + 0.5, names)
        line.remove_overlapping_locs = False
        places, texts = [], []
        for cell, side in enumerate(order):
            margin = 0.07 * (side.range[1] - side.range[0])
            most = 3 if side.attribute.is_ordered and letters_in(figure)[1] > 4.5 * count else 2
            ends = side.range[0] + margin, side.range[1] - margin
            own, written = ticks(side.attribute, ends, most, 10)
            if is_across and written:
                every = math.ceil(len(written) * (max(map(len, written)) + 2) / max(letters, 4))
            else:
                every = math.ceil(len(written) * count / max(letters_in(figure)[1] - 4, 1)) or 1
            kept = slice((len(own) - 1) % every // 2, None, every)
            own, written = own[kept], written[kept]
            places += (cell + _in_cell(side, own)).tolist()
            texts += written
        line.set_ticks(places, texts, minor=True)
    axes.tick_params(length=0, labelcolor=theme.text, labeltop=True, labelbottom=False)
    axes.tick_params(
        which="minor", length=0, pad=2, labelsize="small" if count <= 5 else "x-small", labelleft=False, labelright=True
    )
