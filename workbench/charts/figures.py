"""Turning a chart into pixels or a file, in a theme's colours."""

import io
import os
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import InputError
from workbench.engine.saving import replacing
from workbench.style import LIGHT, Theme, blend

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure, SubFigure

# A chart draws itself on an empty figure. matplotlib is slow to import, so chart modules name its types only.
Chart = Callable[["Figure", Theme], None]
Inches = tuple[float, float]
FILE_KINDS = {"png": "PNG picture", "svg": "SVG drawing", "pdf": "PDF document"}
TEXT_POINTS = 9
_OWN_FONT = "DejaVu Sans"
# matplotlib's settings and fonts are shared by the whole process.
_one_at_a_time = threading.RLock()


def _settings(theme: Theme, font: str) -> dict[Any, Any]:
    return {
        "font.size": TEXT_POINTS,
        # matplotlib's own font stands in for one that it cannot find, and for the letters that one lacks.
        "font.family": ["sans-serif", _OWN_FONT],
        "font.sans-serif": [font, _OWN_FONT],
        # Users' text stays text: no $maths$, and real letters in SVG and PDF.
        "text.parse_math": False,
        "svg.fonttype": "none",
        "pdf.fonttype": 42,
        **dict.fromkeys(("figure.facecolor", "axes.facecolor", "savefig.facecolor"), theme.surface),
        **dict.fromkeys(("text.color", "axes.labelcolor"), theme.text),
        **dict.fromkeys(("xtick.color", "ytick.color"), theme.muted),
        **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
        # Tight margins, which leave room for the plot itself when the text is large.
        **dict.fromkeys(("xtick.major.size", "ytick.major.size", "ytick.major.pad", "axes.titlepad"), 2.5),
        **dict.fromkeys(("xtick.major.pad", "axes.labelpad"), 1),
        **dict.fromkeys(("figure.constrained_layout.h_pad", "figure.constrained_layout.w_pad"), 0.02),
        "axes.edgecolor": theme.border,
        "axes.axisbelow": True,
        "axes.titlesize": "medium",
        "axes.titlelocation": "left",
        "grid.color": blend(theme.surface, theme.border, 0.5),
    }


@dataclass(frozen=True)
class Layered:
    """A chart whose frame can stay while its content changes, as when it follows a slider."""

    frame: Chart
    # Adds to the framed figure, and returns what it added, from the bottom up.
    content: Callable[["Figure", Theme], list["Artist"]]

    def __call__(self, figure: "Figure", theme: Theme) -> None:
        self.frame(figure, theme)
        self.content(figure, theme)


@contextmanager
def _styled(theme: Theme, font: str) -> Iterator[None]:
    import matplotlib as mpl

    with _one_at_a_time, mpl.rc_context(_settings(theme, font)), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        yield


@contextmanager
def drawn(chart: Chart, theme: Theme, inches: Inches, dpi: float, font: str = _OWN_FONT) -> Iterator["Figure"]:
    """The chart's figure, to be rendered inside the block. Any thread may call this."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    with _styled(theme, font):
        figure = Figure(inches, dpi, layout="constrained")
        FigureCanvasAgg(figure)
        chart(figure, theme)
        yield figure


class Easel:
    """Renders charts for the screen, and keeps the frame of the last."""

    def __init__(self) -> None:
        self._framed: object = None

    def render(self, chart: Chart, theme: Theme, inches: Inches, dpi: float, font: str) -> tuple["Figure", bytes]:
        """The figure, and its pixels as RGBA."""
        framed = chart.frame if isinstance(chart, Layered) else chart, theme, inches, dpi, font
        with _styled(theme, font):
            if framed != self._framed:
                with drawn(*framed) as figure:
                    canvas: Any = figure.canvas
                    canvas.draw()
                self._framed, self._canvas = framed, canvas
                self._blank = canvas.copy_from_bbox(figure.bbox) if isinstance(chart, Layered) else None
            canvas = self._canvas
            if isinstance(chart, Layered):
                canvas.restore_region(self._blank)
                for artist in chart.content(canvas.figure, theme):
                    canvas.figure.draw_artist(artist)
                    artist.remove()
            return canvas.figure, bytes(canvas.buffer_rgba())


def letters_in(figure: "Figure | SubFigure") -> tuple[float, float]:
    """About how many letters fit across a figure, beside its key, and how many lines fit down it."""
    letter = TEXT_POINTS * figure.dpi / 72
    pixels = figure.bbox.width - sum(key.get_window_extent().width for key in figure.legends)
    return pixels / (0.58 * letter), figure.bbox.height / (1.3 * letter)


def chart_bytes(chart: Chart, kind: str, theme: Theme = LIGHT, inches: Inches = (7, 4.5)) -> bytes:
    content = io.BytesIO()
    with drawn(chart, theme, inches, dpi=200) as figure:
        figure.savefig(content, format=kind)
    return content.getvalue()


def save_chart(chart: Chart, path: str | os.PathLike[str], theme: Theme = LIGHT, inches: Inches = (7, 4.5)) -> None:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in FILE_KINDS:
        raise InputError(f"A chart is saved as .png, .svg or .pdf, not as “{Path(path).name}”.")
    with replacing(path) as draft:
        draft.write_bytes(chart_bytes(chart, kind, theme, inches))
