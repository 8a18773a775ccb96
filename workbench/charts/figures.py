"""Turning a chart into pixels or a file, in a theme's colours."""

import io
import os
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import InputError
from workbench.engine.saving import replacing
from workbench.style import LIGHT, Theme, blend

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# A chart draws itself on an empty figure. matplotlib is slow to import, so chart modules name its types only.
Chart = Callable[["Figure", Theme], None]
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


@contextmanager
def drawn(
    chart: Chart, theme: Theme, inches: tuple[float, float], dpi: float, font: str = _OWN_FONT
) -> Iterator["Figure"]:
    """The chart's figure, to be rendered inside the block. Any thread may call this."""
    import matplotlib as mpl
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    with _one_at_a_time, mpl.rc_context(_settings(theme, font)), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        figure = Figure(inches, dpi, layout="constrained")
        FigureCanvasAgg(figure)
        chart(figure, theme)
        yield figure


def chart_bytes(chart: Chart, kind: str, theme: Theme = LIGHT, inches: tuple[float, float] = (7, 4.5)) -> bytes:
    content = io.BytesIO()
    with drawn(chart, theme, inches, dpi=200) as figure:
        figure.savefig(content, format=kind)
    return content.getvalue()


def save_chart(
    chart: Chart, path: str | os.PathLike[str], theme: Theme = LIGHT, inches: tuple[float, float] = (7, 4.5)
) -> None:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in FILE_KINDS:
        raise InputError(f"A chart is saved as .png, .svg or .pdf, not as “{Path(path).name}”.")
    with replacing(path) as draft:
        draft.write_bytes(chart_bytes(chart, kind, theme, inches))
