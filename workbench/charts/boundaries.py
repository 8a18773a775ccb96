"""A learner's regions, shaded under the points."""

from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.charts.figures import Chart
from workbench.charts.points import class_marker, ticks
from workbench.engine.evaluation.boundaries import Boundary, Plane
from workbench.engine.wording import shortened
from workbench.style import Theme, class_colour

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FAINTEST, _STRONGEST = 0.1, 0.36


def _rgb(colour: str) -> np.ndarray:
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255


def region_pixels(found: Boundary, classes: int, theme: Theme) -> np.ndarray:
    """Each cell in its class's colour, stronger where the model is surer."""
    colours = np.array([_rgb(class_colour(code)) for code in range(classes)])[found.predicted]
    sureness = (found.confidence - 1 / classes) / (1 - 1 / classes)
    strength = (_FAINTEST + (_STRONGEST - _FAINTEST) * sureness)[..., None]
    return (255 * (strength * colours + (1 - strength) * _rgb(theme.surface))).round().astype(np.uint8)


def _borders(found: Boundary) -> tuple[np.ndarray, np.ndarray]:
    """One broken line along the edges of cells that differ, so that colour is not the only sign."""
    xs, ys, cells = found.xs, found.ys, found.predicted
    dx, dy = (xs[1] - xs[0]) / 2, (ys[1] - ys[0]) / 2
    (r1, c1), (r2, c2) = np.nonzero(cells[:, 1:] != cells[:, :-1]), np.nonzero(cells[1:] != cells[:-1])
    ends_x = np.concatenate([xs[c1, None] + [dx, dx, np.nan], xs[c2, None] + [-dx, dx, np.nan]])
    ends_y = np.concatenate([ys[r1, None] + [-dy, dy, np.nan], ys[r2, None] + [dy, dy, np.nan]])
    return ends_x.ravel(), ends_y.ravel()


def boundary_chart(plane: Plane, found: Boundary | None, title: str) -> Chart:
    table, target = plane.table, plane.table.target
    jitter = np.random.default_rng(1).uniform(-0.3, 0.3, (len(table), 2)).T
    x, y = (table.numbers(i) + jitter[i] * table.attributes[i].is_nominal for i in range(2))
    size = 6 if len(table) <= 300 else 3.5

    def draw(figure: "Figure", theme: Theme) -> None:
        # Fixed margins: working out a layout would take longer than all the rest of a frame.
        figure.set_layout_engine("none")
        width, height = figure.get_size_inches() * 72 / _font_points()
        axes = figure.add_axes((6 / width, 3.6 / height, 1 - 7 / width, max(1 - 6.2 / height, 0.1)))
        placing: dict[str, Any] = {"extent": sum(plane.ranges, ()), "origin": "lower", "aspect": "auto"}
        edge: dict[str, Any] = {"markeredgecolor": theme.surface, "markeredgewidth": 0.5, "markersize": size}
        if target.is_nominal:
            if found:
                axes.imshow(region_pixels(found, len(target.values), theme), interpolation="nearest", **placing)
                axes.plot(*_borders(found), color=theme.muted, linewidth=0.7)
            for code in np.unique(table.labels).tolist():
                own = table.labels == code
                axes.plot(x[own], y[own], class_marker(code), color=class_colour(code), **edge)
        elif len(table):
            scale: dict[str, Any] = {"vmin": table.labels.min(), "vmax": table.labels.max(), "cmap": "viridis"}
            if found:
                axes.imshow(found.predicted, alpha=0.55, interpolation="nearest", **scale, **placing)
            points = axes.scatter(x, y, size**2, table.labels, edgecolors=theme.surface, linewidths=0.5, **scale)
            figure.colorbar(points, ax=axes, label=shortened(target.name), fraction=0.14)
        if found:
            for margin in found.margins:
                axes.contour(found.xs, found.ys, margin, [-1, 1], colors=theme.muted, linestyles="--", linewidths=0.8)
            rings: dict[str, Any] = {"markersize": 1.8 * size, "fillstyle": "none", "markeredgewidth": 0.8}
            rings["alpha"] = 1 if len(found.support_rows) <= 200 else 0.3
            axes.plot(x[found.support_rows], y[found.support_rows], "o", color=theme.text, **rings)
        axes.set(xlim=plane.ranges[0], ylim=plane.ranges[1])
        axes.set_title(title, y=1)
        for axis, attribute, ends, letters in zip(
            (axes.xaxis, axes.yaxis), table.attributes, plane.ranges, (10, 6), strict=False
        ):
            axis.set_label_text(shortened(attribute.name, 50))
            axis.set_ticks(*ticks(attribute, ends, 6, letters))

    return draw


def _font_points() -> float:
    import matplotlib as mpl

    return float(mpl.rcParams["font.size"])
