"""Box plots, the correlation heat map, and what principal components hold."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.charts.figures import TEXT_POINTS, Chart, letters_in
from workbench.charts.points import add_note, ticks
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.pca import Projection
from workbench.engine.views.summaries import Box, boxes, class_groups
from workbench.engine.views.variables import variables
from workbench.engine.wording import shortened
from workbench.style import Theme, blend, class_colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_GROUPS = 30
_MOST_LOADINGS = 10


def box_chart(data: Dataset, chosen: Sequence[int], context: Context) -> Chart:
    every = class_groups(data)
    largest, attributes = sorted(every, key=lambda group: -len(group.rows))[:_MOST_GROUPS], variables(data)
    found = context.map(lambda variable: dict(zip(largest, boxes(data, variable, largest), strict=True)), chosen)

    def draw(figure: "Figure", theme: Theme) -> None:
        room = max(int(letters_in(figure)[1]) - 2, 6)
        groups = [group for group in every if group in largest[: room - 3]]
        lines = min(math.ceil(len(chosen) / 3), max(1, room // (len(groups) + 3)), 3)
        columns = math.ceil(len(chosen) / lines)
        note = "A box holds the middle half, and its line is the median. Dots lie over 1.5 box lengths from it."
        note += f" These are the {len(groups)} largest of {len(every):,} classes." * (len(groups) < len(every))
        colours = [class_colour(group.code) if group.code >= 0 else theme.accent for group in groups]
        for place, variable in enumerate(chosen):
            attribute, panel = attributes[variable], [found[place][group] for group in groups]
            axes = figure.add_subplot(lines, columns, place + 1)
            _draw_boxes(axes, panel, colours, theme)
            axes.set_title(shortened(attribute.name, max(int(0.75 * letters_in(figure)[0] / columns), 6)))
            axes.set_xticks(
                *ticks(attribute, axes.get_xlim(), min(5, max(int(letters_in(figure)[0] / columns / 8), 2)))
            )
            named = groups if place % columns == 0 else []
            axes.set_yticks(range(len(named)), [shortened(group.name) for group in named], color=theme.text)
            axes.set_ylim(len(groups) - 0.4, -0.6)
            axes.tick_params(length=0, pad=3)
            axes.spines.left.set_visible(False)
            axes.grid(axis="x", linewidth=0.6)
        if data.class_index is not None:
            figure.supylabel(shortened(data.target.name, 40), fontsize="medium", color=theme.muted)
        figure.set_layout_engine("constrained", wspace=0.06, hspace=0.08)
        add_note(figure, theme, note)

    return draw


def _draw_boxes(axes: "Axes", panel: list[Box | None], colours: list[str], theme: Theme) -> None:
    half = 0.16 if len(panel) == 1 else 0.28
    for line, (box, colour) in enumerate(zip(panel, colours, strict=True)):
        if box:
            (low, median, high), top, bottom = box.quartiles, line - half, line + half
            axes.plot(box.whiskers, (line, line), color=colour, linewidth=1.2, zorder=1)
            fill = blend(theme.surface, colour, 0.4)
            axes.fill((low, high, high, low), (top, top, bottom, bottom), fc=fill, ec=colour, linewidth=1.2, zorder=2)
            axes.plot((median, median), (top, bottom), color=theme.text, linewidth=1.6, solid_capstyle="butt", zorder=3)
            axes.plot(box.outliers, np.full(len(box.outliers), line), "o", color=colour, ms=3.5, mew=0, alpha=0.7)


def _heat_map(axes: "Axes", cells: np.ndarray, theme: Theme, written: bool) -> Any:
    """Values from -1 to 1. Each cell is a unit square, the first at the top left."""
    from matplotlib.colors import LinearSegmentedColormap

    low, high = (blend(theme.surface, class_colour(code), 0.85) for code in (4, 0))
    scale = LinearSegmentedColormap.from_list("", [low, blend(theme.surface, theme.muted, 0.06), high])
    gap = 1.5 if len(cells) <= 25 else 0.2
    mesh = axes.pcolormesh(cells, cmap=scale, vmin=-1, vmax=1, edgecolors=theme.surface, linewidth=gap)
    axes.set(frame_on=False, ylim=(len(cells), 0))
    axes.tick_params(length=0, labelcolor=theme.text)
    for (line, column), value in np.ndenumerate(cells) if written else ():
        text = "n/a" if np.isnan(value) else f"{value:z.2f}".replace("-", "−")
        axes.text(column + 0.5, line + 0.5, text, ha="center", va="center_baseline", in_layout=False)
    return mesh


def correlation_chart(names: Sequence[str], cells: np.ndarray) -> Chart:
    def draw(figure: "Figure", theme: Theme) -> None:
        axes = figure.add_subplot()
        across, down = letters_in(figure)
        places, short = np.arange(len(names)) + 0.5, [shortened(name) for name in names]
        room = min((across - 11 - max(map(len, short))) / 5, down - 5)
        mesh = _heat_map(axes, cells, theme, written=len(names) <= room)
        # Every name must be there, so with many they shrink.
        size = TEXT_POINTS * min(1, 0.85 * down / len(names))
        is_tight = len(names) * max(map(len, short)) > 0.65 * across
        slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_tight else {}
        axes.set_xticks(places, short, size=size, **slant)
        axes.set_yticks(places, short, size=size)
        bar = figure.colorbar(mesh, label="Correlation", shrink=0.6, pad=0.02, ticks=[-1, -0.5, 0, 0.5, 1])
        bar.ax.spines["outline"].set_visible(False)

    return draw


def components_chart(projection: Projection, shown: Sequence[int]) -> Chart:
    """Each component's share of the variance, and the attributes that weigh most in those shown."""
    shares, shown = 100 * projection.variance_shares, list(dict.fromkeys(shown))
    loadings = projection.loadings[shown].T
    order = np.argsort(-np.abs(loadings).max(axis=1), kind="stable")

    def draw(figure: "Figure", theme: Theme) -> None:
        heaviest = order[: min(_MOST_LOADINGS, max(int(0.6 * letters_in(figure)[1]) - 3, 2))]
        grid = figure.add_gridspec(2, 1, height_ratios=(2, 3))
        upper, lower = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
        axes, numbers = upper.add_subplot(), np.arange(1, len(shares) + 1)
        colours = [theme.accent if place in shown else theme.border for place in range(len(shares))]
        bars = axes.bar(numbers, shares, 0.7, color=colours)
        axes.bar_label(bars, [f"{share:.0f}" for share in shares], size="small", padding=2)
        axes.set(xticks=numbers, yticks=[], ylim=(0, 1.4 * shares.max()), xlabel="% for each component")
        axes.set_title(f"{shares[shown].sum():.0f}% of the variance is shown")
        axes.spines.left.set_visible(False)
        axes.tick_params(length=0)

        axes = lower.add_subplot()
        _heat_map(axes, loadings[heaviest], theme, written=True)
        axes.set_xticks(np.arange(len(shown)) + 0.5, [projection.new_names[place] for place in shown])
        axes.set_yticks(np.arange(len(heaviest)) + 0.5, [shortened(projection.names[place], 20) for place in heaviest])
        some = f": the top {len(heaviest)} of {len(loadings):,}" * (len(heaviest) < len(loadings))
        lower.suptitle(f"Loadings{some}", x=0.015, ha="left", fontsize="medium")

    return draw
