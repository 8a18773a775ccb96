"""What plots of rows share: points in their classes' colours and shapes, the key to them, and axes."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.charts.figures import letters_in
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.summary import value_text
from workbench.engine.views.summaries import class_codes
from workbench.engine.views.variables import Range
from workbench.engine.wording import shortened
from workbench.style import NO_CLASS_COLOUR, Theme, class_colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MARKERS = "os^Dv<>pPX"
_MOST_IN_KEY = 30
_SHADES = 16
_MOST_LAYERS = 40
# More points than this are saved as a picture inside an SVG or PDF, which would otherwise be slow to open.
_MOST_AS_SHAPES = 5000


def class_marker(code: int) -> str:
    return _MARKERS[code % len(_MARKERS)]


def ticks(attribute: Attribute, ends: Range, most: int, letters: int = 20) -> tuple[list[float], list[str]]:
    """Places between the ends, and what to write at them."""
    from matplotlib.ticker import EngFormatter, MaxNLocator

    low, high = ends
    if attribute.is_nominal:
        codes = range(max(math.ceil(low), 0), min(math.floor(high) + 1, len(attribute.values)))
        codes = codes[:: math.ceil(len(codes) / (2 * most)) or 1]
        return list(codes), [shortened(attribute.values[code], letters) for code in codes]
    if attribute.kind is Kind.DATE:
        unit = 86400 if high - low > 3 * 86400 else 1
        places = unit * np.array(MaxNLocator(max(most // 2, 1), integer=True).tick_values(low / unit, high / unit))
    else:
        places = np.array(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high))
        places[np.abs(places) < 1e-9 * (high - low)] = 0
    inside = [place for place in places.tolist() if low <= place <= high]
    if attribute.kind is Kind.DATE:
        return inside, [value_text(attribute, place) for place in inside]
    if high - low >= 1e4 and max(-low, high) < min(1e9, 100 * (high - low)):
        return inside, list(map(EngFormatter(sep=""), inside))
    return inside, [f"{place:.12g}" for place in inside]


def add_note(figure: "Figure", theme: Theme, note: str) -> None:
    """It is part of the picture, so that a saved one still says what it leaves out."""
    if note:
        figure.supxlabel(note, x=0.008, ha="left", color=theme.muted, fontsize="medium", wrap=True)


def sample_note(drawn: int, rows: int, where: str = "") -> str:
    return f"A sample of {drawn:,} of the {rows:,} rows{where}, with rare classes kept." if drawn < rows else ""


class Colouring:
    """Each row's shade: its class, or its step along a numeric class, or -1."""

    def __init__(self, data: Dataset) -> None:
        self.target = None if data.class_index is None else data.target
        self.shades, self.ends = class_codes(data), None
        if self.target and self.target.is_ordered and data.labelled.any():
            self.ends = low, high = np.nanmin(data.labels), np.nanmax(data.labels)
            steps = np.minimum((data.labels - low) / (high - low or 1) * _SHADES, _SHADES - 1)
            self.shades = np.nan_to_num(steps, nan=-1).astype(int)
        self.present = (np.flatnonzero(np.bincount(self.shades + 1)) - 1).tolist()

    def look(self, shade: int, theme: Theme) -> dict[str, Any]:
        if shade < 0:
            colour, marker = (NO_CLASS_COLOUR, "h") if self.target else (theme.accent, "o")
        else:
            colour, marker = (_scale(theme)(shade), "o") if self.ends else (class_colour(shade), class_marker(shade))
        return {"color": colour, "marker": marker, "linestyle": ""}

    def plot(self, axes: "Axes", theme: Theme, x: np.ndarray, y: np.ndarray, rows: np.ndarray, **style: Any) -> None:
        """The classes take turns in layers, so that none buries another, and rare ones lie on top."""
        shades = self.shades[rows]
        present, sizes = np.unique(shades, return_counts=True)
        layers = max(1, min(len(rows) // 40, _MOST_LAYERS // max(len(present), 1)))
        style.update(markeredgecolor=theme.surface, rasterized=len(rows) > _MOST_AS_SHAPES)
        for shade, size in zip(present.tolist(), sizes, strict=True):
            own, is_rare = np.flatnonzero(shades == shade), size < 0.2 * len(rows) / len(present)
            for layer in range(layers):
                part, height = own[layer::layers], 2 + (layer + layers * is_rare) / (2 * layers)
                axes.plot(x[part], y[part], zorder=height, **self.look(shade, theme), **style)

    def add_key(self, axes: "Axes", theme: Theme) -> None:
        from matplotlib.cm import ScalarMappable
        from matplotlib.colors import Normalize
        from matplotlib.lines import Line2D

        if self.target is None:
            return
        title = shortened(self.target.name)
        if self.ends:
            colours = ScalarMappable(Normalize(*self.ends), _scale(theme))
            bar = axes.figure.colorbar(colours, ax=axes, label=title, shrink=0.6, pad=0.015)
            places, texts = ticks(self.target, bar.ax.get_ylim(), 5)
            bar.set_ticks(places, labels=texts)
            bar.ax.spines["outline"].set_visible(False)
            return
        room = min(_MOST_IN_KEY, max(int(0.82 * letters_in(axes.figure)[1]) - 3, 2))
        shades = sorted(self.present, key=lambda shade: shade < 0)[: room + (len(self.present) == room + 1)]
        marks = [Line2D([], [], markeredgewidth=0, markersize=7, **self.look(shade, theme)) for shade in shades]
        names = [shortened(self.target.values[shade], 18) if shade >= 0 else "missing" for shade in shades]
        if more := len(self.present) - len(shades):
            marks, names = [*marks, Line2D([], [], linestyle="")], [*names, f"{more:,} more"]
        layout: dict[str, Any] = {"alignment": "left", "handletextpad": 0.2, "handlelength": 1, "labelspacing": 0.15}
        axes.figure.legend(marks, names, title=title, loc="outside right upper", **layout)


def _scale(theme: Theme) -> Any:
    """Viridis, without the end that would fade into the background."""
    import matplotlib as mpl
    from matplotlib.colors import ListedColormap

    low, high = (0.25, 1.0) if theme.name == "dark" else (0.0, 0.92)
    return ListedColormap(mpl.colormaps["viridis"](np.linspace(low, high, _SHADES)))
