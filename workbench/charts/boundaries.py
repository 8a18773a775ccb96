"""A learner's regions, shaded under the points."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.charts.figures import TEXT_POINTS, Chart, Layered, letters_in
from workbench.charts.points import class_marker, ticks
from workbench.engine.evaluation.boundaries import Boundary, Plane
from workbench.engine.wording import shortened
from workbench.style import Theme, class_colour

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure

_FAINTEST, _STRONGEST = 0.1, 0.36


def _rgb(colour: str) -> np.ndarray:
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255


def _region_pixels(found: Boundary, classes: int, theme: Theme) -> np.ndarray:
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


def boundary_frame(plane: Plane) -> Chart:
    """The axes, which stay while the learner changes."""
    table, target = plane.table, plane.table.target

    def draw(figure: "Figure", theme: Theme) -> None:
        from matplotlib.cm import ScalarMappable
        from matplotlib.colors import Normalize

        # Fixed margins: the title, which comes later, must find its room.
        figure.set_layout_engine("none")
        width, height = figure.get_size_inches() * 72 / TEXT_POINTS
        side_ticks = ticks(table.attributes[1], plane.ranges[1], min(6, max(2, int(height / 4))), 6)
        left = 2 + 0.62 * max(map(len, side_ticks[1]), default=0)
        axes = figure.add_axes(
            (left / width, 3.2 / height, max(1 - (left + 1) / width, 0.1), max(1 - 6.2 / height, 0.1))
        )
        axes.set_xticks(*ticks(table.attributes[0], plane.ranges[0], min(6, max(2, int(width / 7))), 10))
        axes.set_yticks(*side_ticks)
        axes.set_xlabel(shortened(table.attributes[0].name, max(int(1.5 * width), 8)))
        axes.set_ylabel(shortened(table.attributes[1].name, max(int(1.4 * height), 8)))
        axes.set(xlim=plane.ranges[0], ylim=plane.ranges[1])
        if not target.is_nominal and len(table):
            scale = ScalarMappable(Normalize(table.labels.min(), table.labels.max()), "viridis")
            figure.colorbar(scale, ax=axes, label=shortened(target.name), fraction=min(0.4, 6 / width))

    return draw


def boundary_chart(plane: Plane, frame: Chart, found: Boundary | None, title: Sequence[str]) -> Chart:
    """The title has up to two lines."""
    table, target = plane.table, plane.table.target
    jitter = np.random.default_rng(1).uniform(-0.3, 0.3, (len(table), 2)).T
    x, y = (table.numbers(i) + jitter[i] * table.attributes[i].is_nominal for i in range(2))
    extent = (*plane.ranges[0], *plane.ranges[1])
    size = 5 if len(table) <= 300 else 3.2

    def content(figure: "Figure", theme: Theme) -> "list[Artist]":
        from matplotlib.image import PcolorImage

        axes = figure.axes[0]
        added: list[Artist] = []
        if target.is_nominal:
            if found:
                # Several times quicker to paint than imshow.
                across, up = (np.linspace(*ends, len(found.xs) + 1) for ends in plane.ranges)
                regions = PcolorImage(axes, across, up, _region_pixels(found, len(target.values), theme), extent=extent)
                added.append(axes.add_image(regions))
                added += axes.plot(*_borders(found), color=theme.muted, linewidth=0.7)
            for code in np.unique(table.labels).tolist():
                own, colour = table.labels == code, class_colour(code)
                added += axes.plot(
                    x[own], y[own], class_marker(code), color=colour, mec=theme.surface, mew=0.5, ms=size
                )
        elif len(table):
            scale: dict[str, Any] = {"vmin": table.labels.min(), "vmax": table.labels.max(), "cmap": "viridis"}
            if found:
                placing: dict[str, Any] = {"origin": "lower", "aspect": "auto", "interpolation": "nearest"}
                added.append(axes.imshow(found.predicted, alpha=0.55, extent=extent, **scale, **placing))
            added.append(axes.scatter(x, y, size**2, table.labels, edgecolors=theme.surface, linewidths=0.5, **scale))
        if found:
            dashes: dict[str, Any] = {"colors": theme.muted, "linestyles": "--", "linewidths": 0.8}
            added += [axes.contour(found.xs, found.ys, margin, [-1, 1], **dashes) for margin in found.margins]
            rings: dict[str, Any] = {"markersize": 1.8 * size, "fillstyle": "none", "markeredgewidth": 0.8}
            rings["alpha"] = 1 if len(found.support_rows) <= 200 else 0.3
            added += axes.plot(x[found.support_rows], y[found.support_rows], "o", color=theme.text, **rings)
        text = "\n".join(shortened(line, max(int(1.1 * letters_in(figure)[0]), 8)) for line in title)
        return [*added, figure.text(0.01, 0.995, text, va="top", linespacing=0.95)]

    return Layered(frame, content)
